import * as v from 'valibot';
import type { BeforeFault } from '../../actors/before-fault.js';
import { SavedChart } from '../../actors/xstate/saved-chart.js';
import { isPlainObject } from '../../base/data.js';
import { PluginStates } from '../../core/plugin-state.js';
import { SavedJourney } from '../../features/motion/index.js';
import { SavedTween } from '../../features/tweens/index.js';
import { AnyNumber, Count, checked, Fields, Finite } from '../../state/schema.js';
import type { GameInstance } from './instance.js';

/**
 * The fields that are saved as they are, unless they hold their default. They are spelt out because reading getters
 * by key is several times slower. Their order is part of the hash.
 */
export function plainFieldsOf(me: GameInstance) {
  return {
    name: me.name,
    placedAs: me.placedAs,
    player: me.player,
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
    loops: Boolean(me.loops),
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
    z: me.z,
  };
}

/** Only what the engine alone writes is here. A field that a game can set is loaded through its setter, which checks it. */
const InstanceRecord = v.object({
  id: v.pipe(Count, v.minValue(1)),
  object: v.string(),
  layer: v.string(),
  vars: Fields,
  chart: v.nullish(SavedChart),
  ...v.partial(
    v.object({
      placedAs: v.string(),
      ownDepth: v.nullable(Finite),
      outside: v.boolean(),
      loops: v.boolean(),
      finished: v.boolean(),
      journey: SavedJourney,
      tweens: v.array(SavedTween),
      previous: v.tuple([Finite, Finite]),
      velocity: v.tuple([AnyNumber, AnyNumber, AnyNumber, AnyNumber]),
      owner: Count,
      waitsIn: v.string(),
      deactivated: v.literal(true),
      faulted: v.literal(true),
      destroyed: v.literal(true),
      plugins: PluginStates,
      beforeFault: v.custom<BeforeFault>(isPlainObject),
      // Checked later, for they can hold references.
      timers: v.unknown(),
    }),
  ).entries,
});
export type InstanceRecord = v.InferOutput<typeof InstanceRecord> &
  Partial<Pick<GameInstance, 'name' | 'sprite' | 'mask' | 'timeline' | 'x' | 'y' | 'persistent'>>;

const REQUIRED_KEYS = ['id', 'object', 'layer', 'vars'];
const FIELD_SCHEMAS = new Map<string, v.GenericSchema>(Object.entries(InstanceRecord.entries));

/** Most of the many fields are absent, so only those that are there are checked, unless something is wrong. */
export function checkedInstance(record: unknown, place: string): InstanceRecord {
  const fits = (key: string): boolean =>
    v.is(FIELD_SCHEMAS.get(key) ?? v.unknown(), (record as Record<string, unknown>)[key]);
  const isRight =
    isPlainObject(record) && REQUIRED_KEYS.every((key) => key in record) && Object.keys(record).every(fits);
  return isRight ? (record as InstanceRecord) : checked(InstanceRecord, record, place);
}
