import * as v from 'valibot';
import type { ExternalEvent } from '../actors/input-gate.js';
import { isPlainObject } from '../base/data.js';
import { TickstageError } from '../base/errors.js';
import type { Core } from '../core/core.js';
import { LIMITS, type WireEvent } from './protocol.js';
import type { AllowedEvents } from './types.js';

/** What a page can send. */
export type PageEvent = Extract<ExternalEvent, { kind: 'send' | 'broadcast' | 'command' | 'pause' }>;

const [TAG, COMMAND, PAUSE] = ['tag.', 'command.', 'game.pause'];
const Pause = v.strictObject({ paused: v.boolean(), name: v.optional(v.string()) });

/** The name alone says what an event is, so that allowing one kind allows no other. */
function kindOf(name: string): PageEvent['kind'] {
  if (name.startsWith(TAG)) return 'broadcast';
  if (name.startsWith(COMMAND)) return 'command';
  return name === PAUSE ? 'pause' : 'send';
}

/** Whether JSON brings it back as it is, apart from fields that are undefined. */
function isJson(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null)
    return value === null || ['string', 'boolean'].includes(typeof value) || Number.isFinite(value);
  if (depth >= LIMITS.eventDepth) return false;
  if (Array.isArray(value)) return Array.from(value).every((item) => isJson(item, depth + 1));
  if (!isPlainObject(value) || Object.hasOwn(value, '__proto__')) return false;
  return Object.values(value).every((item) => item === undefined || isJson(item, depth + 1));
}

function partsOf(event: PageEvent): [name: string, to: number | null, data: unknown] {
  if (event.kind === 'send') return [event.event.type, event.to.id, { ...event.event, type: undefined }];
  if (event.kind === 'broadcast') return [TAG + event.name, event.source?.id ?? null, event.args];
  if (event.kind === 'command') return [`${COMMAND}${event.plugin}.${event.name}`, null, event.args];
  return [PAUSE, null, { paused: event.paused, name: event.name }];
}

export function checkAllowed(allow: AllowedEvents): AllowedEvents {
  const isRule = (rule: unknown): boolean => rule === true || typeof rule === 'function';
  if (isPlainObject(allow) && Object.entries(allow).every(([name, rule]) => name.length <= 100 && isRule(rule)))
    return allow;
  throw new TickstageError('"allow" takes true or a function for each name, as in { choose: true }.');
}

/** Throws at what cannot travel. */
export function writeEvent(event: PageEvent, allow: AllowedEvents): WireEvent {
  const [name, to, data] = partsOf(event);
  const refuse = (why: string): never => {
    throw new TickstageError(`The page cannot send "${name}" in this match: ${why}`, { code: 'event-refused' });
  };
  if (kindOf(name) !== event.kind) refuse('that name stands for a tag, a command or a pause. Give the event another.');
  if (!Object.hasOwn(allow, name)) refuse(`add '${name}': true to the "allow" of createMatch.`);
  if (!isJson(data)) refuse(`it must be JSON, at most ${LIMITS.eventDepth} levels deep. For an instance, send its id.`);
  const text = JSON.stringify(data);
  if (text.length > LIMITS.eventChars)
    refuse(`as JSON it has ${text.length} characters, and may have ${LIMITS.eventChars}.`);
  return [name, to, text];
}

/** Whether `writeEvent` could have written it. */
export function isWellFormed([name, to, text]: WireEvent): boolean {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    return false;
  }
  const kind = kindOf(name);
  if (!isJson(data)) return false;
  if (kind === 'send') return to !== null && isPlainObject(data);
  return kind === 'broadcast' || (kind === 'command' ? Array.isArray(data) : v.is(Pause, data));
}

/** What a player's event does to the world as it is. Undefined if it does not count. */
export function readEvent(core: Core, wire: WireEvent, player: number, allow: AllowedEvents): PageEvent | undefined {
  const [name, id, text] = wire;
  if (!Object.hasOwn(allow, name) || !isWellFormed(wire)) return undefined;
  const to = id === null ? undefined : core.runtime.population.byId.get(id);
  const owner = (to as { player?: number } | undefined)?.player ?? player;
  if ((id !== null && !to) || owner !== player) return undefined;
  const kind = kindOf(name);
  const read = () => {
    const data = JSON.parse(text);
    if (kind === 'send') return { ...data, type: name, player };
    return kind === 'broadcast' && isPlainObject(data) ? { ...data, player } : data;
  };
  const rule = allow[name];
  if (rule !== true && !passes(() => rule(read(), player, core.game))) return undefined;
  if (kind === 'send') return to && { kind, to, event: read() };
  if (kind === 'broadcast') return { kind, name: name.slice(TAG.length), source: to, args: read() };
  if (kind === 'pause') return { kind, ...read() };
  const plugin = [...core.plugins.own.keys()].findLast((each) => name.startsWith(`${COMMAND}${each}.`));
  return plugin === undefined
    ? undefined
    : { kind, plugin, name: name.slice(COMMAND.length + plugin.length + 1), args: read() };
}

/** Data that makes a check throw has not passed it, and must not stop the other players. */
function passes(check: () => boolean): boolean {
  try {
    return check();
  } catch {
    return false;
  }
}
