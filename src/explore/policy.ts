import type { Random } from '../base/random.js';
import type { Harness } from './harness.js';
import { type Move, NOTHING, type Pointing } from './moves.js';

/** How likely a button that a style uses is to be down in a move. */
const LEANINGS = [0.15, 0.5, 0.5, 0.9, 1];
/** The longest move of a style, in steps. */
const PACES = [2, 6, 12, 12, 12, 20, 20, 32];
const LONGEST_WAIT = 240;

/**
 * Makes up moves. Each run of moves has a style: a few buttons, each with its own leaning. All buttons at even odds
 * would cancel out, and open the pause menu twice a second.
 */
export class Policy {
  private leanings: [id: string, chance: number][] = [];
  private pace = 1;
  /** One button at a time, each let go before the next: for menus and turns. */
  private taps = false;
  private pointing = 0;
  private sending = 0;
  private next: Move | undefined;

  constructor(
    private readonly harness: Harness,
    private readonly random: Random,
    private readonly events: readonly string[],
  ) {}

  restyle(): void {
    const { random } = this;
    const { keys, usesPointer } = this.harness.controls;
    const share = Math.min(0.9, random.pick([1.5, 2.5, 4]) / keys.length);
    this.leanings = keys.filter(() => random.chance(share)).map((id) => [id, random.pick(LEANINGS)]);
    this.pace = random.pick(PACES);
    this.taps = random.chance(0.15);
    this.pointing = usesPointer ? (keys.length > 0 ? random.pick([0, 0, 0.2, 0.8]) : 0.9) : 0;
    this.sending = this.events.length > 0 ? random.pick([0.1, 0.5, 0.9]) : 0;
    this.next = undefined;
  }

  move(): Move {
    const { random, next } = this;
    this.next = undefined;
    if (next) return next;
    const told = this.storyMove();
    if (told) return told;
    if (random.chance(0.06)) this.restyle();
    const steps = random.int(1, this.pace);
    if (random.chance(0.015)) return { steps: random.int(1, LONGEST_WAIT), held: random.chance(0.5) ? NOTHING : this.held() };
    if (this.sending > 0 && random.chance(this.sending)) return { steps, held: this.held(), event: random.pick(this.events) };
    if (this.pointing > 0 && random.chance(this.pointing)) return this.pointerMove(steps);
    const { keys } = this.harness.controls;
    if (!this.taps || keys.length === 0) return { steps, held: this.held() };
    this.next = { steps, held: NOTHING };
    return { steps: 1, held: [random.pick(keys)] };
  }

  private held(): string[] {
    const held: string[] = [];
    for (const [id, chance] of this.leanings) if (this.random.chance(chance)) held.push(id);
    return held;
  }

  /** Mostly reads on and picks choices. Now and then it lets the world run under a line, as a slow reader does. */
  private storyMove(): Move | undefined {
    const { random } = this;
    const asking = this.harness.stories.running().filter(({ vars }) => vars.status === 'line' || vars.status === 'choice');
    if (asking.length === 0 || random.chance(0.05)) return undefined;
    const { object, vars } = random.pick(asking);
    if (vars.status === 'line') return { steps: 1, held: NOTHING, advance: object.name };
    return { steps: 1, held: NOTHING, choose: [object.name, random.int(vars.choices.length - 1)] };
  }

  /** A click, and less often a hover or a drag. */
  private pointerMove(steps: number): Move {
    const { random } = this;
    const { clicks } = this.harness.controls;
    const point = this.point();
    if (clicks.length === 0 || random.chance(0.08)) return { steps, held: this.held(), point };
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
