import type { Catalog } from '../base/catalog.js';
import { colour, finite, oneOf, positive } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import { direction, length } from '../base/maths.js';
import { Fit } from './draw-list.js';
import type { DrawListWriter } from './draw-list-writer.js';
import { CIRCLE_FRAME, SOLID_FRAME, TEXT_FRAME } from './frames.js';
import { BLENDS, type DrawOptions, type Gfx, type ShapeOptions, type SpriteOptions, type TextOptions } from './gfx.js';
import { NineSlicer } from './nine-slice.js';
import type { Sprite } from './sprite.js';

const WHITE = 0xffffff;
const NO_OPTIONS = {};

function refuseNumbers(sum: number, call: string): void {
  if (typeof sum === 'number') finite(sum, `Every number given to gfx.${call}`);
  const order = call === 'text' ? ' The order is text, x, y.' : '';
  throw new TickstageError(`gfx.${call} got something else where a number belongs.${order}`);
}

/** Whoever is drawing. */
export interface DrawOwner {
  /** From here to where it was a step ago. */
  readonly backX: number;
  readonly backY: number;
  drawSprite(writer: DrawListWriter): void;
}

/** The `gfx` of draw handlers. */
export class GfxWriter implements Gfx {
  owner: DrawOwner | null = null;
  /** Outside cameras nothing is where its instance is, so nothing glides with it. */
  glides = false;
  private readonly nineSlicer: NineSlicer;

  constructor(
    private readonly writer: DrawListWriter,
    private readonly sprites: Catalog<Sprite>,
  ) {
    this.nineSlicer = new NineSlicer(writer);
  }

  self(): void {
    this.prepare(NO_OPTIONS, WHITE, 0, 'self').drawSprite(this.writer);
  }

  sprite(name: string, x: number, y: number, options: SpriteOptions = NO_OPTIONS): void {
    const { imageIndex = 0, xScale = 1, yScale = 1, angle = 0, tint = WHITE } = options;
    const sprite = this.sprites.get(name);
    this.prepare(options, tint, x + y + xScale + yScale + angle + imageIndex, 'sprite');
    if (!this.writer.sees(x, y, sprite.reach * Math.max(Math.abs(xScale), Math.abs(yScale)))) return;
    this.writer.put(sprite.frameAt(imageIndex), x, y, xScale, yScale, angle, 0);
  }

  rect(x: number, y: number, width: number, height: number, options: ShapeOptions = NO_OPTIONS): void {
    const { color = WHITE, outline = 0 } = options;
    this.prepare(options, color, x + y + width + height + outline, 'rect');
    const [left, top] = [Math.min(x, x + width), Math.min(y, y + height)];
    const [across, down] = [Math.abs(width), Math.abs(height)];
    if (outline <= 0 || outline * 2 >= Math.min(across, down)) {
      this.fill(left, top, across, down);
      return;
    }
    this.fill(left, top, across, outline);
    this.fill(left, top + down - outline, across, outline);
    this.fill(left, top + outline, outline, down - 2 * outline);
    this.fill(left + across - outline, top + outline, outline, down - 2 * outline);
  }

  circle(x: number, y: number, radius: number, options: ShapeOptions & { yScale?: number } = NO_OPTIONS): void {
    const { color = WHITE, outline = 0, yScale = 1 } = options;
    this.prepare(options, color, x + y + radius + outline + yScale, 'circle');
    if (radius <= 0 || !this.writer.sees(x, y, radius * Math.max(1, Math.abs(yScale)))) return;
    this.writer.put(
      CIRCLE_FRAME,
      x,
      y,
      radius,
      radius * yScale,
      0,
      outline > 0 ? Math.max(0, 1 - outline / radius) : 0,
    );
  }

  line(x1: number, y1: number, x2: number, y2: number, options: Parameters<Gfx['line']>[4] = NO_OPTIONS): void {
    const { color = WHITE, width = 1 } = options;
    this.prepare(options, color, x1 + y1 + x2 + y2 + width, 'line');
    const [dx, dy] = [x2 - x1, y2 - y1];
    const span = length(dx, dy);
    if (span === 0 || !this.writer.sees(x1 + dx / 2, y1 + dy / 2, span / 2 + width)) return;
    const aside = width / 2 / span;
    this.writer.put(SOLID_FRAME, x1 + dy * aside, y1 - dx * aside, span, width, direction(dx, dy), 0);
  }

  text(text: string, x: number, y: number, options: TextOptions = NO_OPTIONS): void {
    const { angle = 0, scale = 1, size = 16, color = WHITE, alpha, blend, fixed, font, ...rest } = options;
    this.prepare({ alpha, blend, fixed }, WHITE, x + y + angle + scale, 'text');
    const shown = String(text);
    if (font && typeof font === 'object') {
      font.draw(this, shown, x, y, options);
      return;
    }
    // No letter is wider than four times its size, and no line taller.
    const reach = positive(size, 'The size of text') * 4 * (shown.length + 1) * Math.abs(scale);
    if (shown === '' || !this.writer.sees(x, y, reach)) return;
    const style = { ...rest, font, size, color: colour(color, 'The color of text') };
    this.writer.put(TEXT_FRAME, x, y, scale, scale, angle, this.writer.list.texts.push({ text: shown, style }) - 1);
  }

  nineSlice(
    name: string,
    x: number,
    y: number,
    width: number,
    height: number,
    options: SpriteOptions = NO_OPTIONS,
  ): void {
    const { imageIndex = 0, tint = WHITE } = options;
    const sprite = this.sprites.get(name);
    this.prepare(options, tint, x + y + width + height + imageIndex, 'nineSlice');
    if (width <= 0 || height <= 0 || !this.writer.sees(x + width / 2, y + height / 2, Math.max(width, height) / 2))
      return;
    this.nineSlicer.draw(sprite, sprite.frameAt(imageIndex), x, y, width, height);
  }

  private fill(left: number, top: number, width: number, height: number): void {
    if (!this.writer.sees(left + width / 2, top + height / 2, Math.max(width, height) / 2)) return;
    this.writer.put(SOLID_FRAME, left, top, width, height, 0, Fit.joined);
  }

  /** Readies the writer for one call. `sum` is of all that call's numbers: it is finite if they all are. */
  private prepare({ alpha = 1, blend, fixed }: DrawOptions, tint: number, sum: number, call: string): DrawOwner {
    const { writer, owner } = this;
    if (!owner) throw new TickstageError(`gfx.${call} works only inside a draw handler. Do not keep gfx for later.`);
    if (!Number.isFinite(sum + alpha)) refuseNumbers(sum + alpha, call);
    const glides = this.glides && !fixed;
    writer.backX = glides ? owner.backX : 0;
    writer.backY = glides ? owner.backY : 0;
    writer.tint = colour(tint, 'A color or tint');
    writer.alpha = alpha;
    writer.blend = blend === undefined ? 0 : BLENDS.indexOf(oneOf(blend, BLENDS, 'A blend mode'));
    return owner;
  }
}
