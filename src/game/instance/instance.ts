import { Definition } from '../../actors/definition.js';
import type { Game } from '../../api/game.js';
import type { Input } from '../../api/input.js';
import type { Destination, Instance, PathOptions, Target, TweenOptions, TweenTargets } from '../../api/instance.js';
import type { ObjectDefinition } from '../../api/object.js';
import { finite, positive } from '../../base/checks.js';
import { direction, length } from '../../base/maths.js';
import type { TimeUnits } from '../../clock/duration.js';
import type { TimelineState } from '../../clock/timeline.js';
import * as Column from '../../core/columns.js';
import { FastPath } from '../../core/rows.js';
import { aim, directionOf, setComponents, setPolar, setSpeed, speedOf } from '../../core/velocity.js';
import type { Collider } from '../../features/collisions/index.js';
import { type Blocked, contactOf, firstWall, moveAndCollide } from '../../features/collisions/index.js';
import { type Journey, setJourney, startMove, startPath } from '../../features/motion/index.js';
import { cancelTween, startTween, type Tween } from '../../features/tweens/index.js';
import type { PathDefinition } from '../../space/path.js';
import { type Point, Shape } from '../../space/shapes.js';
import type { Member } from '../features.js';
import { Appearance } from './appearance.js';

/** The `me` of handlers. `Instance` in `api/` documents it. */
export class GameInstance extends Appearance implements Member, Record<keyof Instance & string, unknown> {
  journey: Journey | null = null;
  tweens: Tween[] | null = null;
  outside = false;
  placedAs: string | undefined = undefined;
  private ownTimeline: TimelineState | null = null;
  /** What the last snapshot made of it, for the next to use again. */
  lastCopy: object | null = null;
  private ownPlayer: number | undefined = undefined;
  private ownFriction = 0;
  private ownGravity = 0;
  private ownGravityDirection = 270;

  get game(): Game {
    return this.world.game;
  }

  get player(): number | undefined {
    return this.ownPlayer;
  }

  set player(value: number | undefined) {
    this.beforeFieldWrite();
    this.ownPlayer = this.world.checkPlayer(value);
  }

  get input(): Input {
    return this.world.inputs[this.ownPlayer ?? 0];
  }

  get timeline(): TimelineState | null {
    if (this.ownTimeline) this.expose();
    return this.ownTimeline;
  }

  set timeline(value: TimelineState | null) {
    this.beforeFieldWrite();
    this.ownTimeline = value;
  }

  get hSpeed(): number {
    return this.page.numbers[this.at + Column.hSpeed];
  }

  set hSpeed(value: number) {
    this.beforeWrite();
    setComponents(this, finite(value, 'hSpeed'), this.vSpeed);
    this.steered();
  }

  get vSpeed(): number {
    return this.page.numbers[this.at + Column.vSpeed];
  }

  set vSpeed(value: number) {
    this.beforeWrite();
    setComponents(this, this.hSpeed, finite(value, 'vSpeed'));
    this.steered();
  }

  get speed(): number {
    return speedOf(this);
  }

  set speed(value: number) {
    this.beforeWrite();
    setSpeed(this, finite(value, 'speed'));
    this.steered();
  }

  get direction(): number {
    return directionOf(this);
  }

  set direction(value: number) {
    this.beforeWrite();
    setPolar(this, speedOf(this), finite(value, 'direction'));
    this.steered();
  }

  get friction(): number {
    return this.ownFriction;
  }

  set friction(value: number) {
    this.beforeWrite();
    this.ownFriction = finite(value, 'friction');
    this.invalidate(FastPath.steadyMotion);
  }

  get gravity(): number {
    return this.ownGravity;
  }

  set gravity(value: number) {
    this.beforeWrite();
    this.ownGravity = finite(value, 'gravity');
    this.invalidate(FastPath.steadyMotion);
  }

  get gravityDirection(): number {
    return this.ownGravityDirection;
  }

  set gravityDirection(value: number) {
    this.beforeFieldWrite();
    this.ownGravityDirection = finite(value, 'gravityDirection');
  }

  moveTowards(x: number, y: number, speed: number): void {
    this.aim(x, y, finite(speed, 'speed'));
    this.steered();
  }

  moveTo(x: number, y: number, speed: number): void {
    this.aim(x, y, positive(speed, 'The speed of moveTo'));
    startMove(this, x, y, speed);
  }

  get destination(): Destination | null {
    const goal = this.journey;
    return goal && 'x' in goal && this.exists ? { x: goal.x, y: goal.y, blocked: Boolean(goal.blocked) } : null;
  }

  distanceTo(target: ObjectDefinition | Point | number, y?: number): number {
    const point = this.pointOf(target, y);
    return point ? length(point.x - this.x, point.y - this.y) : Infinity;
  }

  directionTo(target: ObjectDefinition | Point | number, y?: number): number {
    const point = this.pointOf(target, y);
    return point ? direction(point.x - this.x, point.y - this.y) : this.direction;
  }

  startPath(path: string | PathDefinition['points'], speed: number, options: PathOptions = {}): void {
    this.beforeWrite();
    startPath(this, this.world.assets, path, speed, options);
  }

  endPath(): void {
    this.beforeWrite();
    if (this.journey && 'name' in this.journey) setJourney(this, null);
  }

  tween(targets: TweenTargets, period: number, units: TimeUnits, options: TweenOptions = {}): void {
    this.beforeWrite();
    startTween(this, targets, period, units, options);
  }

  override cancel(id: string): void {
    super.cancel(id);
    cancelTween(this, String(id));
  }

  placeMeeting(x: number, y: number, target: Target): boolean {
    return this.world.queries.meeting(this, x, y, target).length > 0;
  }

  instancePlace(x: number, y: number, target: Target): Collider | undefined {
    return this.world.queries.place(this, x, y, target);
  }

  moveAndCollide(dx: number, dy: number, target: Target): Blocked {
    this.world.walls.settle();
    return moveAndCollide(
      this.world.queries,
      this,
      finite(dx, 'The dx of moveAndCollide'),
      finite(dy, 'The dy of moveAndCollide'),
      target,
    );
  }

  sweep(
    dx: number,
    dy: number,
    target: Target = this.kind.defaults.blockedBy ?? [],
    { oneWay = true } = {},
  ): object | undefined {
    finite(dx + dy, 'The move of sweep');
    const shape = this.shapeAt(this.x, this.y, new Shape());
    const hit = shape && firstWall(this.world.queries, this, shape, dx, dy, target, (wall) => oneWay || !wall.oneWay);
    return hit ? { ...contactOf(this, hit), fraction: hit.time } : undefined;
  }

  startTimeline(name: string, options: Partial<TimelineState> = {}): void {
    this.world.timelines.start(this, name, options);
  }

  stopTimeline(): void {
    this.timeline = null;
  }

  private aim(x: number, y: number, speed: number): void {
    this.beforeWrite();
    aim(this, finite(x, 'The x to move towards') - this.x, finite(y, 'The y to move towards') - this.y, speed);
  }

  /** Whoever sets the velocity takes over from `moveTo`. */
  private steered(): void {
    if (this.journey && 'x' in this.journey) setJourney(this, null);
  }

  private pointOf(target: ObjectDefinition | Point | number, y: number | undefined): Point | undefined {
    if (typeof target === 'number') return { x: target, y: finite(y as number, 'The y of a point') };
    return target instanceof Definition ? this.world.queries.nearest(this.x, this.y, target, this) : (target as Point);
  }
}
