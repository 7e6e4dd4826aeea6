import * as v from 'valibot';
import { getOrMake } from '../base/collections.js';
import { TickstageError } from '../base/errors.js';
import { Count, Event, Finite } from '../save/schema.js';
import { FIRST_SOURCE_ID, type Time } from './time.js';
import { TimeNode } from './time-node.js';
import type { TimeSourceSettings } from './time-source.js';

const SavedSource = v.object({
  id: Count,
  parent: Count,
  name: v.optional(v.string()),
  state: v.picklist(['initial', 'active', 'paused', 'stopped']),
  grainsLeft: Finite,
  repsCompleted: Count,
  settings: v.object({
    target: v.optional(v.custom((target) => typeof (target as TimeSourceSettings['target'])?.send === 'function')),
    event: v.optional(Event),
  }),
});

export const SavedTime = v.object({
  globalPaused: v.boolean(),
  gamePaused: v.boolean(),
  schedulerTicks: Count,
  nextId: Count,
  sources: v.array(SavedSource),
});
export type SavedTime = v.InferOutput<typeof SavedTime>;

export function captureTime(time: Time): SavedTime {
  return {
    globalPaused: time.global.state === 'paused',
    gamePaused: time.game.state === 'paused',
    schedulerTicks: time.scheduler.ticks,
    nextId: time.nextId,
    sources: [...time.sources.values()].flatMap(({ id, parent, name, state, grainsLeft, repsCompleted, settings }) =>
      parent ? [{ id, parent: parent.id, name, state, grainsLeft, repsCompleted, settings }] : [],
    ),
  };
}

/** Brings time sources back. One that exists before and after keeps its handle, and so its subscribers. */
export class TimeLoader {
  private readonly nodes = new Map<number, TimeNode>();

  constructor(
    private readonly time: Time,
    sources: readonly { id: number; name?: string }[],
  ) {
    for (const root of [time.global, time.game]) this.nodes.set(root.id, root);
    let last = FIRST_SOURCE_ID - 1;
    for (const { id, name } of sources) {
      if (id <= last) throw new TickstageError(`time source ${id} is out of order.`);
      const present = time.sources.get(id) ?? time.shelved?.get(id);
      this.nodes.set(id, present && present.name === name ? present : new TimeNode(id, time));
      last = id;
    }
  }

  /** A source that is not in the save had been destroyed. */
  source(id: number): TimeNode {
    return getOrMake(this.nodes, id, () =>
      Object.assign(new TimeNode(id, this.time), { destroyed: true, state: 'stopped' }),
    );
  }

  prepare(saved: SavedTime): () => void {
    const { time } = this;
    for (const { id, parent, settings } of saved.sources) {
      new TimeNode(id, time).configure(settings as TimeSourceSettings);
      if (
        id >= saved.nextId ||
        parent >= id ||
        !(parent < FIRST_SOURCE_ID || saved.sources.some((each) => each.id === parent))
      ) {
        throw new TickstageError(`time source ${id} has no place in the tree.`);
      }
    }
    return () => {
      const before = [...time.sources.values()];
      for (const node of before) node.below.clear();
      for (const node of before.filter((each) => this.nodes.get(each.id) !== each)) {
        Object.assign(node, { destroyed: true, state: 'stopped', grainsLeft: 0 });
        if (time.shelved) time.shelved.set(node.id, node);
        else node.complete();
      }
      for (const node of before) if (node.parent) time.forget(node);
      for (const { id, parent, name, settings, state, grainsLeft, repsCompleted } of saved.sources) {
        const node = Object.assign(this.source(id), { state, grainsLeft, repsCompleted });
        node.configure(settings as TimeSourceSettings);
        time.attach(node, this.source(parent), name);
      }
      time.global.state = saved.globalPaused ? 'paused' : 'active';
      time.game.state = saved.gamePaused ? 'paused' : 'active';
      time.scheduler.ticks = saved.schedulerTicks;
      time.nextId = saved.nextId;
    };
  }
}
