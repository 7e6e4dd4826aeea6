import * as v from 'valibot';
import type { Kind } from '../../actors/kind.js';
import { captureTimers, type SavedTimers } from '../../actors/saved-timers.js';
import { Status } from '../../actors/status.js';
import { captureChart, SavedChart } from '../../actors/xstate/saved-chart.js';
import { TWEENABLE } from '../../api/instance.js';
import { isPlainObject } from '../../base/data.js';
import { BLENDS } from '../../draw/gfx.js';
import { Count, checked, Fields, Finite } from '../../save/schema.js';
import { EASES } from '../../space/easing.js';
import { PATH_ENDS } from '../../space/path.js';
import type { LiveRoom } from '../rooms/live-room.js';
import type { World } from '../world.js';
import { GameInstance } from './instance.js';

const change = { from: Finite, to: Finite };
const Tween = v.object({
  id: v.optional(v.string()),
  ease: v.picklist(EASES),
  steps: Count,
  stepsDone: Count,
  changes: v.array(
    v.variant('inVars', [
      v.object({ ...change, inVars: v.literal(false), key: v.picklist(TWEENABLE) }),
      v.object({ ...change, inVars: v.literal(true), key: v.pipe(v.string(), v.notValue('__proto__')) }),
    ]),
  ),
});
const Journey = v.union([
  v.strictObject({ x: Finite, y: Finite, speed: Finite }),
  v.strictObject({
    name: v.string(),
    end: v.picklist(PATH_ENDS),
    speed: Finite,
    distance: Finite,
    offsetX: Finite,
    offsetY: Finite,
  }),
]);

/** Fields that are saved as they are, unless they hold their default. */
const PLAIN = {
  name: v.string(),
  placedAs: v.string(),
  persistent: v.boolean(),
  runsWhilePaused: v.boolean(),
  x: Finite,
  y: Finite,
  ownDepth: v.nullable(Finite),
  sortOffset: v.number(),
  friction: v.number(),
  gravity: v.number(),
  gravityDirection: v.number(),
  outside: v.boolean(),
  sprite: v.nullable(v.string()),
  imageIndex: v.number(),
  imageSpeed: v.number(),
  loops: v.boolean(),
  finished: v.boolean(),
  xScale: Finite,
  yScale: Finite,
  angle: Finite,
  tint: Count,
  alpha: v.number(),
  blend: v.picklist(BLENDS),
  visible: v.boolean(),
  journey: Journey,
  tweens: v.array(Tween),
  timeline: v.object({ name: v.string(), position: Finite, speed: Finite, loop: v.boolean() }),
};

/** Spelt out, because reading an instance's getters by key is several times slower. The order is part of the hash. */
function plainFieldsOf(me: GameInstance): Record<keyof typeof PLAIN, unknown> {
  return {
    name: me.name,
    placedAs: me.placedAs,
    persistent: me.persistent,
    runsWhilePaused: me.runsWhilePaused,
    x: me.x,
    y: me.y,
    ownDepth: me.ownDepth,
    sortOffset: me.sortOffset,
    friction: me.friction,
    gravity: me.gravity,
    gravityDirection: me.gravityDirection,
    outside: me.outside,
    sprite: me.sprite,
    imageIndex: me.imageIndex,
    imageSpeed: me.imageSpeed,
    loops: me.loops,
    finished: me.finished,
    xScale: me.xScale,
    yScale: me.yScale,
    angle: me.angle,
    tint: me.tint,
    alpha: me.alpha,
    blend: me.blend,
    visible: me.visible,
    journey: me.journey,
    tweens: me.tweens,
    timeline: me.timeline,
  };
}

const SavedInstance = v.object({
  id: v.pipe(Count, v.minValue(1)),
  object: v.string(),
  layer: v.string(),
  vars: Fields,
  chart: v.nullish(SavedChart),
  ...v.partial(
    v.object({
      ...PLAIN,
      mask: v.nullable(Fields),
      previous: v.tuple([Finite, Finite]),
      velocity: v.tuple([Finite, Finite, Finite, Finite]),
      owner: Count,
      waitsIn: v.string(),
      deactivated: v.literal(true),
      faulted: v.literal(true),
      // Checked later, for they can hold references.
      timers: v.unknown(),
    }),
  ).entries,
});
export type SavedInstance = v.InferOutput<typeof SavedInstance>;

