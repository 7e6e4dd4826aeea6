import type { AnyStateMachine } from 'xstate';
import { nodesOf, pathOf, type Snapshot, type StateNode } from './internals.js';

/** One key of a state's `after`. */
export interface After {
  readonly state: string;
  readonly position: number;
  readonly delay: number | string;
  readonly eventType: string;
}

/** A machine's states and delays under the names that saves know them by. */
export class MachineIndex {
  readonly states = new Map<string, StateNode>();
  readonly paths = new Map<StateNode, string>();
  /** By event type, which contains the delay's length, and so changes when that is retuned. */
  readonly afters = new Map<string, After>();
  /** Snapshots without context or children, by their saved list of states. */
  readonly blanks = new Map<string, Snapshot>();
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
  }

  pathOfId(id: string): string {
    return [...this.states].find(([, node]) => node.id === id)?.[0] ?? id;
  }

  aftersOf(state: string): readonly After[] {
    return this.aftersByState.get(state) ?? [];
  }
}
