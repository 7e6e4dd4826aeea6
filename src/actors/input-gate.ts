import type { AnyEvent } from '../api/game-types.js';
import type { ChildPath } from './xstate/internals.js';

/** A journal knows an instance by its id. */
interface InstanceRef {
  readonly id: number;
}

/** Where a frame of input puts the pointer, whatever this machine's cameras show. */
interface RoomPoint {
  readonly x: number;
  readonly y: number;
}

/** One thing that came into the world from outside. */
export type ExternalEvent<E = InstanceRef> =
  | { kind: 'action'; action: string; value: number; player?: number }
  | { kind: 'pointer'; x: number; y: number; down: boolean; over: boolean; room?: RoomPoint; player?: number }
  | { kind: 'join'; joined: boolean; player?: number }
  | { kind: 'send'; to: E; event: AnyEvent }
  | { kind: 'broadcast'; name: string; source: E | undefined; args: unknown }
  | { kind: 'command'; plugin: string; name: string; args: unknown[] }
  | { kind: 'pause'; paused: boolean; name?: string }
  | { kind: 'drawFault'; to: E; phase: string; message: string; inStep: boolean }
  | { kind: 'child'; to: E; child: ChildPath; event: AnyEvent }
  | { kind: 'promise'; to: E; child: ChildPath; event: AnyEvent };

export interface Journal {
  /** Sees each external event, and returns whether it may enter. */
  admit(external: ExternalEvent): boolean;
  /** The same for what enters while the game is running, which a subscriber of the page's may have sent. */
  admitInside(external: ExternalEvent): boolean;
  /** Journals what the page has changed since the game last ran. */
  catchUp(): void;
  /** Whether the page has paused the game in its past, which leaves the world as it was. */
  readonly holding: boolean;
  /** Whether promise results come from a journal, so that live ones must wait. */
  readonly feeding: boolean;
  /** Whether it is replaying steps only to reach another. */
  readonly seeking: boolean;
}

/** A recording begins a seek, or has dropped all after the current step except the first `arrivals` entries. */
export type RecordingChange = { type: 'takeOver' | 'restart'; arrivals: number; error?: Error } | { type: 'seek' };

/** All outside input enters here, so that one journal serves rewind and replay. */
export class InputGate {
  journal: Journal | null = null;
  /** For inspection. */
  onRecordingChange?: (change: RecordingChange) => void;
  /** Above 0 while the engine itself works between steps, as in starting or loading. */
  private engineWork = 0;

  constructor(private readonly isBusy: () => boolean) {}

  /** Whether the caller is outside the game: no step, handler or load is running. */
  get outside(): boolean {
    return this.engineWork === 0 && !this.isBusy();
  }

  /** Whether to go on with something that may have come from outside. */
  admits(external: ExternalEvent): boolean {
    if (!this.journal) return true;
    return this.outside ? this.journal.admit(external) : this.journal.admitInside(external);
  }

  inside<T>(work: () => T): T {
    this.engineWork++;
    try {
      return work();
    } finally {
      this.engineWork--;
    }
  }
}
