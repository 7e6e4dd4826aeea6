import type { CompiledObject } from '../../actors/compiled-object.js';
import { colour, finite, notNegative, numeric, oneOf } from '../../base/checks.js';
import * as Column from '../../core/columns.js';
import { ALL_OF_LOOK, FastPath } from '../../core/rows.js';
import { Transform } from '../../core/transform.js';
import { endOf, turnRound } from '../../draw/animation.js';
import { IN_FRONT, SORT_STEPS_PER_PIXEL } from '../../draw/draw-list.js';
import type { DrawListWriter } from '../../draw/draw-list-writer.js';
import { BLENDS, type Blend } from '../../draw/gfx.js';
import type { Sprite } from '../../draw/sprite.js';
import type { Animating } from '../../features/animation/index.js';
import type { Collider } from '../../features/collisions/index.js';
import type { Drawable } from '../../features/drawing/index.js';
import { drawRow, sortKeyByY } from '../../features/drawing/index.js';
import type { RoomLayer } from '../../features/rooms/index.js';
import { type Box, checkMask, type Mask, Shape } from '../../space/shapes.js';
import type { Features } from '../features.js';

/** What few instances have. Only `z` is saved. */
export interface Accents {
  z: number;
  /** `z` before it was first set in step `zStep`. */
  zBefore: number;
  zStep: number;
  flashColour: number;
  /** The first step that shows no flash. */
  flashEnd: number;
}

/** An instance's look and mask. */
export abstract class Appearance extends Transform implements Animating, Collider, Drawable {
  abstract placedAs: string | undefined;
  shown: Sprite | null = null;
  loops = true;
  justEnded = false;
  /** Null while it has its layer's. */
  ownDepth: number | null;
  accents: Accents | null = null;
  private seen: boolean;
  private hasFinished = false;
  private ownMask: Mask | null;

  constructor(
    readonly world: Features,
    kind: CompiledObject,
    id: number,
    public home: RoomLayer,
  ) {
    super(world, kind, id);
    const { sprite, mask, depth, sortOffset, visible } = kind.defaults;
    this.ownMask = mask ?? null;
    this.ownDepth = depth ?? null;
    this.seen = Boolean(visible ?? true);
    this.sortOffset = sortOffset ?? 0;
    this.imageSpeed = 1;
    this.xScale = 1;
    this.yScale = 1;
    this.alpha = 1;
    this.tint = 0xffffff;
    if (sprite) this.sprite = sprite;
    if (world.walls.watches(kind)) this.watcher = world.walls;
  }

  statusChanged(): void {
    this.invalidate(ALL_OF_LOOK | FastPath.steadyMotion | FastPath.inactive | FastPath.gone);
    this.world.bodies.noteActive(this);
    this.world.drawListStale = true;
  }

  get visible(): boolean {
    return this.seen;
  }

  set visible(value: boolean) {
    this.beforeWrite();
    if (Boolean(value) === this.seen) return;
    this.seen = !this.seen;
    this.invalidate(ALL_OF_LOOK);
  }

  get finished(): boolean {
    return this.hasFinished;
  }

  set finished(value: boolean) {
    if (value !== this.hasFinished) this.invalidate(ALL_OF_LOOK);
    this.hasFinished = value;
  }

  get layer(): string {
    return this.home.name;
  }

  set layer(name: string) {
    this.beforeWrite();
    this.home = this.home.room.layer(name);
    this.ownDepth = null;
    this.invalidate(ALL_OF_LOOK);
  }

  get depth(): number {
    return this.ownDepth ?? this.home.depth;
  }

  set depth(value: number) {
    this.beforeWrite();
    this.ownDepth = finite(value, 'depth');
    this.invalidate(ALL_OF_LOOK);
  }

  get sprite(): string | null {
    return this.shown?.name ?? null;
  }

  set sprite(name: string | null) {
    this.beforeWrite();
    if (name !== this.sprite) this.show(name === null ? null : this.world.assets.sprites.get(name));
  }

  play(name: string, options?: { loop?: boolean }): void {
    this.beforeWrite();
    const sprite = this.world.assets.sprites.get(name);
    const loops = options?.loop ?? sprite.definition.loop ?? true;
    if (sprite !== this.shown || !loops || !this.loops) this.show(sprite, loops);
  }

  get imageIndex(): number {
    return this.page.numbers[this.at + Column.imageIndex];
  }

  set imageIndex(value: number) {
    this.beforeWrite();
    this.page.numbers[this.at + Column.imageIndex] = finite(value, 'imageIndex');
  }

  get imageSpeed(): number {
    return this.page.numbers[this.at + Column.imageSpeed];
  }

  set imageSpeed(value: number) {
    this.beforeWrite();
    const before = this.imageSpeed;
    this.page.numbers[this.at + Column.imageSpeed] = finite(value, 'imageSpeed');
    if (this.loops || !this.shown || Math.sign(value) === Math.sign(before)) return;
    turnRound(this, this.shown, before);
    this.invalidate(ALL_OF_LOOK);
  }

  get alpha(): number {
    return this.page.looks[this.at + Column.alpha];
  }

  set alpha(value: number) {
    this.beforeWrite();
    this.page.looks[this.at + Column.alpha] = numeric(value, 'alpha');
  }

  get sortOffset(): number {
    return this.page.looks[this.at + Column.sortOffset];
  }

  set sortOffset(value: number) {
    this.beforeWrite();
    this.page.looks[this.at + Column.sortOffset] = numeric(value, 'sortOffset');
  }

  get xScale(): number {
    return this.page.looks[this.at + Column.xScale];
  }

