import * as v from 'valibot';
import { getOrMake, oldestFirst } from '../base/collections.js';
import { TickstageError } from '../base/errors.js';
import { Count, checked, Event, Finite } from '../state/schema.js';
import { FIRST_SOURCE_ID, type Time } from './time.js';
import { TimeNode } from './time-node.js';
import type { TimeSourceSettings } from './time-source.js';

const SavedSource = v.object({
  id: Count,
  parent: Count,
  name: v.optional(v.string()),
  state: v.picklist(['initial', 'active', 'paused', 'stopped']),
  /** In microticks. Hashes count the key, so it keeps this name. */
  grainsLeft: Finite,
  repsCompleted: Count,
  settings: v.object({
    target: v.optional(v.custom((target) => typeof (target as TimeSourceSettings['target'])?.send === 'function')),
    event: v.optional(Event),
  }),
});

type SavedSource = v.InferOutput<typeof SavedSource>;

export const SavedTime = v.object({
  globalPaused: v.boolean(),
  gamePaused: v.boolean(),
  schedulerTicks: Count,
  nextId: Count,
  sources: v.array(SavedSource),
});
export type SavedTime = v.InferOutput<typeof SavedTime>;

export function captureSource(node: TimeNode): SavedSource {
  const { id, parent, name, ownState: state, microticksLeft: grainsLeft, repsCompleted, settings } = node;
  return { id, parent: parent?.id ?? 0, name, state, grainsLeft, repsCompleted, settings };
}

export function captureTime(time: Time): SavedTime {
  return {
    globalPaused: time.global.state === 'paused',
    gamePaused: time.game.state === 'paused',
    schedulerTicks: time.scheduler.ticks,
    nextId: time.nextId,
    sources: [...time.sources.values()].slice(FIRST_SOURCE_ID).sort(oldestFirst).map(captureSource),
  };
}

/** Brings time sources back. One that exists before and after keeps its handle, and so its subscribers. */
export class TimeLoader {
  private readonly nodes = new Map<number, TimeNode>();
  /** Retired sources, which are in a save only where something refers to them. */
  private readonly referred = new Map<number, unknown>();

  constructor(
    private readonly time: Time,
    sources: readonly { id: number; name?: string }[],
    /** For a restore: the very handles that there were. */
    private readonly handles?: ReadonlyMap<number, TimeNode>,
  ) {
    for (const root of [time.global, time.game]) this.nodes.set(root.id, root);
    let last = FIRST_SOURCE_ID - 1;
    for (const { id, name } of sources) {
      if (id <= last) throw new TickstageError(`time source ${id} is out of order.`);
      this.nodes.set(id, this.handle(id, name));
      last = id;
    }
  }

  /** Takes an id, or a retired source's record. A source that is not in the save had been destroyed. */
  source(saved: unknown): TimeNode {
    if (typeof saved === 'number') {
      return getOrMake(this.nodes, saved, () => markDestroyed(new TimeNode(saved, this.time)));
    }
    const { id } = checked(v.object({ id: v.pipe(Count, v.minValue(FIRST_SOURCE_ID)) }), saved, 'a time source');
    this.referred.set(id, saved);
    return getOrMake(this.nodes, id, () => this.handle(id, undefined));
  }

  prepare(saved: SavedTime): () => void {
    const { time } = this;
    const retired = [...this.referred.values()].map((each) => checked(SavedSource, each, 'a time source'));
    const sources = [...saved.sources, ...retired];
    const placed = new Set([time.global.id, time.game.id]);
    for (const { id, parent, settings } of sources) {
      // If a patch has removed the target, its event is dropped too.
      if (!settings.target) settings.event = undefined;
      new TimeNode(id, time).configure(settings as TimeSourceSettings);
      if (id >= saved.nextId || !placed.has(parent))
        throw new TickstageError(`time source ${id} has no place in the tree.`);
      placed.add(id);
    }
    return () => {
      const held = [...time.retired.values()].flatMap((each) => each.deref() ?? []);
      // One that had retired by then too, and that only the page holds, is as it was.
      const before = [...time.sources.values(), ...held.filter(({ id }) => id >= saved.nextId || this.nodes.has(id))];
      for (const node of before) node.below.clear();
      for (const node of before.filter((each) => this.nodes.get(each.id) !== each)) {
        markDestroyed(node);
        if (time.cached) time.cached.set(node.id, node);
        else node.complete();
      }
      for (const node of before) if (node.parent) time.forget(node);
      for (const { id, parent, name, settings, state, grainsLeft, repsCompleted } of sources) {
        const node = Object.assign(this.source(id), { ownState: state, microticksLeft: grainsLeft, repsCompleted });
        node.configure(settings as TimeSourceSettings);
        time.attach(node, this.source(parent), name);
      }
      for (const { id } of retired) time.retire(this.source(id));
      time.global.ownState = saved.globalPaused ? 'paused' : 'active';
      time.game.ownState = saved.gamePaused ? 'paused' : 'active';
      time.scheduler.setTicks(saved.schedulerTicks);
      time.nextId = saved.nextId;
    };
  }

  private handle(id: number, name: string | undefined): TimeNode {
    const { time } = this;
    const given = this.handles?.get(id);
    if (given) return given;
    const present = time.sources.get(id) ?? time.retired.get(id)?.deref() ?? time.cached?.get(id);
    return present && present.name === name ? present : new TimeNode(id, time);
  }
}

export function markDestroyed(node: TimeNode): TimeNode {
  return Object.assign(node, { destroyed: true, ownState: 'stopped', microticksLeft: 0 });
}
