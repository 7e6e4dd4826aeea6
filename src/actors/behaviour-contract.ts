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

/** An object's own parts, with its parents' laid under them. */
export interface ObjectParts {
  readonly name: string;
  /** Behaviours add theirs to it. */
  readonly vars: Fields;
  readonly machine: AnyStateMachine | undefined;
  readonly streams: Code | undefined;
  readonly context: { namesOf(type: string): string[] };
}

/** What an object's behaviours make of it. */
export interface CompiledBehaviours extends Pick<ObjectParts, 'machine' | 'streams'> {
  readonly attached: ReadonlyMap<string, AttachedBehaviour>;
  /** One table for each behaviour, by event name. */
  readonly handlers: readonly ReadonlyMap<string, Code>[];
}

/** An item of an object's `behaviours`. */
export interface ListedBehaviour {
  /** Gets the list of each ancestor, the topmost first. */
  compile(lists: readonly (readonly ListedBehaviour[])[], object: ObjectParts): CompiledBehaviours;
}
