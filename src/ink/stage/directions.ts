import { type Game, TickstageError } from '../../index.js';
import { spriteOf, suggest } from '../../utils/index.js';
import type { StageSettings } from './options.js';

/** One tag, such as `show: ada cross at left flipped over 1`. */
export interface Direction {
  readonly verb: 'scene' | 'background' | 'show' | 'hide';
  /** The character, or the background. Empty for `none`. */
  readonly name: string;
  /** Undefined where a character keeps its expression. */
  readonly sprite: string | undefined;
  readonly x: number | undefined;
  readonly flipped: boolean | undefined;
  readonly seconds: number;
}

const TAG = /^\s*(scene|background|show|hide)\s*[:：](.*)/is;
const NUMBER = /^-?(\d+\.?\d*|\.\d+)$/;

/** Undefined for a tag that is not the stage's. Throws for one that is wrong. */
export function readDirection(tag: string, story: string, settings: StageSettings, game: Game): Direction | undefined {
  const [, written, rest] = TAG.exec(tag) ?? [];
  if (!written) return undefined;
  const verb = written.toLowerCase() as Direction['verb'];
  const refuse = (problem: string): never => {
    throw new TickstageError(`The tag "# ${tag}" of story "${story}" ${problem}`);
  };
  const [first, ...words] = rest.trim().split(/\s+/);
  if (!first) refuse('needs a name.');
  /** Takes a keyword out of the words, with as many after it. */
  const take = (keyword: string, count: number): string[] | undefined =>
    words.includes(keyword) ? words.splice(words.indexOf(keyword), count + 1) : undefined;

  const over = take('over', 1);
  const seconds = over ? Number(over[1]) : settings.dissolve;
  if (over && !(NUMBER.test(over[1]) && seconds >= 0)) refuse('needs a number of seconds after "over".');
  const direction = { verb, name: first, sprite: undefined, x: undefined, flipped: undefined, seconds };
  const checked = (sprite: string): string =>
    spriteOf(game, sprite) ? sprite : refuse(`needs the sprite "${sprite}", which is not among createGame's sprites.`);
  if (verb !== 'show') {
    if (words.length > 0) refuse(`has "${words[0]}", but takes only a name and "over SECONDS".`);
    if (verb === 'hide') return direction;
    return first === 'none' ? { ...direction, name: '' } : { ...direction, sprite: checked(first) };
  }

  const at = take('at', 1);
  const [, place = ''] = at ?? [];
  const places = Object.keys(settings.positions);
  if (at && !places.includes(place) && !NUMBER.test(place))
    refuse(`must be "at" ${places.join(', ')} or a number from 0 to 1.${suggest(place, places)}`);
  const x = at && (places.includes(place) ? settings.positions[place] : Number(place));
  const flipped = take('flipped', 0) ? true : take('unflipped', 0) && false;
  const expression = words.join('_');
  const sprite =
    expression === ''
      ? undefined
      : checked(settings.prefix + (expression === 'plain' ? first : `${first}_${expression}`));
  return { ...direction, sprite, x, flipped };
}
