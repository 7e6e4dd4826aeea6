import { type AnyInstance, InstanceFault, PluginFault } from '../../index.js';
import type { FaultNotice, GameInspection } from '../../inspection/index.js';
import { messageOf } from '../../utils/index.js';
import { SourceMaps } from '../source-maps.js';

export interface LoggedFault {
  readonly error: unknown;
  readonly time: number;
  /** That of what was thrown. Its positions become those of the source once the source maps have arrived. */
  stack: string | undefined;
}

const MAX_KEPT = 50;

/** What the game's own code threw. */
export function causeOf(error: unknown): unknown {
  return error instanceof InstanceFault || error instanceof PluginFault ? error.cause : error;
}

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
    const known = this.latest.find((seen) => this.isSame(seen, error, time));
    if (known && !known.stack) this.takeStack(known, error);
    if (known || (repeated && this.earlier.includes(time))) return;
    const fault: LoggedFault = { error, time, stack: undefined };
    this.latest.unshift(fault);
    for (const dropped of this.latest.splice(MAX_KEPT)) this.earlier.push(dropped.time);
    this.takeStack(fault, error);
  }

  /** A step that is played again fails again. A draw event may do so in another step, since not every step is drawn. */
  private isSame(seen: LoggedFault, error: unknown, time: number): boolean {
    const { game, phases } = this.inspection;
    const old = seen.error;
    if (
      game.replaying &&
      error instanceof InstanceFault &&
      old instanceof InstanceFault &&
      phases.draw.includes(error.event)
    )
      return old.id === error.id && old.event === error.event && messageOf(old.cause) === messageOf(error.cause);
    if (game.replaying && error instanceof PluginFault && old instanceof PluginFault && error.part === 'a draw')
      return old.plugin === error.plugin && old.part === error.part && messageOf(old.cause) === messageOf(error.cause);
    return Math.floor(seen.time) === Math.floor(time) && messageOf(old) === messageOf(error);
  }

  private takeStack(fault: LoggedFault, error: unknown): void {
    const thrown = causeOf(error);
    fault.stack = thrown instanceof Error ? thrown.stack : undefined;
    if (fault.stack) void this.sourceMaps.mapStack(fault.stack).then((stack) => Object.assign(fault, { stack }));
  }
}
