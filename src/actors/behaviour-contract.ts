// All that the engine knows of behaviours. The rest is in `behaviours/`, which only a game that uses them carries.
import type { AnyStateMachine } from 'xstate';
import type { Fields } from '../api/game-types.js';
import type { Code } from './inheritance.js';

/** One behaviour of one object. */
export interface AttachedBehaviour {
  readonly name: string;
  readonly options: Fields;
  /** The paths of its machine's states. */
  readonly states: readonly string[];
}

/** What the config of a behaviour's machine has besides XState's own keys. */
export interface BehaviourMark {
  /** The code that its names lead to, in place of the object's. */
  readonly behaviour?: Record<'actions' | 'guards' | 'delays', Map<string, Code>> & { hasState(path: string): boolean };
}

/** An object's own parts, with its parents' laid under them. Its behaviours add theirs. */
export interface ObjectParts {
  readonly name: string;
  readonly vars: Fields;
  machine: AnyStateMachine | undefined;
  streams: Code | undefined;
  behaviours?: ReadonlyMap<string, AttachedBehaviour>;
  /** Makes `vars` that are to replace an instance's hold all that they leave out of its behaviours' data. */
  completeVars?: (given: Fields, current: Fields) => Fields;
  /** The tables of handlers that run in every state, in the order that they hear an event. */
  readonly handlers: ReadonlyMap<string, Code>[];
  readonly context: { namesOf(type: string): string[] };
}

/** An item of an object's `behaviours`. */
export interface ListedBehaviour {
  /** Adds all the behaviours of an object to it. It gets the list of each ancestor, the topmost first. */
  compile(lists: readonly (readonly ListedBehaviour[])[], object: ObjectParts): void;
}
