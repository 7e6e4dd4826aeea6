import type { BroadcastNotice, GameInspection } from '../../inspection/index.js';
import { labelOf } from '../words.js';

interface Tally {
  sent: number;
  unheard: number;
  /** Of the last one that nobody heard. */
  missed?: { readonly step: number; readonly source: string | undefined };
}

/** What it takes to undo the counting of one broadcast. */
interface Counted {
  readonly time: number;
  readonly tally: Tally;
  readonly heard: boolean;
  readonly missedBefore: Tally['missed'];
}

/** Tags can be made up as a game runs. Past this many, the one that has been silent longest is forgotten. */
const MAX_TAGS = 200;
/** At least half this many of the latest broadcasts can be uncounted when their steps are discarded. */
const MAX_UNDOABLE = 100_000;

/** Counts the broadcasts of each tag, and those among them that reached no instance and no subscriber. */
export class Broadcasts {
  readonly tallies = new Map<string, Tally>();
  private readonly counted: Counted[] = [];

  constructor({ broadcasts$, timeline$ }: GameInspection) {
    broadcasts$.subscribe((notice) => notice.repeated || this.count(notice));
    timeline$.subscribe((change) => change.type === 'discarded' && this.discardAfter(change.after));
  }

  private count({ tag, source, heard, time }: BroadcastNotice): void {
    const { tallies, counted } = this;
    const tally = tallies.get(tag) ?? { sent: 0, unheard: 0 };
    tallies.delete(tag);
    tallies.set(tag, tally);
    if (tallies.size > MAX_TAGS) tallies.delete(tallies.keys().next().value as string);
    if (counted.push({ time, tally, heard, missedBefore: tally.missed }) > MAX_UNDOABLE)
      counted.splice(0, MAX_UNDOABLE / 2);
    tally.sent++;
    if (heard) return;
    tally.unheard++;
    tally.missed = { step: Math.floor(time), source: source && labelOf(source) };
  }

  private discardAfter(time: number): void {
    const { tallies, counted } = this;
    const discarded = counted.splice(counted.findLastIndex((each) => each.time <= time) + 1);
    for (const { tally, heard, missedBefore } of discarded.reverse()) {
      tally.sent--;
      if (!heard) tally.unheard--;
      tally.missed = missedBefore;
    }
    for (const [tag, { sent }] of tallies) if (sent === 0 || time < 0) tallies.delete(tag);
  }
}
