import { colour, finite, notNegative, onlyKeys, positive, text, whole } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import { checkMask, type Mask } from '../space/shapes.js';

/** One frame of a sheet that is not an even grid. */
export interface FrameDefinition {
  /** Its rectangle in the image. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** The image holds it a quarter turn clockwise, so that it is `height` across there, and `width` down. */
  readonly rotated?: boolean;
  /** In place of the sprite's, for frames that are spread over several images. */
  readonly image?: string;
  /** Where a trimmed frame sits within the sprite's `width` and `height`. */
  readonly offsetX?: number;
  readonly offsetY?: number;
  /** Milliseconds, in place of the sprite's `fps`. */
  readonly duration?: number;
}

/** An image or animation. */
export interface SpriteDefinition {
  readonly name: string;
  /** The image's URL. Only a view loads it. */
  readonly image: string;
  /** A colour that is clear wherever this image is used, for art without an alpha channel. */
  readonly colorKey?: number;
  /** The size of one frame, in pixels. */
  readonly width: number;
  readonly height: number;
  /** How many frames the image holds, in rows from its top left corner; or each frame's place. 1 by default. */
  readonly frames?: number | readonly FrameDefinition[];
  /** The cell of the image's grid that holds frame 0, for a sheet that several sprites share. */
  readonly firstFrame?: number;
  /** Frames a second: 10 by default. */
  readonly fps?: number;
  /** With `false` it stops on its last frame. */
  readonly loop?: boolean;
  /** The pixel that stands at the instance's `x` and `y`: the top left corner by default. */
  readonly origin?: readonly [x: number, y: number];
  /** Relative to the origin. The whole frame by default. */
  readonly mask?: Mask;
  /** The edges that `gfx.nineSlice` does not stretch: a third of the sprite by default. */
  readonly border?: number | readonly [left: number, top: number, right: number, bottom: number];
}

const FIELDS = [
  ...['name', 'image', 'colorKey', 'width', 'height', 'frames', 'firstFrame'],
  ...['fps', 'loop', 'origin', 'mask', 'border'],
];

/** Describes a sprite. List it in `createGame({ sprites })`. */
export function defineSprite(sprite: SpriteDefinition): SpriteDefinition {
  const owner = `sprite "${text(sprite.name, 'The name of a sprite')}"`;
  onlyKeys(sprite, FIELDS, `The ${owner}`);
  positive(sprite.width, `The width of ${owner}`);
  positive(sprite.height, `The height of ${owner}`);
  colour(sprite.colorKey ?? 0, `The colorKey of ${owner}`);
  notNegative(sprite.fps ?? 0, `The fps of ${owner}`);
  whole(sprite.firstFrame ?? 0, `The firstFrame of ${owner}`);
  for (const value of sprite.origin ?? []) finite(value, `The origin of ${owner}`);
  if (sprite.mask) checkMask(sprite.mask, owner);
  const { frames = 1 } = sprite;
  if (typeof frames === 'number') whole(frames, `The frames of ${owner}`, 1);
  else if (frames.length === 0) throw new TickstageError(`The ${owner} needs at least one frame.`);
  else for (const { duration = 1 } of frames) positive(duration, `A frame's duration in ${owner}`);
  return sprite;
}
