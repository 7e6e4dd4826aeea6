import type { Entity } from '../actors/entity.js';
import type { TimeNode } from '../clock/time-node.js';
import type { Core } from '../core/core.js';
import type { Transform } from '../core/transform.js';

/**
 * The handles that a tape's snapshots hold, by id. A replayed step makes its instances and time sources out of these,
 * so that restoring a later snapshot does not swap them for others.
 */
export class KnownHandles {
  private readonly instances = new Map<number, Transform>();
  private readonly sources = new Map<number, TimeNode>();
  /** The first ids that were free at each step with a snapshot. */
  private free: { step: number; instance: number; source: number }[] = [];

  constructor(private readonly core: Core) {}

  /** Call it at the start of a tape, and with each snapshot. */
  note(): void {
    const { runtime, time, clock } = this.core;
    const { byId, nextId } = runtime.population;
    if (clock.stepCount > (this.free.at(-1)?.step ?? -1))
      this.free.push({ step: clock.stepCount, instance: nextId, source: time.nextId });
    const [oldest] = this.free;
    for (const me of byId.values()) if (me.id >= oldest.instance) this.instances.set(me.id, me);
    for (const node of time.sources.values()) if (node.id >= oldest.source) this.sources.set(node.id, node);
  }

  /** From here to `handles.close`, what is made takes its known handle. */
  lend(): void {
    this.core.handles.open(this.instances, new Map(this.sources));
  }

  /** For a new tape. */
  clear(): void {
    this.free = [];
    this.instances.clear();
    this.sources.clear();
  }

  /** What was made before that step is never made again. */
  forgetBefore(step: number): void {
    if (!(this.free[1]?.step <= step)) return;
    this.free = this.free.slice(this.free.findLastIndex((each) => each.step <= step));
    const [{ instance, source }] = this.free;
    dropIf(this.instances, (id) => id < instance);
    dropIf(this.sources, (id) => id < source);
  }

  /** The ids that are free now will go to other things. */
  forgetFuture(): void {
    const { runtime, time, clock } = this.core;
    this.free = this.free.filter(({ step }) => step <= clock.stepCount);
    dropIf(this.instances, (id) => id >= runtime.population.nextId);
    dropIf(this.sources, (id) => id >= time.nextId);
  }
}

function dropIf(handles: Map<number, Entity | TimeNode>, drops: (id: number) => boolean): void {
  for (const id of handles.keys()) if (drops(id)) handles.delete(id);
}
