import { messageOf } from '../../base/errors.js';
import { InstanceFault } from '../../index.js';
import type { AnyInstance, FaultNotice, GameInspection } from '../engine/index.js';
import { SourceMaps } from '../source-maps.js';

export interface LoggedFault {
  readonly error: unknown;
  readonly time: number;
  /** That of what was thrown. Its positions become those of the source once the source maps have arrived. */
  stack: string | undefined;
}

const MAX_KEPT = 50;

/** The faults in the game's past and in its recorded future. */
export class FaultLog {
  /** Newest first. */
  latest: LoggedFault[] = [];
  /** The times of those that have been pushed out of `latest`. */
  earlier: number[] = [];
  /** The ids of the instances that failed before the inspector opened, and whose errors it has not seen. */
  private readonly unexplainedIds = new Set<number>();
  private readonly sourceMaps = new SourceMaps();

  constructor(private readonly inspection: GameInspection) {
    for (const me of inspection.instances.values()) if (me.faulted) this.unexplainedIds.add(me.id);
    inspection.faults$.subscribe((notice) => this.note(notice));
    inspection.timeline$.subscribe((change) => {
      if (change.type !== 'discarded') return;
      this.latest = this.latest.filter(({ time }) => time <= change.after);
      this.earlier = this.earlier.filter((time) => time <= change.after);
    });
  }

  get unexplained(): AnyInstance[] {
    return [...this.unexplainedIds].flatMap((id) => this.inspection.instances.get(id) ?? []).filter((me) => me.faulted);
  }

  get count(): number {
    return this.latest.length + this.earlier.length + this.unexplained.length;
  }

  clear(): void {
    this.latest = [];
    this.earlier = [];
    this.unexplainedIds.clear();
  }

  private note({ error, time, repeated }: FaultNotice): void {
    if (error instanceof InstanceFault) this.unexplainedIds.delete(error.id);
    // A step that is played again fails again. In a replay, a draw event also fails once live and once by the journal.
    const isSame = (seen: LoggedFault): boolean =>
      Math.floor(seen.time) === Math.floor(time) && messageOf(seen.error) === messageOf(error);
    if (this.latest.some(isSame) || (repeated && this.earlier.includes(time))) return;
    const thrown = error instanceof InstanceFault ? error.cause : error;
    const fault: LoggedFault = { error, time, stack: thrown instanceof Error ? thrown.stack : undefined };
    this.latest.unshift(fault);
    for (const dropped of this.latest.splice(MAX_KEPT)) this.earlier.push(dropped.time);
    if (fault.stack) void this.sourceMaps.mapStack(fault.stack).then((stack) => Object.assign(fault, { stack }));
  }
}
