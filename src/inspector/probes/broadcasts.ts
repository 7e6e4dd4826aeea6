import type { World } from '../../game/world.js';
import { intercept } from './intercept.js';

interface Tally {
  sent: number;
  unheard: number;
  /** Of the last one that nobody heard. */
  missed?: { readonly step: number; readonly source: string | undefined };
}

/** Tags can be made up as a game runs. Past this many, the one that has been silent longest is forgotten. */
const MAX_TAGS = 200;

/** Counts the broadcasts of each tag, and those among them that reached no instance and no subscriber. */
export class Broadcasts {
  readonly tallies = new Map<string, Tally>();

  constructor(
    private readonly world: World,
    signal: AbortSignal,
  ) {
    const { tags, door } = world.runtime;
    intercept(
      tags,
      'broadcast',
      (broadcast, name, source, args) => {
        if (!door.keeper?.seeking) this.count(name, source && `${source.kind.name} ${source.id}`);
        broadcast(name, source, args);
      },
      signal,
    );
  }

  private count(name: string, source: string | undefined): void {
    const { tallies, world } = this;
    const { tags } = world.runtime;
    const tally = tallies.get(name) ?? { sent: 0, unheard: 0 };
    tallies.delete(name);
    tallies.set(name, tally);
    if (tallies.size > MAX_TAGS) tallies.delete(tallies.keys().next().value as string);
    tally.sent++;
    if (tags.subjects.has(name) || tags.audience(`tag.${name}`).some((me) => me.awake)) return;
    tally.unheard++;
    tally.missed = { step: world.clock.stepCount, source };
  }
}
