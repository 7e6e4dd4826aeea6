import type { Catalog } from '../base/catalog.js';
import { colour, finite, oneOf, positive } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import { clamp, direction, length } from '../base/maths.js';
import { type DrawLayer, Fit, IN_FRONT, SORT_STEPS_PER_PIXEL, Tilt } from './draw-list.js';
import type { DrawListWriter } from './draw-list-writer.js';
import * as Extra from './extras.js';
import { CIRCLE_FRAME, SOLID_FRAME, TEXT_FRAME } from './frames.js';
import {
  BLENDS,
  type DrawOptions,
  type Gfx,
  type LookOptions,
  type ShapeOptions,
  type SpriteOptions,
  type TextOptions,
} from './gfx.js';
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
  readonly depth: number;
  readonly sortKey: number;
  readonly y: number;
  readonly z: number;
  readonly backZ: number;
  /** None while it has a depth of its own. */
  readonly drawLayer?: DrawLayer;
  readonly shown?: Sprite | null;
  /** It is neither lifted nor flashing, and its layer neither tilts nor lights. */
  readonly isPlain?: boolean;
  /** While it flashes. */
  readonly flashColour?: number;
  drawSprite(writer: DrawListWriter): void;
}

/** The world that is being drawn. */
export interface DrawScene {
  layer(name: string): DrawLayer;
}

/** The `gfx` of draw handlers. */
export class GfxWriter implements Gfx {
  /** Outside cameras nothing is where its instance is, so nothing glides with it. */
  glides = false;
  /** In the `draw` event, where an instance is in its layer, and flashes. */
  inLayers = false;
  private readonly nineSlicer: NineSlicer;
  private current: DrawOwner | null = null;
  /** The writer is at the owner's place, and the owner needs no extras. So most calls have nothing more to work out. */
  private isPlaced = false;

  constructor(
    readonly writer: DrawListWriter,
    readonly sprites: Catalog<Sprite>,
    readonly scene: DrawScene,
  ) {
    this.nineSlicer = new NineSlicer(writer);
  }

  set owner(owner: DrawOwner | null) {
    this.current = owner;
    this.isPlaced = false;
  }

  self(options: LookOptions = NO_OPTIONS): void {
    const { current, writer } = this;
    const y = options.layer === undefined ? 0 : (current?.y ?? 0);
    this.prepare(options, WHITE, y, 0, 'self', current?.shown).drawSprite(writer);
  }

  sprite(name: string, x: number, y: number, options: SpriteOptions = NO_OPTIONS): void {
    const { imageIndex = 0, xScale = 1, yScale = 1, angle = 0, tint = WHITE } = options;
    const sprite = this.sprites.get(name);
    this.prepare(options, tint, y, x + xScale + yScale + angle + imageIndex, 'sprite', sprite);
    if (!this.writer.sees(x, y, sprite.reach * Math.max(Math.abs(xScale), Math.abs(yScale)))) return;
    this.writer.put(sprite.frameAt(imageIndex), x, y, xScale, yScale, angle, 0);
  }

  rect(x: number, y: number, width: number, height: number, options: ShapeOptions = NO_OPTIONS): void {
    const { color = WHITE, outline = 0 } = options;
    this.prepare(options, color, y, x + width + height + outline, 'rect');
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
    this.prepare(options, color, y, x + radius + outline + yScale, 'circle');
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
    this.prepare(options, color, y1, x1 + x2 + y2 + width, 'line');
    const [dx, dy] = [x2 - x1, y2 - y1];
    const span = length(dx, dy);
    if (span === 0 || !this.writer.sees(x1 + dx / 2, y1 + dy / 2, span / 2 + width)) return;
    const aside = width / 2 / span;
    this.writer.put(SOLID_FRAME, x1 + dy * aside, y1 - dx * aside, span, width, direction(dx, dy), 0);
  }

