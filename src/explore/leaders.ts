import { getOrMake } from '../base/collections.js';
import type { Random } from '../base/random.js';
import { type Fact, progressOf } from './facts.js';
import type { RoomFacts, Situations } from './situations.js';
import type { Trail } from './trails.js';
import { pickByWeight, pickLeast } from './weighted.js';

/** Less progress than this is noise. */
const LEAST_LEAD = 0.3;
/** How far behind a leader may be, and still be picked a fifth as often. It varies, for progress is only a guess. */
const TOLERANCES = [0.3, 1, 3, 30];
/** Which facts last is learnt as play goes on, so progress is worked out anew after so many picks. */
const PICKS_BETWEEN_UPDATES = 64;
const EDGE = 60;

interface Leader {
  trail: Trail;
  facts: readonly Fact[];
  progress: number;
  /** Picks and visits since it took the lead. */
  effort: number;
  /** Visits to its place, by whatever situation. */
  visits: number;
}

interface Room {
  readonly byPlace: Map<number, Leader>;
  readonly leaders: Leader[];
  picks: number;
}

/** For each place, the situation there that has got furthest. So progress spreads over a whole room. */
export class Leaders {
  size = 0;
  private readonly rooms = new Map<RoomFacts, Room>();

  constructor(
    private readonly random: Random,
    private readonly retain: (trail: Trail) => void,
  ) {}

  get trails(): Trail[] {
    return [...this.rooms.values()].flatMap(({ leaders }) => leaders.map(({ trail }) => trail));
  }

  /** Returns whether the situation has taken the lead at one of its places. */
  add({ room, facts }: Situations, places: readonly number[], progress: number, trail: Trail): boolean {
    if (places.length === 0) return false;
    const { byPlace, leaders } = getOrMake(
      this.rooms,
      room,
      (): Room => ({ byPlace: new Map(), leaders: [], picks: 0 }),
    );
    let hasLed = false;
    for (const place of places) {
      let leader = byPlace.get(place);
      if (!leader) {
        leader = { trail, facts, progress: -Infinity, effort: 0, visits: 0 };
        byPlace.set(place, leader);
        leaders.push(leader);
        this.size++;
      }
      leader.visits++;
      const lead = progress - leader.progress;
      if (lead > -LEAST_LEAD) leader.effort += 0.25;
      if (lead >= LEAST_LEAD) leader.effort = 0;
      hasLed ||= lead >= LEAST_LEAD;
      if (lead < LEAST_LEAD && (lead < 0 || trail.steps >= leader.trail.steps * 0.9)) continue;
      Object.assign(leader, { trail, facts, progress });
      this.retain(trail);
    }
    return hasLed;
  }

  /** Mostly in the newest room, and there one that is far on, little tried, and in a place that play seldom gets to. */
  pick(): Trail | undefined {
    const { random } = this;
    const rooms = [...this.rooms.values()];
    const room = random.chance(0.7) ? rooms.at(-1) : pickByWeight(random, rooms, ({ picks }) => 1 / (1 + picks));
    if (!room) return undefined;
    const { leaders } = room;
    if (room.picks++ % PICKS_BETWEEN_UPDATES === 0)
      for (const leader of leaders) leader.progress = progressOf(leader.facts);
    const best = leaders.reduce((most, { progress }) => Math.max(most, progress), -Infinity);
    const [tolerance, mindsPlace] = [random.pick(TOLERANCES), random.chance(0.5)];
    const weightOf = ({ progress, effort, visits }: Leader): number => {
      const behind = 1 + (best - progress) / (2 * tolerance);
      const cost = behind * behind * (1 + effort) * (mindsPlace ? Math.sqrt(3 + visits) : 1);
      return 1 / (cost * cost);
    };
    // The places found last are the edge of what is known.
    const leader = random.chance(0.4)
      ? pickLeast(random, leaders.slice(-EDGE), (each) => -weightOf(each))
      : pickByWeight(random, leaders, weightOf);
    if (leader) leader.effort++;
    return leader?.trail;
  }
}
