import type { AnyStateMachine } from 'xstate';
import { nodesOf, pathOf, type StateNode } from './internals.js';

/** One key of a state's `after`. */
export interface After {
  readonly node: StateNode;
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

  constructor(readonly machine: AnyStateMachine) {
    for (const node of nodesOf(machine)) {
      const state = pathOf(node);
      this.states.set(state, node);
      this.paths.set(node, state);
      [...new Map(node.after.map(({ eventType, delay }) => [eventType, delay]))].forEach(
        ([eventType, delay], position) => {
          this.afters.set(eventType, { node, state, position, delay, eventType });
        },
      );
    }
  }

  pathOfId(id: string): string {
    return [...this.states].find(([, node]) => node.id === id)?.[0] ?? id;
  }

  aftersOf(state: string): After[] {
    return [...this.afters.values()].filter((after) => after.state === state);
  }
}
