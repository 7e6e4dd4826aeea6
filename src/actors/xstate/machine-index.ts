import type { AnyStateMachine } from 'xstate';
import { answerCatchUp } from './catch-up.js';
import { nodesOf, pathOf, type Snapshot, type StateNode } from './internals.js';
import type { MachineOutline } from './outline-schema.js';

/** One key of a state's `after`. */
export interface After {
  readonly state: string;
  readonly position: number;
  readonly delay: number | string;
  readonly eventType: string;
}

/** The states of a save, placed in the machine as it is now. */
export interface Configuration {
  /** Without context or children. */
  readonly snapshot: Snapshot;
  /** The states that are active now and were not in the save: those that a patch has put inside its states. */
  readonly entered: readonly StateNode[];
}

/** A machine's states and delays under the names that saves know them by. */
export class MachineIndex {
  readonly states = new Map<string, StateNode>();
  readonly paths = new Map<StateNode, string>();
  /** By event type, which contains the delay's length, and so changes when that is retuned. */
  readonly afters = new Map<string, After>();
  /** By a saved list of states. */
  readonly configurations = new Map<string, Configuration>();
  outline: MachineOutline | undefined = undefined;
  private readonly aftersByState = new Map<string, After[]>();

  constructor(readonly machine: AnyStateMachine) {
    for (const node of nodesOf(machine)) {
      const state = pathOf(node);
      this.states.set(state, node);
      this.paths.set(node, state);
      const delays = new Map(node.after.map(({ eventType, delay }) => [eventType, delay]));
      const afters = [...delays].map(([eventType, delay], position) => ({ state, position, delay, eventType }));
      this.aftersByState.set(state, afters);
      for (const after of afters) this.afters.set(after.eventType, after);
    }
    answerCatchUp(machine, this.states);
  }

  pathOfId(id: string): string {
    return [...this.states].find(([, node]) => node.id === id)?.[0] ?? id;
  }

  aftersOf(state: string): readonly After[] {
    return this.aftersByState.get(state) ?? [];
  }
}
