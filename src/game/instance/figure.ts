import { Entity } from '../../actors/entity.js';
import type { Kind } from '../../actors/kind.js';
import { colour, finite, oneOf } from '../../base/checks.js';
import type { Animated } from '../../draw/animation.js';
import type { Painter } from '../../draw/brush.js';
import { IN_FRONT, SORT_STEPS_PER_PIXEL } from '../../draw/draw-list.js';
import { BLENDS, type Blend } from '../../draw/gfx.js';
import type { Pen } from '../../draw/pen.js';
import type { Sprite } from '../../draw/sprite.js';
import { type Box, checkMask, type Mask, Shape } from '../../space/shapes.js';
import type { Body } from '../collisions/bodies.js';
import type { RoomLayer } from '../rooms/layer.js';
import type { World } from '../world.js';

/**
 * An instance's place and look. Whatever moves its mask is behind a setter, which refuses NaN where it arises and
 * tells the collision grid.
 */
export abstract class Figure extends Entity implements Animated, Painter {
  protected atX = 0;
  protected atY = 0;
  xPrevious = 0;
  yPrevious = 0;
  /** Null unless something looks for collisions with its object. */
  body: Body | null = null;
  shown: Sprite | null = null;
  imageIndex = 0;
  imageSpeed = 1;
  loops = true;
  finished = false;
  visible: boolean;
  alpha = 1;
  sortOffset: number;
  /** Null while it has its layer's. */
  ownDepth: number | null;
  private stretchX = 1;
  private stretchY = 1;
  private turn = 0;
  private tintColour = 0xffffff;
  private blendIndex = 0;
  private ownMask: Mask | null;

  constructor(
    readonly world: World,
    kind: Kind,
    id: number,
    public home: RoomLayer,
  ) {
    super(world.runtime, kind, id);
    const { sprite, mask, depth, sortOffset, visible } = kind.defaults;
    this.ownMask = mask ?? null;
    this.ownDepth = depth ?? null;
    this.sortOffset = sortOffset ?? 0;
    this.visible = visible ?? true;
    if (sprite) this.sprite = sprite;
  }

  activeChanged(): void {
    this.world.bodies.noteActive(this);
    this.world.picture.stale = true;
  }

  get x(): number {
    return this.atX;
  }

  set x(value: number) {
    this.atX = finite(value, 'x');
    this.body?.touch();
  }

  get y(): number {
    return this.atY;
  }

  set y(value: number) {
    this.atY = finite(value, 'y');
    this.body?.touch();
  }

  teleport(x: number, y: number): void {
    this.x = x;
    this.y = y;
    this.xPrevious = x;
    this.yPrevious = y;
  }

  get layer(): string {
    return this.home.name;
  }

  set layer(name: string) {
    this.home = this.home.room.layer(name);
    this.ownDepth = null;
  }

  get depth(): number {
    return this.ownDepth ?? this.home.depth;
  }

  set depth(value: number) {
    this.ownDepth = finite(value, 'depth');
  }

  get sprite(): string | null {
    return this.shown?.name ?? null;
  }

  set sprite(name: string | null) {
    if (name !== this.sprite) this.show(name === null ? null : this.world.assets.sprites.get(name));
  }

  play(name: string, options?: { loop?: boolean }): void {
    const sprite = this.world.assets.sprites.get(name);
    const loops = options?.loop ?? sprite.definition.loop ?? true;
    if (sprite !== this.shown || !loops || !this.loops) this.show(sprite);
    this.loops = loops;
  }

  get xScale(): number {
    return this.stretchX;
  }

  set xScale(value: number) {
    this.stretchX = finite(value, 'xScale');
    this.body?.touch();
  }

  get yScale(): number {
    return this.stretchY;
  }

  set yScale(value: number) {
    this.stretchY = finite(value, 'yScale');
    this.body?.touch();
  }

  get angle(): number {
    return this.turn;
  }

  set angle(value: number) {
    this.turn = finite(value, 'angle');
    this.body?.touch();
  }

  get tint(): number {
    return this.tintColour;
  }

  set tint(value: number) {
    this.tintColour = colour(value, 'tint');
  }

  get blend(): Blend {
    return BLENDS[this.blendIndex];
  }

  set blend(value: Blend) {
    this.blendIndex = BLENDS.indexOf(oneOf(value, BLENDS, 'blend'));
  }

  get mask(): Mask | null {
    return this.ownMask;
  }

  set mask(value: Mask | null) {
    this.ownMask = value && checkMask(value, `object "${this.kind.name}"`);
    this.body?.touch();
  }

  get bbox(): Box {
    const { atX, atY } = this;
    const { left, top, right, bottom } = this.shapeAt(atX, atY, new Shape()) ?? new Shape().set(atX, atY, atX, atY);
    return { left, top, right, bottom };
  }

  /** Fills `shape` with its mask as it would lie there. Null without a mask. */
  shapeAt<S extends Shape>(x: number, y: number, shape: S): S | null {
    const mask = this.ownMask ?? this.shown?.mask;
    return mask ? shape.place(mask, x, y, this.stretchX, this.stretchY, this.turn) : null;
  }

  get sortKey(): number {
    if (this.ownDepth !== null || !this.home.sortsByY) return IN_FRONT;
    return Math.floor((this.atY + this.sortOffset) * SORT_STEPS_PER_PIXEL);
  }

  get backX(): number {
    return this.xPrevious - this.atX;
  }

  get backY(): number {
    return this.yPrevious - this.atY;
  }

  drawSprite(pen: Pen): void {
    const { shown, stretchX, stretchY } = this;
    if (!shown || !pen.sees(this.atX, this.atY, shown.reach * Math.max(Math.abs(stretchX), Math.abs(stretchY)))) return;
    pen.tint = this.tintColour;
    pen.alpha = this.alpha;
    pen.blend = this.blendIndex;
    pen.put(shown.frameAt(this.imageIndex), this.atX, this.atY, stretchX, stretchY, this.turn, 0);
  }

  private show(sprite: Sprite | null): void {
    this.shown = sprite;
    this.imageIndex = 0;
    this.loops = sprite?.definition.loop ?? true;
    this.finished = false;
    this.body?.touch();
  }
}