const REQUIRED_KEYS = ['id', 'object', 'layer', 'vars'];
const FIELD_SCHEMAS = new Map<string, v.GenericSchema>(Object.entries(SavedInstance.entries));

/** Most of the many fields are absent, so only those that are there are checked, unless something is wrong. */
export function checkedInstance(record: unknown, place: string): SavedInstance {
  const fits = (key: string): boolean =>
    v.is(FIELD_SCHEMAS.get(key) ?? v.unknown(), (record as Record<string, unknown>)[key]);
  const isRight =
    isPlainObject(record) && REQUIRED_KEYS.every((key) => key in record) && Object.keys(record).every(fits);
  return isRight ? (record as SavedInstance) : checked(SavedInstance, record, place);
}

/** Turns instances into records. `refuse` is told of code that they are waiting on. */
export class InstanceCapturer {
  /** For each object, a new instance's plain values. */
  private readonly defaults: unknown[][] = [];

  constructor(
    private readonly world: World,
    private readonly refuse: (me: GameInstance, problem: string) => void,
  ) {}

  capture(me: GameInstance): SavedInstance {
    const saved: SavedInstance = { id: me.id, object: me.kind.name, layer: me.exists ? me.layer : '', vars: me.vars };
    const refuse = (problem: string): void => this.refuse(me, problem);
    const defaults = this.defaultsOf(me.kind);
    const fields: Record<string, unknown> = plainFieldsOf(me);
    let index = 0;
    for (const key in fields) {
      if (!Object.is(fields[key], defaults[index++])) (saved as Record<string, unknown>)[key] = fields[key];
    }
    // Setting the sprite resets this, so the object's default says nothing about it.
    if (saved.sprite) saved.loops = me.loops;
    if (!isSameMask(me.mask, me.kind.defaults.mask)) saved.mask = me.mask;
    if (me.xPrevious !== me.x || me.yPrevious !== me.y) saved.previous = [me.xPrevious, me.yPrevious];
    const { h, v: down, speed, direction } = me.velocity;
    if (speed !== 0 || direction !== 0) saved.velocity = [h, down, speed, direction];
    if (me.owner) saved.owner = me.owner.id;
    if (me.stored && me.exists) saved.waitsIn = me.home.room.name;
    if (me.status & Status.deactivated) saved.deactivated = true;
    if (me.faulted) saved.faulted = true;
    if (me.kind.hasMachine) saved.chart = captureChart(me.ensureChart(), refuse);
    const timers: SavedTimers = me.timers ? captureTimers(me, refuse) : [];
    if (timers.length > 0) saved.timers = timers;
    return saved;
  }

  private defaultsOf(kind: Kind): unknown[] {
    const { world, defaults } = this;
    if (!defaults[kind.index]) {
      const blank = new GameInstance(world, kind, 0, world.rooms.current.defaultLayer);
      defaults[kind.index] = Object.values(plainFieldsOf(blank));
    }
    return defaults[kind.index];
  }
}

/** A loaded mask is a copy, and must count as the default all the same. */
function isSameMask(mask: object | null, usual: object | null = null): boolean {
  return mask === usual || JSON.stringify(mask) === JSON.stringify(usual);
}

/** A new instance with the record's place, look and motion. Its setters refuse what is wrong. It is in no roster. */
export function buildInstance(world: World, saved: SavedInstance, room: LiveRoom): GameInstance {
  const kind = world.runtime.kinds.kind(saved.object);
  const me = new GameInstance(world, kind, saved.id, room.findLayer(saved.layer) ?? room.defaultLayer);
  const fields = me as unknown as Record<string, unknown>;
  // The sprite comes first, because setting it resets the animation.
  if (saved.sprite !== undefined) me.sprite = saved.sprite;
  for (const [key, value] of Object.entries(saved))
    if (Object.hasOwn(PLAIN, key) && value !== undefined) fields[key] = value;
  if (saved.mask !== undefined) me.mask = saved.mask as GameInstance['mask'];
  me.setPrevious(...(saved.previous ?? [me.x, me.y]));
  if (saved.velocity) me.velocity.restore(...saved.velocity);
  if (me.journey && 'name' in me.journey) world.assets.paths.get(me.journey.name);
  if (me.timeline) world.timelines.catalog.get(me.timeline.name);
  me.vars = saved.vars;
  me.status =
    (saved.deactivated ? Status.deactivated : 0) |
    (saved.faulted ? Status.faulted : 0) |
    (saved.waitsIn ? Status.stored : 0);
  return me;
}
