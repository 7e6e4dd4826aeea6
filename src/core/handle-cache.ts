import type { Entity } from '../actors/entity.js';
import type { Time } from '../clock/time.js';

/**
 * A seek restores an earlier keyframe and replays from there, which makes younger instances and time sources again.
 * Their handles wait here meanwhile, so that what exists before and after a seek is the same object.
 */
export class HandleCache<E extends Entity> {
  private instances: Map<number, E> | null = null;

  private known: ReadonlyMap<number, E> | null = null;

  private readonly releases: (() => void)[] = [];

  constructor(private readonly time: Time) {}

  /** Starts with the handles that a recording's snapshots hold. */
  open(known: ReadonlyMap<number, E>, sources: Time['cached']): void {
    this.instances = new Map();
    this.known = known;
    this.time.cached = sources;
  }

  /** Takes an instance that a load has dropped. */
  put(me: E): void {
    if (this.instances) this.instances.set(me.id, me);
    else me.endObservers();
  }

  /** Comes before a restore stops an instance, which the replay may spawn again. */
  holdSubscribers({ chart }: E): void {
    if (this.instances && chart?.made) this.releases.push(chart.holdSubscribers());
  }

  peek({ id, kind }: E): E | undefined {
    const cached = this.instances?.get(id) ?? this.known?.get(id);
    return cached?.kind === kind ? cached : undefined;
  }

  /** The handle for a new instance: the cached one, made like it, or else itself. */
  handleFor(fresh: E): E {
    const cached = this.peek(fresh);
    if (!cached) return fresh;
    Object.assign(cached, fresh, { observers: cached.observers, chart: cached.chart?.made ? cached.chart : null });
    cached.chart?.beginAnew();
    return cached;
  }

  close(): void {
    for (const release of this.releases.splice(0)) release();
    for (const me of this.instances?.values() ?? []) if (!me.exists) me.endObservers();
    for (const source of this.time.cached?.values() ?? []) if (source.destroyed) source.complete();
    this.instances = null;
    this.known = null;
    this.time.cached = null;
  }
}