  text(text: string, x: number, y: number, options: TextOptions = NO_OPTIONS): void {
    const { angle = 0, scale = 1, size = 16, color = WHITE, font } = options;
    this.prepare(options, WHITE, y, x + angle + scale, 'text');
    const shown = String(text);
    if (font && typeof font === 'object') {
      font.draw(this, shown, x, y, options);
      return;
    }
    // No letter is wider than four times its size, and no line taller.
    const reach = positive(size, 'The size of text') * 4 * (shown.length + 1) * Math.abs(scale);
    if (shown === '' || !this.writer.sees(x, y, reach)) return;
    // What is left is the style, by which painted text is cached.
    const { alpha, blend, fixed, fill, fillAmount, material, layer, z, flat, angle: _, scale: __, ...rest } = options;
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
    this.prepare(options, tint, y, x + width + height + imageIndex, 'nineSlice', sprite);
    if (width <= 0 || height <= 0 || !this.writer.sees(x + width / 2, y + height / 2, Math.max(width, height) / 2))
      return;
    this.nineSlicer.draw(sprite, sprite.frameAt(imageIndex), x, y, width, height);
  }

  private fill(left: number, top: number, width: number, height: number): void {
    if (!this.writer.sees(left + width / 2, top + height / 2, Math.max(width, height) / 2)) return;
    this.writer.put(SOLID_FRAME, left, top, width, height, 0, Fit.joined);
  }

  /** Readies the writer for one call. `sum` is of that call's other numbers: it is finite if they all are. */
  prepare(options: DrawOptions, tint: number, y: number, sum: number, call: string, sprite?: Sprite | null): DrawOwner {
    const { writer, current: owner } = this;
    if (!owner) throw new TickstageError(`gfx.${call} works only inside a draw handler. Do not keep gfx for later.`);
    const { alpha = 1, blend, fixed } = options;
    if (!Number.isFinite(sum + y + alpha)) refuseNumbers(sum + y + alpha, call);
    const glides = this.glides && !fixed;
    writer.backX = glides ? owner.backX : 0;
    writer.backY = glides ? owner.backY : 0;
    writer.tint = colour(tint, 'A color or tint');
    writer.alpha = alpha;
    writer.blend = blend === undefined ? 0 : BLENDS.indexOf(oneOf(blend, BLENDS, 'A blend mode'));
    const hasLook = (options.fill ?? options.material ?? options.layer ?? options.z) !== undefined;
    if (hasLook || !(this.isPlaced || owner.isPlain)) this.applyLook(owner, options, y, call, sprite);
    else if (!this.isPlaced || writer.hasExtras) {
      writer.place(owner.depth, owner.sortKey);
      this.isPlaced = true;
    }
    return owner;
  }

  private applyLook(owner: DrawOwner, options: DrawOptions, y: number, call: string, sprite?: Sprite | null): void {
    const { writer } = this;
    const isSelf = call === 'self';
    const { fillAmount = 1, material, layer, z = isSelf ? owner.z : 0 } = options;
    if (!Number.isFinite(z + fillAmount)) refuseNumbers(z + fillAmount, call);
    this.isPlaced = false;
    if (layer === undefined) writer.place(owner.depth, owner.sortKey, this.inLayers ? owner.drawLayer : undefined);
    else {
      const into = this.scene.layer(layer);
      writer.place(into.depth, into.sortsByY ? Math.floor(y * SORT_STEPS_PER_PIXEL) : IN_FRONT, into);
    }
    // What is at its instance's height rises and falls with it.
    const backZ = this.glides && !options.fixed && z === owner.z && (isSelf || z !== 0) ? owner.backZ : 0;
    writer.backY -= backZ;
    writer.lift = z;
    const { extras } = writer;
    if (extras[Extra.tilt]) {
      extras[Extra.tilt] = options.flat ? Tilt.flat : Tilt.upright;
      extras[Extra.height] = z;
      extras[Extra.backHeight] = backZ;
      extras[Extra.ownerHeight] = owner.z;
    }
    // Its shadow and its health bar do not flash, unless such draws are all that it has.
    const isBody = this.inLayers && layer === undefined && (!owner.shown || sprite === owner.shown);
    const flash = isBody ? owner.flashColour : undefined;
    const fill = flash ?? options.fill;
    if (fill !== undefined) {
      writer.setExtra(Extra.fill, colour(fill, 'A fill'));
      extras[Extra.fillAmount] = flash === undefined ? clamp(fillAmount, 0, 1) : 1;
    }
    if (material?.applyTo) material.applyTo(this);
    else if (material) throw new TickstageError(`The material of gfx.${call} must be the result of defineMaterial.`);
  }
}
