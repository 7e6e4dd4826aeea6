import { type Game, TickstageError } from '../../index.js';
import { equalData, spriteOf } from '../../utils/index.js';
import { tagValue } from '../tags.js';
import { type Direction, readDirection } from './directions.js';
import type { StageSettings } from './options.js';
import { EMPTY_STAGE, type Look, type Slot, type StageState, speakerOf } from './state.js';

/** A tag of a compiled story that has nothing variable in it. */
const FIXED_TAG = /"#","\^((?:[^"\\]|\\.)*)","\/#"/g;

/** Carries out the stage tags of one story. */
export class Director {
  private readonly fixedTags: ReadonlySet<string>;

  constructor(
    private readonly story: string,
    private readonly settings: StageSettings,
    compiled: unknown,
  ) {
    const tags = Array.from(JSON.stringify(compiled).matchAll(FIXED_TAG), ([, text]) => JSON.parse(`"${text}"`).trim());
    this.fixedTags = new Set(tags);
  }

  /** Throws for a wrong tag anywhere in the script, so that its author finds it before a player does. */
  check(game: Game): void {
    const directions = [...this.fixedTags].flatMap((tag) => readDirection(tag, this.story, this.settings, game) ?? []);
    const shown = directions.filter(({ verb }) => verb === 'show');
    const haveExpressions = new Set(shown.filter(({ sprite }) => sprite).map(({ name }) => name));
    // Whoever is given an expression somewhere may need no plain sprite.
    for (const direction of shown) if (!haveExpressions.has(direction.name)) this.show(EMPTY_STAGE, direction, game);
  }

  /** The stage at a line with these tags. The same object if they change nothing. */
  after(before: StageState, tags: readonly string[], game: Game): StageState {
    const directions = tags.flatMap((tag) => readDirection(tag, this.story, this.settings, game) ?? []);
    const directed = directions.reduce((stage, direction) => this.apply(stage, direction, game), before);
    const speaker = speakerOf(directed.characters, tags);
    const portrait = tagValue(tags, 'portrait');
    const sprite = this.settings.prefix + portrait;
    const isShown = directions.some((each) => each.name === speaker?.name && each.sprite);
    const wearsPortrait =
      speaker && !isShown && `${portrait}_`.startsWith(`${speaker.name}_`) && spriteOf(game, sprite);
    const { dissolve: seconds } = this.settings;
    const expressed = wearsPortrait ? this.show(directed, { name: speaker.name, sprite, seconds }, game) : directed;
    const stage = { ...expressed, speaker: speaker?.name ?? '' };
    return equalData(stage, before) ? before : stage;
  }

  private apply(stage: StageState, direction: Direction, game: Game): StageState {
    const { verb, name, sprite, seconds } = direction;
    if (verb === 'show') return this.show(stage, direction, game);
    const leaves = (slot: Slot): boolean => verb === 'scene' || (verb === 'hide' && [slot.name, 'all'].includes(name));
    const characters = stage.characters
      .filter((slot) => slot.look || game.stepCount < slot.since + slot.steps)
      .map((slot) => (leaves(slot) ? changed(slot, null, seconds, game) : slot));
    if (verb === 'hide') return { ...stage, characters };
    const look = sprite ? { sprite, x: 0.5, flipped: false } : null;
    return { ...stage, characters, background: changed(stage.background, look, seconds, game) };
  }

  private show(
    stage: StageState,
    { name, sprite, x, flipped, seconds }: Partial<Direction> & Pick<Direction, 'name' | 'seconds'>,
    game: Game,
  ): StageState {
    const old = stage.characters.find((slot) => slot.name === name);
    const { prefix, positions } = this.settings;
    const kept = old?.look ?? { sprite: prefix + name, x: positions.center, flipped: false };
    const look = { sprite: sprite ?? kept.sprite, x: x ?? kept.x, flipped: flipped ?? kept.flipped };
    if (!spriteOf(game, look.sprite)) {
      throw new TickstageError(
        `Story "${this.story}" shows "${name}", but the game has no sprite "${look.sprite}". Add it, or name an expression.`,
      );
    }
    const slot = changed(old ?? { ...EMPTY_STAGE.background, name }, look, seconds, game);
    const others = stage.characters.filter((each) => each !== old);
    // Whoever comes on stands in front.
    const characters = old?.look ? stage.characters.map((each) => (each === old ? slot : each)) : [...others, slot];
    return { ...stage, characters };
  }
}

function changed(slot: Slot, look: Look | null, seconds: number, { stepCount, stepsPerSecond }: Game): Slot {
  if (equalData(slot.look, look)) return slot;
  // A look that was set in this same step has never been seen.
  const before = slot.since === stepCount && slot.steps > 0 ? slot.before : slot.look;
  return { name: slot.name, look, before, since: stepCount, steps: Math.round(seconds * stepsPerSecond) };
}
