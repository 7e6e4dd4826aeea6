import type { Random } from '../base/random.js';
import type { Harness } from './harness.js';
import { heldAfter, type Move, NOTHING, type Pointing } from './moves.js';
import { pickByWeight } from './weighted.js';

/** How likely a button that a style uses is to be down in a move. */
const LEANINGS = [0.15, 0.5, 0.5, 0.9, 1];
/** The longest move of a style in steps, and whether it taps one button at a time, as menus and turns need. */
const GAITS = [
  { pace: 1, taps: true },
  { pace: 8, taps: true },
  { pace: 40, taps: true },
  { pace: 3, taps: false },
  { pace: 12, taps: false },
  { pace: 20, taps: false },
  { pace: 36, taps: false },
];
/** What a move costs besides its steps, in steps. Without it the shortest moves would always seem best. */
const STEPS_PER_MOVE = 3;
/** What a gait found longer ago than this counts less and less. */
const MEMORY_STEPS = 5000;
const [FRUITFUL_NEWS, MOST_FRUITFUL] = [3, 24];
const DRAWN_SHARE = 0.04;
const LONGEST_WAIT = 240;

/**
 * Makes up moves. Each run of moves has a style: a few buttons, each with its own leaning. All buttons at even odds
 * would cancel out, and open the pause menu twice a second.
 */
export class Policy {
  private leanings: [id: string, chance: number][] = [];
  private readonly gaits = GAITS.map((gait) => ({ ...gait, news: 5, cost: 100 }));
  private gait = this.gaits[0];
  /** The latest styles that found news several times. */
  private readonly fruitful: object[] = [];
  private streak = 0;
  private pointing = 0;
  private sending = 0;
  private tapped: string | undefined;
  private next: Move | undefined;

  constructor(
    private readonly harness: Harness,
    private readonly random: Random,
    private readonly events: readonly string[],
  ) {}

  /** Often it keeps to the buttons of the move before, so that a run-up goes on into its jump. */
  restyle(before?: Move): void {
    const { random } = this;
    const { keys, seats, usesPointer } = this.harness.controls;
    const share = Math.min(0.9, (random.pick([1.5, 2.5, 4]) * Math.max(1, seats.length)) / keys.length);
    this.leanings = keys.filter(() => random.chance(share)).map((id) => [id, random.pick(LEANINGS)]);
    if (before && random.chance(0.5)) {
      const kept = heldAfter(before).filter((id) => keys.includes(id) && random.chance(0.8));
      const others = this.leanings.filter(([id]) => !kept.includes(id));
      this.leanings = kept.map((id) => [id, random.pick([0.8, 1])]);
      for (const [id, chance] of others) this.leanings.push([id, Math.min(chance, 0.5)]);
    }
    this.gait = this.pickGait();
    if (this.fruitful.length > 0 && random.chance(0.4)) Object.assign(this, random.pick(this.fruitful));
    this.streak = 0;
    this.pointing = usesPointer ? (keys.length > 0 ? random.pick([0, 0, 0.2, 0.8]) : 1) : 0;
    this.sending = this.events.length > 0 ? (keys.length > 0 || usesPointer ? random.pick([0.1, 0.5, 0.9]) : 1) : 0;
    // The world may not be ready: a lift has yet to come, or a guard to turn.
    const waits = before && random.chance(this.gait.pace / 200);
    this.next = waits ? { steps: random.int(1, LONGEST_WAIT), held: NOTHING } : undefined;
  }

  /** After a move that has `shownNews`, the next step is drawn, for the game's draw code has not met that yet. */
  move(shownNews?: Move): Move {
    if (shownNews && !this.next) return { steps: 1, held: heldAfter(shownNews), draw: true };
    const move = this.undrawnMove();
    return shownNews || this.random.chance(DRAWN_SHARE) ? { ...move, draw: true } : move;
  }

