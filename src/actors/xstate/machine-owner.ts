// One bound machine serves all instances of its object. This is all that it knows of the one it is running for.
import type { AnyEvent } from '../../api/game-types.js';
import type { CodeOwner } from '../inheritance.js';
import type { Actor, Scheduler, Snapshot, StateNode } from './internals.js';

export interface MachineOwner extends CodeOwner {
  readonly exists: boolean;
  readonly faulted: boolean;
  readonly chart: RunningMachine | null;
  readonly runtime: {
    readonly life: { fault(me: MachineOwner, cause: unknown, event: string): void };
    readonly dispatcher: { noteExit(me: MachineOwner, state: StateNode): void };
  };
  ensureChart(): RunningMachine;
}

export interface RunningMachine extends Scheduler {
  readonly me: MachineOwner;
  readonly root: Actor;
  readonly made: Actor | null;
  readonly snapshot: Snapshot;
  readonly raised: AnyEvent | null;
  hasLentContext: boolean;
  readonly firstActions: { runAll(): void } | null;
  contain(before: Snapshot, event: AnyEvent): Snapshot;
  schedule(source: Actor | null, target: Actor | null, event: AnyEvent, delay: number, id: string | undefined): void;
  cancel(source: Actor | null, id: string): void;
  claim(snapshot: Snapshot): Snapshot;
}
