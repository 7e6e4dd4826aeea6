import { onlyKeys, whole } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import { Fit, FLOATS_PER_DRAW, IN_FRONT, MODES, SORT_STEPS_PER_PIXEL } from './draw-list.js';
import * as Extra from './extras.js';
import * as Field from './fields.js';
import type { DrawOptions, Gfx } from './gfx.js';
import type { GfxWriter } from './gfx-writer.js';

type Numbers = ArrayLike<number>;

/** Many copies of one sprite, as one array for each property. What is left out has its usual default. */
export interface SpriteBatch {
  /** How many of each array's items count. */
  readonly count: number;
  readonly x: Numbers;
  readonly y: Numbers;
  /** Heights: each is drawn that much higher, and still sorts by its y. */
  readonly z?: Numbers;
  /** How far each has moved on the screen in this step, so that it glides between steps. Leave them out in a pause. */
  readonly hSpeed?: Numbers;
  readonly vSpeed?: Numbers;
  readonly imageIndex?: Numbers;
  readonly xScale?: Numbers;
  /** `xScale` by default. */
  readonly yScale?: Numbers;
  readonly angle?: Numbers;
  readonly tint?: Numbers;
  readonly alpha?: Numbers;
}

const COLUMNS = [
  'x',
  'y',
  'z',
  'hSpeed',
  'vSpeed',
  'imageIndex',
  'xScale',
  'yScale',
  'angle',
  'tint',
  'alpha',
] as const;

function check(batch: SpriteBatch): void {
  onlyKeys(batch, ['count', ...COLUMNS], 'The batch of drawSprites');
  whole(batch.count, 'The count of drawSprites');
  for (const name of COLUMNS) {
    const column = batch[name];
    if (column === undefined ? name !== 'x' && name !== 'y' : column?.length >= batch.count) continue;
    throw new TickstageError(`The ${name} of drawSprites must be an array of at least ${batch.count} numbers.`);
  }
}

/**
 * Draws a whole batch in one loop, with no call and no garbage for each: for particles and the like. In a `layer` that
 * sorts by y, each sorts by its own y. One that is out of view, or has NaN for its place, size or alpha, is left out.
 */
export function drawSprites(
  gfx: Gfx,
  sprite: string,
  batch: SpriteBatch,
  options: DrawOptions & { tint?: number } = {},
): void {
  const own = gfx as GfxWriter;
  const shown = own.sprites.get(sprite);
  check(batch);
  const { writer } = own;
  own.prepare(options, options.tint ?? 0xffffff, 0, 0, 'sprite');
  const { count, x, y, z, hSpeed, vSpeed, imageIndex, xScale, yScale = xScale, angle, tint, alpha } = batch;
  const { list, extras, left, top, right, bottom, originX, originY, depth, sortKey, lift } = writer;
  const { backX: sharedBackX, backY: sharedBackY, tint: sharedTint, alpha: sharedAlpha } = writer;
  const sortsByY = options.layer !== undefined && sortKey !== IN_FRONT;
  // The renderer notes in a tilted draw's extras where it stands.
  const hasOwnExtras = extras[Extra.tilt] > 0;
  let blend = writer.blend + (writer.hasExtras ? MODES * list.addExtras(extras) : 0);
  while (list.depths.length < list.count + count) list.grow();
  const { data, depths, sortKeys } = list;
  const { reach, firstFrame } = shown;
  let index = list.count;
  for (let i = 0; i < count; i++) {
    const height = z ? lift + z[i] : lift;
    const atX = x[i];
    const atY = y[i] - height;
    const backX = hSpeed ? -hSpeed[i] : sharedBackX;
    const backY = vSpeed ? -vSpeed[i] : sharedBackY;
    const across = xScale ? xScale[i] : 1;
    const down = yScale ? yScale[i] : 1;
    const cover = alpha ? alpha[i] * sharedAlpha : sharedAlpha;
    const size = reach * (Math.abs(across) + Math.abs(down)) + Math.abs(backX) + Math.abs(backY);
    if (!(cover > 0 && atX + size >= left && atX - size <= right && atY + size >= top && atY - size <= bottom))
      continue;
    if (hasOwnExtras) {
      extras[Extra.height] = height;
      extras[Extra.ownerHeight] = height;
      blend = writer.blend + MODES * list.addExtras(extras);
    }
    depths[index] = depth;
    sortKeys[index] = sortsByY ? Math.floor(y[i] * SORT_STEPS_PER_PIXEL) : sortKey;
    const at = index++ * FLOATS_PER_DRAW;
    data[at + Field.x] = atX - originX;
    data[at + Field.y] = atY - originY;
    data[at + Field.backX] = backX;
    data[at + Field.backY] = backY;
    data[at + Field.xScale] = across;
    data[at + Field.yScale] = down;
    data[at + Field.angle] = angle ? angle[i] : 0;
    data[at + Field.frame] = imageIndex ? shown.frameAt(imageIndex[i]) : firstFrame;
    data[at + Field.tint] = tint ? tint[i] : sharedTint;
    data[at + Field.alpha] = Math.min(cover, 1);
    data[at + Field.blend] = blend;
    data[at + Field.detail] = Fit.alone;
  }
  list.count = index;
}
