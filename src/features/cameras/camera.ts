import { Definition } from '../../actors/definition.js';
import type { Camera, CameraDefinition, CameraTweenTargets, FollowOptions, Viewport } from '../../api/camera.js';
import type { AnyInstance, TweenOptions } from '../../api/instance.js';
import type { ObjectDefinition } from '../../api/object.js';
import { finite, notNegative, positive } from '../../base/checks.js';
import { clamp, cos, sin } from '../../base/maths.js';
import type { TimeUnits } from '../../clock/duration.js';
import type { Core } from '../../core/core.js';
import type { Transform } from '../../core/transform.js';
import type { DrawView } from '../../draw/draw-list.js';
import type { Box, Point } from '../../space/shapes.js';
import type { Rooms } from '../rooms/index.js';
import { addTween, applyTweens, dropTweens, isOver, type Tween } from '../tweens/index.js';
import { checkFollowing, checkViewport, type Following } from './camera-settings.js';

/** A camera that moves this nearly as its target does is taken to move with it. */
const LOCKED_PIXELS = 0.05;
/** Each step of a shake turns by the golden angle, so that it never falls into a pattern. */
const SHAKE_TURN_DEGREES = 137.5;

const CAMERA_TWEENABLE = ['x', 'y', 'zoom', 'angle'];

export class RoomCamera implements Camera {
  following: Following | null = null;
  tweens: Tween[] | null = null;
  player: number | undefined = undefined;
  /** Its viewport is its share of the screen, which depends on who is shown. */
  splits = false;
  private port: Viewport = { x: 0, y: 0, width: 1, height: 1 };
  private readonly now = { x: 0, y: 0, zoom: 1, angle: 0 };
  // The rest is only seen, never saved.
  private before = { ...this.now };
  private lastSeen: Point | null = null;
  shaking = { pixels: 0, steps: 1, until: 0 };

  constructor(
    private readonly core: Core,
    private readonly rooms: Rooms,
  ) {}

  get x(): number {
    return this.now.x;
  }

  set x(value: number) {
    this.pose('x', finite(value, "A camera's x"));
  }

  get y(): number {
    return this.now.y;
  }

  set y(value: number) {
    this.pose('y', finite(value, "A camera's y"));
  }

  get zoom(): number {
    return this.now.zoom;
  }

  set zoom(value: number) {
    this.pose('zoom', positive(value, "A camera's zoom"));
  }

  get angle(): number {
    return this.now.angle;
  }

  set angle(value: number) {
    this.pose('angle', finite(value, "A camera's angle"));
  }

  get viewport(): Viewport {
    return this.port;
  }

  set viewport(value: Viewport) {
    this.port = checkViewport(this.core, value);
    this.splits = false;
    this.core.drawListStale = true;
  }

  get bounds(): Box {
    const { x, y, zoom, angle } = this.now;
    const { width, height } = this.viewport;
    const [c, s] = [Math.abs(cos(angle)), Math.abs(sin(angle))];
    const [reachX, reachY] = [(width * c + height * s) / 2 / zoom, (width * s + height * c) / 2 / zoom];
    return { left: x - reachX, top: y - reachY, right: x + reachX, bottom: y + reachY };
  }

  follow(target: AnyInstance | ObjectDefinition | null, options: FollowOptions = {}): void {
    this.following = checkFollowing(this.core, target, options);
  }

  teleport(x: number, y: number): void {
    finite(y, "A camera's y");
    this.x = x;
    this.y = y;
    this.remember();
  }

  tween(targets: CameraTweenTargets, period: number, units: TimeUnits, options: TweenOptions = {}): void {
    const { clock } = this.core;
    if (targets.zoom !== undefined) positive(targets.zoom, "A camera's zoom");
    this.tell(addTween(this, clock, CAMERA_TWEENABLE, targets, clock.microticks(period, units), options), false);
  }

  cancel(id?: string): void {
    this.tell(
      dropTweens(this, (tween) => id === undefined || tween.id === String(id)),
      false,
    );
  }

  /** Its part of a step. While a tween moves it, it does not follow. */
  update(): void {
    const pans = this.tweens?.some(({ changes }) => changes.some(({ key }) => key === 'x' || key === 'y'));
    if (!this.core.clock.halted) applyTweens(this);
    if (!pans) this.move(false);
    if (this.tweens) this.tell(dropTweens(this, isOver), true);
  }

  shake(pixels: number, steps: number): void {
    const { stepCount } = this.core.clock;
    if (notNegative(pixels, 'The pixels of a shake') < this.shakeSize(stepCount)) return;
    this.shaking = { pixels, steps: positive(steps, 'The steps of a shake'), until: stepCount + steps };
  }

  screenToWorld(screenX: number, screenY: number): Point {
    const { x, y, zoom, angle } = this.now;
    const across = (screenX - this.viewport.x - this.viewport.width / 2) / zoom;
    const down = (screenY - this.viewport.y - this.viewport.height / 2) / zoom;
    const [c, s] = [cos(angle), sin(angle)];
    return { x: x + across * c + down * s, y: y - across * s + down * c };
  }

  worldToScreen(worldX: number, worldY: number): Point {
    const { x, y, zoom, angle } = this.now;
    const [dx, dy, c, s] = [worldX - x, worldY - y, cos(angle), sin(angle)];
    return {
      x: this.viewport.x + this.viewport.width / 2 + (dx * c - dy * s) * zoom,
      y: this.viewport.y + this.viewport.height / 2 + (dx * s + dy * c) * zoom,
    };
  }

