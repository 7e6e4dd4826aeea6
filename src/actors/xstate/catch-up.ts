import type { AnyStateMachine } from 'xstate';
import { assign, raise, spawnChild } from 'xstate';
import type { AnyEvent, Untyped } from '../../api/game-types.js';
import type { Snapshot, StateNode } from './internals.js';

/** XState treats no event of this family as one whose transitions can be noted and reused. */
export const CATCH_UP = 'xstate.init.patch';

/**
 * What a loaded machine must do because it has been patched. It is an event, and so data, because it waits as a timer
 * for an instance that is inactive. States are named by path.
 */
export interface CatchUp {
  readonly type: typeof CATCH_UP;
  /** Active states whose entry has not run. */
  enter: string[];
  /** The `after`s to start, by event type, and the `invoke`s, by id. */
  start: [state: string, name: string][];
  /** Done events that came before the machine listened for them. */
  raise: [state: string, event: AnyEvent][];
  /** New fields of the context that hold a child. */
  spawn: [field: string, src: unknown, options: unknown][];
}

function invoking({ invoke }: StateNode, only?: string): unknown[] {
  return invoke
    .filter(({ id }) => only === undefined || id === only)
    .map((each: Untyped) => spawnChild(each.src, { ...each, syncSnapshot: Boolean(each.onSnapshot) }));
}

function entering(node: StateNode): unknown[] {
  // An entry action may send to a child that the same state invokes.
  const sends = node.entry.filter(({ type }) => type === 'xstate.sendTo');
  const others = node.entry.filter((action) => !sends.includes(action));
  return [...others, ...invoking(node), ...sends, ...(node.type === 'compound' ? node.initial.actions : [])];
}

/** Makes a machine answer a `CatchUp` with transitions that exist for that one event. */
export function answerCatchUp(machine: AnyStateMachine, states: ReadonlyMap<string, StateNode>): void {
  const { getTransitionData } = machine;
  machine.getTransitionData = (snapshot, event) => {
    if (event.type !== CATCH_UP) return getTransitionData.call(machine, snapshot, event);
    const todo = event as CatchUp;
    const active = (path: string): StateNode[] =>
      (snapshot as unknown as Snapshot)._nodes.filter((node) => node === states.get(path));
    const entered = todo.enter.flatMap(active);
    // Only a real transition makes XState raise done events, and end the machine.
    const finals = entered.filter(({ type, parent }) => type === 'final' && parent?.type === 'compound');
    const actions = [
      ...todo.spawn.map(([field, src, options]) => assign({ [field]: ({ spawn }: Untyped) => spawn(src, options) })),
      ...todo.start.flatMap(([state, name]) =>
        active(state).flatMap((node) => [
          ...node.entry.filter(({ type, id }) => type === 'xstate.raise' && id === name),
          ...invoking(node, name),
        ]),
      ),
      ...entered.filter((node) => !finals.includes(node)).flatMap(entering),
      ...todo.raise.flatMap(([state, done]) => active(state).map(() => raise(done))),
    ];
    const ends = finals.map((node) => ({ source: node.parent, target: [node], actions: [] }));
    return [{ source: machine.root, actions }, ...ends] as never;
  };
}
