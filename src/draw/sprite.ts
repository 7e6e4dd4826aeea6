import { length } from '../base/maths.js';
import type { Mask } from '../space/shapes.js';
import type { Frame } from './frames.js';
import { defineSprite, type FrameDefinition, type SpriteDefinition } from './sprite-definition.js';

const DEFAULT_FPS = 10;

/** A sprite definition, worked out for one game. Its frames join that game's frame table. */
export class Sprite {
  readonly name: string;
  readonly firstFrame: number;
  readonly frameCount: number;
  /** For each frame, how much of it passes in a step. */
  readonly rates: Float64Array;
  /** Steps that one round takes; `Infinity` at 0 frames a second. */
  readonly steps: number;
  /** One frame with no pace of its own: as a loop it has no rounds. */
  readonly still: boolean;
  readonly mask: Mask;
  /** The farthest that a pixel is from the origin. */
  readonly reach: number;
  readonly originX: number;
  readonly originY: number;

  constructor(
    readonly definition: SpriteDefinition,
    table: Frame[],
    stepsPerSecond: number,
  ) {
    const { name, image, width, height, frames = 1, firstFrame = 0, fps = DEFAULT_FPS } = defineSprite(definition);
    const [originX, originY] = definition.origin ?? [0, 0];
    const inGrid = typeof frames === 'number';
    const listed: readonly FrameDefinition[] = inGrid ? Array(frames).fill({ x: 0, y: 0, width, height }) : frames;
    this.name = name;
    this.originX = originX;
    this.originY = originY;
    this.firstFrame = table.length;
    this.frameCount = listed.length;
    this.rates = Float64Array.from(listed, ({ duration }) => (duration ? 1000 / duration : fps) / stepsPerSecond);
    this.still = listed.length === 1 && !definition.fps && !listed[0].duration;
    this.steps = this.rates.reduce((sum, rate) => sum + 1 / rate, 0);
    this.mask = definition.mask ?? { x: 0 - originX, y: 0 - originY, width, height };
    this.reach = length(Math.max(originX, width - originX), Math.max(originY, height - originY));
    listed.forEach((frame, index) => {
      table.push({
        sprite: name,
        image: frame.image ?? image,
        colorKey: definition.colorKey,
        cell: inGrid ? { index: firstFrame + index, width, height } : null,
        x: frame.x,
        y: frame.y,
        width: frame.width,
        height: frame.height,
        rotated: frame.rotated,
        offsetX: (frame.offsetX ?? 0) - originX,
        offsetY: (frame.offsetY ?? 0) - originY,
      });
    });
  }

  /** The number in the frame table of any image index: they wrap around. */
  frameAt(imageIndex: number): number {
    if (imageIndex >= 0 && imageIndex < this.frameCount) return this.firstFrame + (imageIndex | 0);
    return this.firstFrame + (((Math.floor(imageIndex) % this.frameCount) + this.frameCount) % this.frameCount || 0);
  }
}