  reset({ player, viewport, x, y, zoom = 1, angle = 0, follow, ...options }: CameraDefinition): void {
    this.viewport = checkViewport(this.core, viewport ?? {});
    this.player = this.core.checkPlayer(player);
    this.tweens = null;
    this.zoom = zoom;
    this.angle = angle;
    this.teleport(x ?? this.viewport.width / 2 / zoom, y ?? this.viewport.height / 2 / zoom);
    this.follow(follow ? this.core.runtime.kinds.definition(follow) : null, options);
    this.shaking = { pixels: 0, steps: 1, until: 0 };
  }

  /** Notes where it is as a step begins. */
  remember(): void {
    this.before = { ...this.now };
  }

  /** With `atOnce` it ignores its lerp and dead zone, as on entering a room. */
  move(atOnce: boolean): void {
    const { following, now, lastSeen } = this;
    const target = this.target();
    this.lastSeen = target ? { x: target.x, y: target.y } : null;
    if (!following || !target || (this.core.clock.halted && !target.updatesThisStep && !atOnce)) return;
    const { width, height } = this.rooms.current;
    const { right, bottom } = this.bounds;
    const wantedAlong = (from: number, to: number, axis: 0 | 1): number => {
      const free = atOnce ? 0 : following.deadZone[axis] / 2;
      return clamp(from, to + following.offset[axis] - free, to + following.offset[axis] + free);
    };
    const along = (from: number, wanted: number, reach: number, room: number): number => {
      const next = atOnce || following.lerp === 1 ? wanted : from + (wanted - from) * following.lerp;
      const placed = !following.bounded ? next : reach * 2 >= room ? room / 2 : clamp(next, reach, room - reach);
      // Sums of finite numbers can overflow.
      return Number.isFinite(placed) ? placed : from;
    };
    const wanted = this.showing(target, following, wantedAlong(now.x, target.x, 0), wantedAlong(now.y, target.y, 1));
    [now.x, now.y] = [along(now.x, wanted.x, right - now.x, width), along(now.y, wanted.y, bottom - now.y, height)];
    const teleported = lastSeen?.x !== target.xPrevious || lastSeen?.y !== target.yPrevious;
    if (atOnce || (teleported && following.lerp === 1)) this.remember();
  }

  view(): DrawView {
    const { now, before } = this;
    const [originX, originY] = [Math.round(now.x), Math.round(now.y)];
    const { stepCount } = this.core.clock;
    const shaken = (pose: typeof now, step: number): typeof now => {
      const size = this.shakeSize(step);
      const turn = step * SHAKE_TURN_DEGREES;
      return { ...pose, x: pose.x - originX + size * cos(turn), y: pose.y - originY + size * sin(turn) };
    };
    const target = this.target();
    const locked = (moved: number, back: number): boolean => moved !== 0 && Math.abs(moved + back) < LOCKED_PIXELS;
    return {
      viewport: this.viewport,
      originX,
      originY,
      now: shaken(now, stepCount),
      // The short way round: from 359 to 1 is two degrees.
      before: {
        ...shaken(before, stepCount - 1),
        angle: before.angle + 360 * Math.round((now.angle - before.angle) / 360),
      },
      lockX: target && locked(now.x - before.x, target.backX) ? [target.x - originX, target.backX] : null,
      lockY: target && locked(now.y - before.y, target.backY) ? [target.y - originY, target.backY] : null,
      passes: [],
      sorted: true,
    };
  }

  /** The place nearest to (x, y) that shows the target: zoomed or turned, a dead zone or offset may not fit the view. */
  private showing(target: Point, { deadZone, offset }: Following, x: number, y: number): Point {
    const { zoom, angle } = this.now;
    const [dx, dy, c, s] = [target.x - x, target.y - y, cos(angle), sin(angle)];
    const excess = (distance: number, size: number, axis: 0 | 1): number => {
      const isMeantOutside = deadZone[axis] === Infinity || Math.abs(offset[axis]) > size / 2;
      // A pixel inside the edge, so that rounding cannot put it outside.
      const reach = Math.max(0, size / 2 - 1) / zoom;
      return isMeantOutside || Math.abs(distance) * zoom <= size / 2 ? 0 : distance - clamp(distance, -reach, reach);
    };
    const [across, down] = [excess(dx * c - dy * s, this.port.width, 0), excess(dx * s + dy * c, this.port.height, 1)];
    return across === 0 && down === 0 ? { x, y } : { x: x + across * c + down * s, y: y - across * s + down * c };
  }

  private tell(ended: Tween[], finished: boolean): void {
    for (const { id } of ended) this.core.game.broadcast(`cameraTweenEnd.${id}`, undefined, { finished });
  }

  private pose(field: keyof RoomCamera['now'], value: number): void {
    this.now[field] = value;
    this.core.drawListStale = true;
  }

  target(): Transform | undefined {
    const target = this.following?.target;
    if (!(target instanceof Definition)) return target?.active ? target : undefined;
    const roster = this.core.runtime.population.of(target);
    if (this.player === undefined) return roster.first();
    return roster.items.find((me) => me.active && (me as { player?: number }).player === this.player);
  }

  private shakeSize(step: number): number {
    const { pixels, steps, until } = this.shaking;
    return pixels * clamp((until - step) / steps, 0, 1);
  }
}
