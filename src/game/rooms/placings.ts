import { Definition } from '../../actors/definition.js';
import type { Fields } from '../../api/game-types.js';
import type { PlacedInstance } from '../../api/room.js';
import { cloneData } from '../../base/data.js';
import { pairUp, unpaired } from '../../base/pair-up.js';
import { DataHash } from '../../save/hash.js';
import { Reference } from '../../save/values.js';
import { GameInstance } from '../instance/instance.js';
import { START_FIELDS } from '../instance/spawn.js';
import type { World } from '../world.js';
import type { RoomPlan } from './plan.js';

/** One of a room's `instances`, as a save describes it. Of its `vars` it has only fingerprints. */
export interface Placing extends Omit<PlacedInstance, 'object' | 'create' | 'vars'> {
  object: string;
  vars?: Record<string, string>;
}

/** `placedAs` is `ROOM#INDEX`. */
export function splitPlacedAs(placedAs: string): [room: string, index: number] {
  const mark = placedAs.lastIndexOf('#');
  return [placedAs.slice(0, mark), Number(placedAs.slice(mark + 1))];
}

export function fingerprint(value: unknown): string {
  const refer = (handle: object): Reference | undefined =>
    handle instanceof Definition ? new Reference('object', handle.name) : undefined;
  return new DataHash(value, refer).hex.slice(0, 8);
}

/** As text, so that a save copies it in one piece, and a load compares it in one. */
export function describePlacings(plan: RoomPlan): string {
  plan.placings ??= JSON.stringify(
    (plan.definition.instances ?? []).map(({ object, create, vars, ...fields }) => ({
      object: typeof object === 'string' ? object : object.name,
      ...fields,
      vars: vars && Object.fromEntries(Object.entries(vars).map(([key, value]) => [key, fingerprint(value)])),
    })),
  );
  return plan.placings;
}

/** For each room that is open, or that has placed an instance which still exists. */
export function capturePlacings({ rooms, runtime }: World): { room: string; list: string }[] {
  const names = new Set([rooms.current.name, ...rooms.waiting.keys()]);
  for (const { placedAs } of runtime.population.byId.values()) if (placedAs) names.add(splitPlacedAs(placedAs)[0]);
  return [...names].flatMap((room) => {
    const plan = rooms.plans.find(room);
    return plan ? { room, list: describePlacings(plan) } : [];
  });
}

/** Finds what became of each placing. Where both maps have ids, only equal ids can be the same. */
export function pairPlacings(before: readonly Placing[], now: readonly Placing[]): Map<Placing, Placing> {
  const haveIds = [before, now].every((list) => list.some(({ id }) => id !== undefined));
  const key = (placing: Placing, ...more: unknown[]): string =>
    JSON.stringify([placing.object, haveIds ? placing.id : 0, ...more]);
  const pairs = pairUp(before, now, [
    (placing) => (haveIds && placing.id !== undefined ? key(placing) : undefined),
    (placing) => key(placing, placing.name, placing.x, placing.y, placing.vars),
    (placing) => (placing.name === undefined ? undefined : key(placing, placing.name)),
    (placing) => key(placing, placing.x, placing.y),
  ]);
  // What is left has moved only if as many of its sort have come as gone.
  for (const sortOf of [(each: Placing) => key(each, each.name, each.vars), (each: Placing) => key(each, each.name)]) {
    const [gone, come] = unpaired(before, now, pairs);
    const surplus = new Map<string, number>();
    for (const each of gone) surplus.set(sortOf(each), (surplus.get(sortOf(each)) ?? 0) + 1);
    for (const each of come) surplus.set(sortOf(each), (surplus.get(sortOf(each)) ?? 0) - 1);
    const moved = pairUp(gone, come, [(each) => (surplus.get(sortOf(each)) === 0 ? sortOf(each) : undefined)]);
    for (const [old, fresh] of moved) pairs.set(old, fresh);
  }
  return pairs;
}

/** An instance follows its edited placing in whatever the game has not changed since. */
export function followPlacing(me: GameInstance, before: Placing, now: Placing, placed: PlacedInstance): void {
  const { world, kind, home } = me;
  if (me.x === (before.x ?? 0) && me.y === (before.y ?? 0)) me.teleport(now.x ?? 0, now.y ?? 0);
  for (const key of Object.keys({ ...before.vars, ...now.vars })) {
    const [old, wanted] = [before, now].map(({ vars }) => vars?.[key] ?? fingerprint(kind.vars[key]));
    if (old !== wanted && fingerprint(me.vars[key]) === old)
      me.vars[key] = cloneData({ ...kind.vars, ...placed.vars }[key]);
  }
  const usual: Fields = new GameInstance(
    world,
    kind,
    0,
    home.room.findLayer(kind.defaults.layer ?? '') ?? home.room.defaultLayer,
  );
  for (const field of START_FIELDS.filter((each) => !['name', 'x', 'y', 'vars'].includes(each))) {
    const [old, wanted] = [before, now].map((placing: Fields) => placing[field] ?? usual[field]);
    const fits = field !== 'layer' || home.room.findLayer(wanted);
    if (old !== wanted && fits && (me as Fields)[field] === old) (me as Fields)[field] = wanted;
  }
}
