import { Definition } from '../../actors/definition.js';
import type { PlacedInstance } from '../../api/room.js';
import { pairUp, unpaired } from '../../base/pair-up.js';
import { DataHash } from '../../state/hash.js';
import { Reference } from '../../state/values.js';
import type { RoomPlan } from './plan.js';
import type { RoomMember, Rooms } from './rooms.js';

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
  return new DataHash(refer).of(value).hex.slice(0, 8);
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
export function capturePlacings(rooms: Rooms, instances: Iterable<RoomMember>): { room: string; list: string }[] {
  const names = new Set([rooms.current.name, ...rooms.waiting.keys()]);
  for (const { placedAs } of instances) if (placedAs) names.add(splitPlacedAs(placedAs)[0]);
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
