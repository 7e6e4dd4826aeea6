// XState hands the very objects of a definition to every actor. These give each its own copy, as with `vars`.
import type { AnyStateMachine } from 'xstate';
import type { Untyped } from '../../api/game-types.js';
import { cloneData } from '../../base/data.js';
import { type Actor, isMachine, nodesOf, transitionsOf } from './internals.js';

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

/** XState takes a function in place of each of these values. */
function copier(value: unknown): unknown {
  return isObject(value) ? () => cloneData(value) : value;
}

function withCopies(action: Untyped): Untyped {
  if (!action?.resolve) return action;
  const copy = Object.assign(() => {}, action);
  if (action.input) copy.input = copier(action.input);
  if (isObject(action.event) && Object.values(action.event).some(isObject)) copy.event = copier(action.event);
  if (isObject(action.assignment))
    copy.assignment = Object.fromEntries(Object.entries(action.assignment).map(([key, value]) => [key, copier(value)]));
  return copy;
}

/** Makes a machine copy the fixed data that can end up in a context. It must be one that `provide` just made. */
export function copyFixedData(machine: AnyStateMachine): void {
  const { actions } = machine.implementations;
  for (const name in actions) actions[name] = withCopies(actions[name]);
  for (const node of nodesOf(machine)) {
    node.entry = node.entry.map(withCopies);
    node.exit = node.exit.map(withCopies);
    node.output = copier(node.output);
    for (const transition of transitionsOf(node)) transition.actions = transition.actions.map(withCopies);
    for (const invoke of node.invoke) invoke.input = copier(invoke.input);
  }
  if (!isObject(machine.config.context)) return;
  const stock = (machine as Untyped)._getPreInitialState;
  (machine as Untyped)._getPreInitialState = (...args: unknown[]) =>
    Object.assign(stock.apply(machine, args), { context: cloneData(machine.config.context) });
}

/** For a starting child whose logic cannot be looked into, as `fromTransition`'s. What came as input stays shared. */
export function copyContext(child: Actor): void {
  const { logic, _snapshot: snapshot } = child;
  if (!isObject(snapshot.context) || (isMachine(logic) && logic.root.machine === logic)) return;
  const kept = new Map<unknown, unknown>();
  cloneData(child.options.input, kept);
  for (const value of kept.keys()) kept.set(value, value);
  child._snapshot = { ...snapshot, context: cloneData(snapshot.context, kept) };
}
