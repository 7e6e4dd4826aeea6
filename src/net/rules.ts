import type { AnyActorLogic, AnyStateMachine } from 'xstate';
import { findUnsavableTimer } from '../actors/saved-scopes.js';
import { isMachine, logicNamed, nodesOf, pathOf } from '../actors/xstate/internals.js';
import { messageOf, TickstageError } from '../base/errors.js';
import type { Core } from '../core/core.js';
import type { WorldSnapshot } from '../core/saves.js';
import { isExact, snapshotOf } from '../drivers/keyframes.js';
import { Digest } from '../state/hash.js';
import type { Rules } from './protocol.js';
import type { AllowedEvents } from './types.js';

const LABELS: Record<keyof Rules, string> = {
  version: 'version',
  players: 'players',
  stepsPerSecond: 'stepsPerSecond',
  actions: 'actions',
  allow: 'allowed events',
  definitions: 'objects, states, rooms or plugins',
};

export function rulesOf(core: Core, allow: AllowedEvents): Rules {
  const { options, runtime, plugins } = core;
  const objects = runtime.kinds.all.map(({ name, machine }) => [name, machine ? nodesOf(machine).map(pathOf) : []]);
  const names = [objects, options.rooms?.map(({ name }) => name), [...plugins.own.keys()]];
  return {
    version: core.version,
    players: core.playerCount,
    stepsPerSecond: core.clock.stepsPerSecond,
    actions: Object.keys(options.input ?? {}),
    definitions: new Digest().text(JSON.stringify(names)).high,
    allow: Object.keys(allow).sort(),
  };
}

/** Why a client's game cannot play in a match, if it cannot. */
export function findMismatch(match: Rules, client: Rules): string | undefined {
  const show = (rules: Rules, key: keyof Rules): string => JSON.stringify(rules[key]);
  const key = (Object.keys(LABELS) as (keyof Rules)[]).find((each) => show(match, each) !== show(client, each));
  if (!key) return undefined;
  const what =
    key === 'definitions'
      ? `other ${LABELS[key]} than the match`
      : `${LABELS[key]} ${show(client, key)}, and the match has ${show(match, key)}`;
  return `This game has ${what}. All players need the same version of it.`;
}

/** A promise or a callback. Of the logic that runs code of its own, only an observable has a context. */
function reachesOutside(logic: AnyActorLogic): boolean {
  return logic.start !== undefined && !('context' in logic.getInitialSnapshot(undefined as never, undefined));
}

function findEffects(machine: AnyStateMachine, seen = new Set<AnyActorLogic>()): string[] {
  const invoked = nodesOf(machine).flatMap((node) =>
    node.invoke.map(({ src }) => {
      const name = String(src);
      return [name, name.startsWith('xstate.invoke.') ? `the invoke of state "${pathOf(node)}"` : `"${name}"`];
    }),
  );
  const named = Object.keys(machine.implementations.actors).map((name) => [name, `"${name}"`]);
  return [...invoked, ...named].flatMap(([src, label]) => {
    const logic = logicNamed(machine, src);
    if (!logic || seen.has(logic)) return [];
    seen.add(logic);
    if (isMachine(logic)) return findEffects(logic, seen);
    return reachesOutside(logic) ? label : [];
  });
}

/** Refuses a game whose machines can start what no rollback undoes. */
export function checkCanRollBack(core: Core): void {
  const found = core.runtime.kinds.all.flatMap(({ name, machine }) =>
    (machine ? findEffects(machine) : []).map((label) => `${label} of object "${name}"`),
  );
  if (found.length === 0) return;
  throw new TickstageError(
    `A match cannot roll back a promise or callback actor: ${found.join(', ')}. To wait, use a state with "after". ` +
      'Leave other work to the page, and send its result as an event.',
    { code: 'cannot-roll-back' },
  );
}

/** A snapshot does not note where it met a value that it cannot copy. A save does. */
function whereSavingFails({ game }: Core): string {
  try {
    game.save();
    return '';
  } catch (error) {
    return ` ${messageOf(error)}`;
  }
}

/** Throws unless a restore would bring back the very world. */
export function exactSnapshot(core: Core): WorldSnapshot {
  const snapshot = snapshotOf(core);
  if (isExact(snapshot)) return snapshot;
  const { problem, code } = snapshot as WorldSnapshot & { code: { interrupted: string[] } };
  const what =
    problem ??
    `the wait of ${code.interrupted[0] ?? 'an invoked interval'}. Use me.sendLater, an alarm or a state with "after"`;
  const advice = problem && problem !== findUnsavableTimer(core.runtime) ? whereSavingFails(core) : '';
  throw new TickstageError(`In step ${snapshot.step}, a match cannot roll back ${what}.`, {
    code: 'cannot-roll-back',
    advice,
  });
}
