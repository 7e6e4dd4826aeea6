import type { TimelineDefinition } from '../../api/game.js';
import type { AnyInstance } from '../../api/instance.js';
import { Catalog } from '../../base/catalog.js';
import { onlyKeys, text } from '../../base/checks.js';
import { AgeSet } from '../../base/collections.js';
import { Moments, type TimelineState, timelineState } from '../../clock/timeline.js';
import type { Transform } from '../../core/transform.js';

/** Describes a timeline. List it in `createGame({ timelines })`. */
export function defineTimeline(timeline: TimelineDefinition): TimelineDefinition {
  onlyKeys(timeline, ['name', 'moments'], `Timeline "${text(timeline.name, 'The name of a timeline')}"`);
  return timeline;
}

export interface TimelinePlayer extends Transform {
  timeline: TimelineState | null;
}

/** A game's timelines, and the instances that are on one. */
export class Timelines {
  readonly catalog: Catalog<TimelineDefinition & { times: Moments }>;
  private players = new AgeSet<TimelinePlayer>();

  constructor(definitions: readonly TimelineDefinition[]) {
    const timed = definitions.map((each) => ({ ...each, times: new Moments(each.name, Object.keys(each.moments)) }));
    this.catalog = new Catalog('timeline', timed);
  }

  start(me: TimelinePlayer, name: string, { speed = 1, loop = false, position = 0 }: Partial<TimelineState>): void {
    me.runtime.clock.forbidInDraw('startTimeline');
    this.catalog.get(name);
    me.timeline = timelineState({ name, position, speed, loop });
    this.players.add(me);
  }

  findPlayers(instances: Iterable<TimelinePlayer>): void {
    this.players = new AgeSet();
    for (const me of instances) if (me.timeline) this.players.add(me);
  }

  runPhase(): void {
    for (const me of this.players.list()) {
      const state = me.timeline;
      if (!state || !me.exists) this.players.delete(me);
      else if (me.updatesThisStep)
        me.runtime.dispatcher.run(me, `timeline ${state.name}`, () => this.advance(me, state));
    }
  }

  private advance(me: TimelinePlayer, state: TimelineState): void {
    const { times, moments } = this.catalog.get(state.name);
    for (const time of times.advance(state)) {
      if (me.receivesEvents && me.timeline === state) moments[time](me as unknown as AnyInstance);
    }
  }
}
