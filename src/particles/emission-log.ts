import type { AnyInstance } from '../api/instance.js';
import type { CompiledParticles } from './particle-type.js';

/** The particles of one call. It never changes: where each is follows from its seed and its age. */
export interface Emission {
  readonly type: CompiledParticles;
  /** The `stepCount` of the call, and how many came before it in that step. In a match the page's count down from −1. */
  readonly step: number;
  readonly nth: number;
  /** On its type's clock. */
  readonly born: number;
  readonly count: number;
  /** With an `anchor`, from that. */
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly anchor: AnyInstance | undefined;
  /** To where the source was a step ago. A stream's particles start along that line. */
  readonly trailX: number;
  readonly trailY: number;
  readonly direction: number | undefined;
  readonly scale: number;
  readonly color: number | undefined;
  readonly text: string | undefined;
}

/** The log at one moment. Those first entries never change. */
export interface LogMark {
  readonly entries: Emission[];
  readonly length: number;
  readonly emptiedIn: number;
}

/** The emissions that may still show, oldest first. Its array only grows or is replaced, so a mark copies nothing. */
export class EmissionLog {
  entries: Emission[] = [];
  /** The step in which the room last changed or started over. */
  emptiedIn = -1;

  mark(): LogMark {
    return { entries: this.entries, length: this.entries.length, emptiedIn: this.emptiedIn };
  }

  /** Without a mark, it is emptied. */
  reset(mark?: LogMark): void {
    this.entries = mark ? mark.entries.slice(0, mark.length) : [];
    this.emptiedIn = mark?.emptiedIn ?? -1;
  }

  keep(stays: (emission: Emission) => boolean): void {
    this.entries = this.entries.filter(stays);
  }

  /** How many it has of this step, without those of the page in a match. */
  countIn(step: number): number {
    const last = this.entries.findLast((each) => each.nth >= 0 || each.step !== step);
    return last?.step === step ? last.nth + 1 : 0;
  }
}
