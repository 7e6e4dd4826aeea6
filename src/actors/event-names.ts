import { editDistance, suggest, TickstageError } from '../base/errors.js';
import { DRAW_PHASES } from '../clock/phases.js';

const PLAIN_EVENTS = [
  ...['create', 'destroy', 'cleanUp', 'gameStart', 'gameEnd', 'roomStart', 'roomEnd', 'beginStep', 'step', 'endStep'],
  ...['animationEnd', 'pathEnd', 'arrived', 'outsideRoom', 'intersectBoundary', 'playerJoined', 'playerLeft'],
  ...['moveBlocked', 'moveCancelled', 'moveReplaced', 'pathCancelled', 'pathReplaced'],
  ...DRAW_PHASES,
];
/** These are followed by an object's name or a tile layer's, so they are checked once the rooms are known. */
export const WALL_PREFIXES = ['blockedBy', 'crushedBy'];
export const COLLISION_PREFIXES = ['collision', 'collisionStart', 'collisionEnd', ...WALL_PREFIXES];
const ACTION_PREFIXES = ['pressed', 'held', 'released'];
const PREFIXES = [
  'alarm',
  'tag',
  'tweenEnd',
  'tweenCancelled',
  'tweenReplaced',
  'pointer',
  ...COLLISION_PREFIXES,
  ...ACTION_PREFIXES,
];
const POINTER_EVENTS = ['down', 'up', 'enter', 'leave'];
/** Events that come step after step, so their guards are checked before the machine is sent them. */
const POLLED = /^(beginStep|step|endStep|intersectBoundary|held\..*|(collision|blockedBy|crushedBy)\..*)$/;

export function isPolled(type: string): boolean {
  return POLLED.test(type);
}

/** Whether the engine sends events of this type, such as `step` or `alarm.fuse`. */
export function isEngineEvent(type: string): boolean {
  const [prefix, rest] = splitEvent(type);
  return (rest === undefined ? PLAIN_EVENTS : PREFIXES).includes(prefix);
}

export function isDrawEvent(type: string): boolean {
  return (DRAW_PHASES as readonly string[]).includes(type);
}

/** `'tag.a.b'` as `['tag', 'a.b']`; the second part is undefined without a dot. */
export function splitEvent(type: string): [prefix: string, rest: string | undefined] {
  const dot = type.indexOf('.');
  return dot < 0 ? [type, undefined] : [type.slice(0, dot), type.slice(dot + 1)];
}

/** The wildcards that hear an event, the most specific first: `tag.a.*` and `tag.*` for `tag.a.b`. */
export function wildcardsFor(type: string): string[] {
  const parts = type.split('.');
  return parts.slice(1).map((_, dropped) => `${parts.slice(0, -1 - dropped).join('.')}.*`);
}

/** Whether `word` is a typo of `meant`, and not a word of its own such as `stop` or `destroyed`. */
function isTypoOf(word: string, meant: string, inMachine: boolean): boolean {
  // Many machines name their events in capitals, and a card game's `DRAW` is not a typo.
  if (word === word.toUpperCase()) return false;
  const plain = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, '').replace(/(.)\1/g, '$1');
  const [a, b] = [plain(word), plain(meant)];
  if (a === b) return true;
  if (editDistance(a, b) !== 1) return false;
  const swapped = [...a].sort().join() === [...b].sort().join();
  if (swapped) return true;
  // A machine may come from anywhere, and one other letter often makes another word: `printer`, `zoomEnd`, `redraw`.
  if (inMachine && (a.length === b.length || a[0] !== b[0])) return false;
  return b.length >= 7 && !a.startsWith(b) && !b.startsWith(a);
}

export interface KnownNames {
  readonly objects: readonly string[];
  readonly actions: readonly string[];
  /** By the name of a plugin. */
  readonly pluginEvents?: ReadonlyMap<string, readonly string[]>;
}

/** Refuses the name of an event that can never come. */
export function checkEventName(type: string, owner: string, known: KnownNames, inMachine = false): void {
  const [prefix, rest] = splitEvent(type);
  const refuse = (problem: string): never => {
    throw new TickstageError(`${owner} handles "${type}", ${problem}`);
  };
  if (COLLISION_PREFIXES.includes(type)) refuse(`which never comes. Write "${type}.OBJECT", or "${type}.*" for any.`);
  const emitted = known.pluginEvents?.get(prefix);
  if (emitted && rest !== undefined && !rest.endsWith('*') && !emitted.includes(rest)) {
    refuse(`which the plugin "${prefix}" does not emit.${suggest(rest, emitted)}`);
  }
  const words = rest === undefined ? PLAIN_EVENTS : PREFIXES;
  if (!words.includes(prefix)) {
    const plugin = [...(known.pluginEvents ?? [])].find(
      ([name, events]) =>
        !emitted && events.includes(rest as string) && editDistance(prefix, name) === 1 && name.length > 3,
    );
    if (plugin) refuse(`but there is no plugin "${prefix}". Did you mean "${plugin[0]}.${rest}"?`);
    const meant = words.find((word) => isTypoOf(prefix, word, inMachine));
    if (meant) refuse(`which is no engine event. Did you mean "${meant}${type.slice(prefix.length)}"?`);
    return;
  }
  if (rest === undefined || rest.endsWith('*')) return;
  const need = (names: readonly string[], what: string): void => {
    if (!names.includes(rest)) refuse(`but there is no ${what}.${suggest(rest, names)}`);
  };
  if (WALL_PREFIXES.includes(prefix)) return;
  if (COLLISION_PREFIXES.includes(prefix)) need(known.objects, `object "${rest}" among createGame's objects`);
  if (ACTION_PREFIXES.includes(prefix)) need(known.actions, `action "${rest}" in createGame's input`);
  if (prefix === 'pointer') need(POINTER_EVENTS, 'such pointer event');
}