  private undrawnMove(): Move {
    const { random, next } = this;
    this.next = undefined;
    if (next) return next;
    const told = this.storyMove();
    if (told) return told;
    if (random.chance(0.06)) this.restyle();
    const steps = random.int(1, this.gait.pace);
    if (random.chance(this.gait.pace / 1500))
      return { steps: random.int(1, LONGEST_WAIT), held: random.chance(0.5) ? NOTHING : this.held() };
    const { keys, seats } = this.harness.controls;
    if (seats.length > 0 && random.chance(0.01)) return { steps, held: NOTHING, seat: random.pick(seats) };
    if (this.sending > 0 && random.chance(this.sending))
      return { steps, held: this.held(), event: random.pick(this.events) };
    if (this.pointing > 0 && random.chance(this.pointing)) return this.pointerMove(steps);
    if (!this.gait.taps || keys.length === 0) return { steps, held: this.held() };
    // The button of the last tap is likelier, as when walking down a corridor.
    if (!random.chance(0.4)) this.tapped = random.pick(keys);
    return { steps, held: [this.tapped ?? random.pick(keys)], tap: true };
  }

  /** Hears what a move has brought. */
  learn({ steps }: Move, news: number): void {
    if (news >= 1 && ++this.streak % FRUITFUL_NEWS === 0) {
      const { leanings, gait } = this;
      if (this.fruitful.push({ leanings, gait }) > MOST_FRUITFUL) this.fruitful.shift();
    }
    this.gait.news += news;
    this.gait.cost += steps + STEPS_PER_MOVE;
    if (this.gait.cost < MEMORY_STEPS) return;
    this.gait.news /= 2;
    this.gait.cost /= 2;
  }

  /** By how much each has found for its cost, and now and then any. */
  private pickGait(): Policy['gait'] {
    const { random, gaits } = this;
    const weightOf = random.chance(0.15)
      ? ({ pace }: Policy['gait']) => 1 / (pace + STEPS_PER_MOVE)
      : ({ news, cost }: Policy['gait']) => (news / cost) ** 3;
    return pickByWeight(random, gaits, weightOf) ?? gaits[0];
  }

  private held(): string[] {
    const held: string[] = [];
    for (const [id, chance] of this.leanings) if (this.random.chance(chance)) held.push(id);
    return held;
  }

  /** Mostly reads on and picks choices. Now and then it lets the world run under a line, as a slow reader does. */
  private storyMove(): Move | undefined {
    const { random } = this;
    const asking = this.harness.stories
      .running()
      .filter(({ vars }) => vars.status === 'line' || vars.status === 'choice');
    if (asking.length === 0 || random.chance(0.05)) return undefined;
    const { object, vars } = random.pick(asking);
    if (vars.status === 'line') return { steps: 1, held: NOTHING, advance: object.name };
    return { steps: 1, held: NOTHING, choose: [object.name, random.int(vars.choices.length - 1)] };
  }

  /** A click, and less often a hover or a drag. */
  private pointerMove(steps: number): Move {
    const { random } = this;
    const { controls } = this.harness;
    const { clicks } = controls;
    const point = this.point();
    if (clicks.length === 0 || random.chance(0.08)) return { steps, held: this.held(), point };
    if (this.gait.taps && controls.pointerReads === 0) return { steps, held: [random.pick(clicks)], point, tap: true };
    const held = random.chance(0.3) ? this.held() : NOTHING;
    const down = [...held, random.pick(clicks)];
    this.next = random.chance(0.12) ? { steps, held, point: this.point() } : { steps, held };
    return { steps: 1, held: down, point };
  }

  private point(): Pointing {
    const { random } = this;
    const { controls, game } = this.harness;
    const listeners = controls.pointerReads > 0 && random.chance(0.3) ? [] : controls.targets();
    const targets = listeners.length > 0 ? listeners : random.chance(0.6) ? controls.targets(true) : [];
    if (targets.length > 0 && random.chance(0.85)) return random.pick(targets);
    return [random.int(game.width - 1), random.int(game.height - 1), ''];
  }
}
