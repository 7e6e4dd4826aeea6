import type { AnyStateMachine, StateValue } from 'xstate';
import type { BehaviourCode, BehaviourSelf } from '../../api/behaviour.js';
import type { Fields } from '../../api/game-types.js';
import { suggest, TickstageError } from '../../base/errors.js';
import type { AttachedBehaviour, ListedBehaviour } from '../behaviour-contract.js';
import type { LiveInstance } from '../contracts.js';
import { type Actor, pathOf, type StateNode } from '../xstate/internals.js';

export interface BehaviourConfig extends BehaviourCode<Self> {
  name: string;
  options?: Fields;
  check?: (options: Fields) => void;
  vars?: Fields | ((options: Fields) => Fields);
  machine?: AnyStateMachine;
}

/** A behaviour as an object lists it. */
export interface Use extends ListedBehaviour {
  readonly config: BehaviourConfig;
  /** The options that differ from the defaults. */
  readonly given: Fields;
}

const NO_STATES: readonly StateNode[] = [];

/** A behaviour's machine is a child of the instance's actor, with the behaviour's name as its id. */
export function actorOf(me: LiveInstance, name: string): Actor | undefined {
  return me.chart?.snapshot.children[name];
}

export function activeStates(me: LiveInstance, name: string): readonly StateNode[] {
  return actorOf(me, name)?._snapshot._nodes ?? NO_STATES;
}

export function checkState({ name, states }: AttachedBehaviour, path: string): void {
  if (states.includes(path)) return;
  const hint = states.length > 0 ? suggest(path, states) : ' It has no machine.';
  throw new TickstageError(`Behaviour "${name}" has no state "${path}".${hint}`);
}

/** It holds no data, so it stays good through a load. */
export class Self implements BehaviourSelf {
  constructor(
    private readonly me: LiveInstance,
    private readonly attached: AttachedBehaviour,
    readonly params: unknown = undefined,
  ) {}

  get vars(): Fields {
    return this.me.vars[this.attached.name];
  }

  get options(): Fields {
    return this.attached.options;
  }

  get state(): StateValue {
    return actorOf(this.me, this.attached.name)?._snapshot.value ?? {};
  }

  /** A getter, so that a handler can destructure it. */
  get matches(): (path: string) => boolean {
    return (path) => {
      checkState(this.attached, path);
      return activeStates(this.me, this.attached.name).some((node) => pathOf(node) === path);
    };
  }
}