  set xScale(value: number) {
    const changes = value !== this.xScale;
    if (changes) this.watcher?.note(this);
    this.beforeWrite();
    this.page.looks[this.at + Column.xScale] = finite(value, 'xScale');
    if (changes) this.reshaped();
  }

  get yScale(): number {
    return this.page.looks[this.at + Column.yScale];
  }

  set yScale(value: number) {
    const changes = value !== this.yScale;
    if (changes) this.watcher?.note(this);
    this.beforeWrite();
    this.page.looks[this.at + Column.yScale] = finite(value, 'yScale');
    if (changes) this.reshaped();
  }

  get angle(): number {
    return this.page.looks[this.at + Column.angle];
  }

  set angle(value: number) {
    const changes = value !== this.angle;
    if (changes) this.watcher?.note(this);
    this.beforeWrite();
    this.page.looks[this.at + Column.angle] = finite(value, 'angle');
    if (changes) this.reshaped();
  }

  get tint(): number {
    return this.page.looks[this.at + Column.tint];
  }

  set tint(value: number) {
    this.beforeWrite();
    this.page.looks[this.at + Column.tint] = colour(value, 'tint');
  }

  get blend(): Blend {
    return BLENDS[this.page.looks[this.at + Column.blend]];
  }

  set blend(value: Blend) {
    this.beforeWrite();
    this.page.looks[this.at + Column.blend] = BLENDS.indexOf(oneOf(value, BLENDS, 'blend'));
  }

  get z(): number {
    return this.accents?.z ?? 0;
  }

  set z(value: number) {
    this.beforeWrite();
    if (finite(value, 'z') === this.z) return;
    const accents = this.accent();
    const { stepCount } = this.world.clock;
    if (accents.zStep !== stepCount) accents.zBefore = accents.z;
    accents.zStep = stepCount;
    accents.z = value + 0;
  }

  get backZ(): number {
    const { accents } = this;
    return accents?.zStep === this.world.clock.stepCount ? accents.zBefore - accents.z : 0;
  }

  override setPrevious(x: number, y: number): void {
    super.setPrevious(x, y);
    if (this.accents) this.accents.zBefore = this.accents.z;
  }

  flash(color = 0xffffff, steps = 6): void {
    const flashEnd = this.world.clock.stepCount + notNegative(steps, 'The steps of a flash');
    const flashColour = colour(color, 'The color of a flash');
    Object.assign(this.accent(), { flashColour, flashEnd });
  }

  get flashColour(): number | undefined {
    const { accents } = this;
    return accents && accents.flashEnd > this.world.clock.stepCount ? accents.flashColour : undefined;
  }

  holdFlash(): void {
    if (this.accents && !this.updatesThisStep) this.accents.flashEnd++;
  }

  get drawLayer(): RoomLayer | undefined {
    return this.ownDepth === null && !this.kind.defaults.screenSpace ? this.home : undefined;
  }

  get isPlain(): boolean {
    return !this.accents && !this.kind.defaults.screenSpace && !this.drawLayer?.tilts && !this.drawLayer?.lightNumber;
  }

  get mask(): Mask | null {
    return this.ownMask;
  }

  set mask(value: Mask | null) {
    this.watcher?.note(this);
    this.beforeFieldWrite();
    this.ownMask = value ? checkMask(value, `object "${this.kind.name}"`) : null;
    this.reshaped();
  }

  get bbox(): Box {
    const { x, y } = this;
    const { left, top, right, bottom } = this.shapeAt(x, y, new Shape()) ?? new Shape().set(x, y, x, y);
    return { left, top, right, bottom };
  }

  get currentMask(): Mask | null {
    return this.ownMask ?? this.shown?.mask ?? null;
  }

  shapeAt<S extends Shape>(x: number, y: number, shape: S): S | null {
    const mask = this.currentMask;
    return mask ? shape.place(mask, x, y, this.xScale, this.yScale, this.angle) : null;
  }

  get sortsByY(): boolean {
    return this.ownDepth === null && this.home.sortsByY;
  }

  get sortShift(): number | undefined {
    const { sortShifts } = this.home;
    return sortShifts.size > 0 && this.ownDepth === null ? sortShifts.get(this.placedAs) : undefined;
  }

  get sortKey(): number {
    const { sortsByY, sortShift = sortsByY ? 0 : IN_FRONT } = this;
    return (sortsByY ? sortKeyByY(this.page, this.at) : 0) + Math.floor(sortShift * SORT_STEPS_PER_PIXEL);
  }

  drawSprite(writer: DrawListWriter): void {
    if (this.shown) drawRow(writer, this.shown, this.page, this.at);
    if (!this.accents || this.z !== 0 || this.backZ !== 0 || this.flashColour !== undefined) return;
    // Back to the fast path.
    this.accents = null;
    this.invalidate(ALL_OF_LOOK);
  }

  private accent(): Accents {
    this.world.drawListStale = true;
    if (!this.accents) this.invalidate(ALL_OF_LOOK);
    this.accents ??= { z: 0, zBefore: 0, zStep: -1, flashColour: 0, flashEnd: 0 };
    return this.accents;
  }

  private show(sprite: Sprite | null, loops = sprite?.definition.loop ?? true): void {
    if (!this.ownMask) this.watcher?.note(this);
    this.shown = sprite;
    this.imageIndex = sprite && !loops && this.imageSpeed < 0 ? endOf(sprite) : 0;
    this.loops = loops;
    this.justEnded = false;
    this.finished = false;
    this.invalidate(ALL_OF_LOOK);
    this.reshaped();
  }
}
