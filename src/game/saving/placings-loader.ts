import type { Fields } from '../../api/game-types.js';
import type { PlacedInstance } from '../../api/room.js';
import { getOrMake } from '../../base/collections.js';
import { cloneData, firstDifference } from '../../base/data.js';
import { TickstageError } from '../../base/errors.js';
import { pairUp, unpaired } from '../../base/pair-up.js';
import type { Placing, RoomPlan, RoomsLoader } from '../../features/rooms/index.js';
import {
  describePlacings,
  fingerprint,
  pairPlacings,
  START_FIELDS,
  splitPlacedAs,
} from '../../features/rooms/index.js';
import type { Features } from '../features.js';
import { GameInstance } from '../instance/instance.js';
import type { InstanceRecord } from '../instance/saved-fields.js';
import type { Fitting } from './fitting.js';

/** Fits a save's placed instances to rooms whose `instances` have been edited. */
export class PlacingsLoader {
  private readonly followers: [id: number, before: Placing, now: Placing, placed: PlacedInstance][] = [];
  /** Persistent instances whose placing is gone from its room. */
  private readonly homeless: InstanceRecord[] = [];

  constructor(
    private readonly world: Features<GameInstance>,
    private readonly fitting: Fitting,
    private readonly rooms: RoomsLoader,
  ) {
    if (!fitting.patches) return;
    const { instances, written } = fitting.data;
    const lists = new Map(written.placings.map(({ room, list }) => [room, list]));
    const byRoom = new Map<string, InstanceRecord[]>([...lists.keys()].map((room) => [room, []]));
    for (const saved of instances) {
      if (typeof saved.placedAs !== 'string' || saved.destroyed) continue;
      getOrMake(byRoom, splitPlacedAs(saved.placedAs)[0], () => []).push(saved);
    }
    for (const [room, placed] of byRoom) {
      const plan = world.rooms.plans.find(room);
      const list = lists.get(room);
      if (!plan) this.homeless.push(...placed);
      else if (list === undefined) this.fitUndescribed(plan, placed);
      else if (list !== describePlacings(plan)) this.fit(plan, JSON.parse(list), placed);
    }
    for (const saved of this.homeless) this.findElsewhere(saved);
  }

  /** Once the instances are in place. */
  follow(): void {
    const { population, dispatcher } = this.world.runtime;
    for (const [id, ...change] of this.followers) {
      const me = population.byId.get(id);
      if (me) dispatcher.run(me, 'load', () => followPlacing(me, ...change));
    }
  }

  private fit(plan: RoomPlan, described: Placing[], placed: readonly InstanceRecord[]): void {
    const before = described.map((each) => ({ ...each, object: this.fitting.objectName(each.object) ?? '' }));
    const now: Placing[] = JSON.parse(describePlacings(plan));
    const indexes = new Map(now.map((placing, index) => [placing, index]));
    const pairs = pairPlacings(before, now);
    const [, added] = unpaired(before, now, pairs);
    const removed: InstanceRecord[] = [];
    for (const saved of placed) {
      const old = before[splitPlacedAs(saved.placedAs as string)[1]];
      const match = pairs.get(old);
      if (match) {
        const index = indexes.get(match) as number;
        saved.placedAs = `${plan.name}#${index}`;
        if (firstDifference(old, match))
          this.followers.push([saved.id, old, match, plan.definition.instances?.[index] as PlacedInstance]);
      } else if (!this.isPersistent(saved)) removed.push(saved);
      else if (
        old?.id === undefined &&
        saved.name === undefined &&
        added.some((each) => each.object === saved.object && !each.name)
      ) {
        throw new TickstageError(
          `Room "${plan.name}" places "${saved.object}" anew, and nothing tells which was instance ${saved.id}`,
          {
            code: 'placing-unknown',
            advice: '. Leave that one where it was, or drop it in "migrate". Names and ids keep placings apart.',
          },
        );
      } else this.homeless.push(saved);
    }
    this.fitting.remove(removed);
    const room = this.rooms.find(plan.name);
    if (!room) return;
    const waiting = room.newcomers.flatMap((index) => pairs.get(before[index]) ?? []);
    room.newcomers = [...waiting, ...added].map((placing) => indexes.get(placing) as number).sort((a, b) => a - b);
  }

  /** Format 1 does not say what the room placed, so nothing can be told to be new or gone. Only indexes are mended. */
  private fitUndescribed(plan: RoomPlan, placed: readonly InstanceRecord[]): void {
    const now = (JSON.parse(describePlacings(plan)) as Placing[]).map((each, index) => ({
      ...each,
      placedAs: `${plan.name}#${index}`,
    }));
    const who = ({ object, name }: Fields): string => JSON.stringify([object, name]);
    const byPlace = new Map(now.map((each) => [each.placedAs, who(each)]));
    if (placed.every((saved) => byPlace.get(saved.placedAs as string) === who(saved))) return;
    const pairs = pairUp(placed, now, [
      (each) => `${who(each)} ${each.x ?? 0} ${each.y ?? 0}`,
      (each) => who(each) + each.placedAs,
      who,
    ]);
    for (const saved of placed) saved.placedAs = pairs.get(saved)?.placedAs;
  }

  /** A patch may have moved a persistent instance's placing to another room, which must not make a second. */
  private findElsewhere(saved: InstanceRecord): void {
    const taken = new Set(this.fitting.data.instances.map(({ placedAs, destroyed }) => !destroyed && placedAs));
    const [from] = splitPlacedAs(saved.placedAs as string);
    const found = this.world.rooms.plans.all().flatMap((plan) =>
      (JSON.parse(describePlacings(plan)) as Placing[]).flatMap(({ object, name }, index) => {
        const isSame = plan.name !== from && object === saved.object && name === saved.name;
        return isSame && !taken.has(`${plan.name}#${index}`) ? `${plan.name}#${index}` : [];
      }),
    );
    saved.placedAs = found.length === 1 ? found[0] : undefined;
  }

  private isPersistent({ persistent, object }: InstanceRecord): boolean {
    const kind = this.world.runtime.kinds.all.find(({ name }) => name === object);
    return persistent ?? Boolean(kind?.defaults.persistent);
  }
}

/** An instance follows its edited placing in whatever the game has not changed since. */
function followPlacing(me: GameInstance, before: Placing, now: Placing, placed: PlacedInstance): void {
  const { world, kind, home } = me;
  if (me.x === (before.x ?? 0) && me.y === (before.y ?? 0)) me.teleport(now.x ?? 0, now.y ?? 0);
  for (const key of Object.keys({ ...before.vars, ...now.vars })) {
    const [old, wanted] = [before, now].map(({ vars }) => vars?.[key] ?? fingerprint(kind.vars[key]));
    if (old === wanted) continue;
    const [held, given] = [me.vars[key], cloneData({ ...kind.vars, ...placed.vars }[key])];
    // A placing gives only some of a behaviour's data.
    const isPart = kind.behaviours?.has(key);
    const heldPart = isPart ? Object.fromEntries(Object.keys(given).map((each) => [each, held[each]])) : held;
    if (fingerprint(held) === old || fingerprint(heldPart) === old)
      me.vars[key] = isPart ? { ...held, ...given } : given;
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
