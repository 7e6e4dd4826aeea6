import type { Fields } from '../api/game-types.js';
import type { PlacedInstance } from '../api/room.js';
import { getOrMake } from '../base/collections.js';
import { GameInstance } from '../game/instance/instance.js';
import { START_FIELDS } from '../game/instance/spawn.js';
import type { RoomPlan } from '../game/rooms/plan.js';
import type { World } from '../game/world.js';
import { retuned } from './mending.js';

/** Another name makes another instance. Place and `vars` have rules of their own. */
const PLAIN_FIELDS = START_FIELDS.filter((field) => !['name', 'x', 'y', 'vars'].includes(field));

function objectOf({ object }: PlacedInstance): string {
  return typeof object === 'string' ? object : object.name;
}

/** For each old index, the new one. Those at the same place are paired first; what is left of an object has moved. */
function pair(before: readonly PlacedInstance[], now: readonly PlacedInstance[]): Map<number, number> {
  const pairs = new Map<number, number>();
  const whoOf = (placed: PlacedInstance): string => JSON.stringify([objectOf(placed), placed.name]);
  for (const keyOf of [(placed: PlacedInstance) => [whoOf(placed), placed.x, placed.y].join(), whoOf]) {
    const taken = new Set(pairs.values());
    const free = new Map<string, number[]>();
    for (const [index, placed] of now.entries())
      if (!taken.has(index)) getOrMake(free, keyOf(placed), () => []).push(index);
    for (const [index, placed] of before.entries()) {
      const match = pairs.has(index) ? undefined : free.get(keyOf(placed))?.shift();
      if (match !== undefined) pairs.set(index, match);
    }
  }
  return pairs;
}

/** An instance follows its placing in whatever the game has not changed since. */
function follow(me: GameInstance, before: PlacedInstance, now: PlacedInstance): void {
  const { world, kind } = me;
  if (me.x === (before.x ?? 0) && me.y === (before.y ?? 0) && (before.x !== now.x || before.y !== now.y))
    me.teleport(now.x ?? 0, now.y ?? 0);
  me.vars = retuned(me.vars, { ...kind.vars, ...before.vars }, { ...kind.vars, ...now.vars });
  const room = world.rooms.current;
  const usual: Fields = new GameInstance(
    world,
    kind,
    0,
    room.findLayer(kind.defaults.layer ?? '') ?? room.defaultLayer,
  );
  for (const field of PLAIN_FIELDS) {
    const [old, wanted] = [before, now].map((placed: Fields) => placed[field] ?? usual[field]);
    if (old !== wanted && (me as Fields)[field] === old) (me as Fields)[field] = wanted;
  }
}

/** Brings the instances that the current room placed in line with its edited list. */
export function followPlacings(world: World, old: RoomPlan): void {
  const { rooms, runtime } = world;
  const [before, now] = [old, rooms.current.plan].map(({ definition }) => definition.instances ?? []);
  const pairs = pair(before, now);
  const indexes = new Map<string | undefined, number>(before.map((_, index) => [`${old.name}#${index}`, index]));
  for (const me of [...runtime.population.byId.values()]) {
    const index = indexes.get(me.placedAs);
    if (index === undefined) continue;
    const match = pairs.get(index);
    if (match === undefined) runtime.life.end(me, false);
    else {
      me.placedAs = `${old.name}#${match}`;
      runtime.dispatcher.run(me, 'load', () => follow(me, before[index], now[match]));
    }
  }
  const known = new Set(pairs.values());
  for (const index of now.keys()) if (!known.has(index)) rooms.place(index);
}
