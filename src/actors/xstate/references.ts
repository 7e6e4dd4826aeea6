import type { AnyStateMachine } from 'xstate';
import type { Untyped } from '../../api/game-types.js';
import { nodesOf, transitionsOf } from './internals.js';

export type Sort = 'actions' | 'guards' | 'delays' | 'actors';

/** The names that a machine needs somebody to implement. Those inside `enqueueActions` cannot be known. */
export function namesUsedBy(machine: AnyStateMachine): Record<Sort, Set<string>> {
  const used = {
    actions: new Set<string>(),
    guards: new Set<string>(),
    delays: new Set<string>(),
    actors: new Set<string>(),
  };
  const noteGuard = (guard: Untyped): void => {
    if (typeof guard === 'function') guard.guards?.forEach(noteGuard);
    else if (guard) used.guards.add(guard.type ?? guard);
  };
  const noteAction = (action: Untyped): void => {
    if (typeof action !== 'function') used.actions.add(action.type ?? action);
    else if (typeof action.delay === 'string') used.delays.add(action.delay);
    else if (typeof action.src === 'string') used.actors.add(action.src);
  };
  for (const node of nodesOf(machine)) {
    const transitions = transitionsOf(node);
    [...node.entry, ...node.exit, ...transitions.flatMap(({ actions }) => actions)].forEach(noteAction);
    for (const { guard } of transitions) noteGuard(guard);
    for (const { src } of node.invoke) if (!src.startsWith('xstate.invoke.')) used.actors.add(src);
  }
  // A machine's own implementations can be built from other names, as in `not('tired')`.
  for (const name of used.guards) noteGuard(machine.implementations.guards[name]);
  for (const name of used.actions)
    if (machine.implementations.actions[name]) noteAction(machine.implementations.actions[name]);
  return used;
}
