import * as v from 'valibot';
import { colour } from '../../base/checks.js';
import { TickstageError } from '../../base/errors.js';
import type { PluginSaver } from '../../core/plugin-state.js';
import { PluginStates } from '../../core/plugin-state.js';
import { Count, Finite } from '../../state/schema.js';
import type { RoomLayer } from './live-room.js';
import { LiveRoom } from './live-room.js';
import type { Rooms } from './rooms.js';
import { Transition } from './transition.js';

const SavedLayer = v.object({
  name: v.string(),
  visible: v.boolean(),
  alpha: Finite,
  tint: Count,
  /** Column, row and cell of each tile that the game has changed. */
  tiles: v.array(v.tuple([Finite, Finite, Count])),
});
/** Layers that are as their definition made them are left out, so that they follow when the map is edited. */
const SavedRoom = v.object({
  name: v.string(),
  ticks: Count,
  layers: v.array(SavedLayer),
  newcomers: v.optional(v.array(Count)),
  plugins: PluginStates,
});

export const SavedRooms = v.object({
  current: SavedRoom,
  waiting: v.array(SavedRoom),
  /** Null stands for the game's first room. */
  first: v.nullable(v.string()),
  ended: v.boolean(),
  request: v.nullable(
    v.object({
      action: v.picklist(['goto', 'restartRoom', 'restart', 'end']),
      room: v.optional(v.string()),
      args: v.optional(v.unknown()),
    }),
  ),
  transition: v.optional(Transition),
});
export type SavedRooms = v.InferOutput<typeof SavedRooms>;

function isChanged({ definition, visible, alpha, tint, tiles }: RoomLayer): boolean {
  const looksSame =
    visible === (definition.visible ?? true) &&
    alpha === (definition.alpha ?? 1) &&
    tint === (definition.tint ?? 0xffffff);
  return !looksSame || (tiles?.changes.size ?? 0) > 0;
}

function captureRoom(room: LiveRoom, plugins: PluginStates | undefined): SavedRooms['current'] {
  const { name, ticks, layers, newcomers } = room;
  const changed = layers.filter(isChanged).map(({ name: layer, visible, alpha, tint, tiles }) => ({
    name: layer,
    visible,
    alpha,
    tint,
    tiles: tiles?.listChanges() ?? [],
  }));
  return { name, ticks, layers: changed, ...(newcomers.length > 0 && { newcomers }), ...(plugins && { plugins }) };
}

export function captureRooms(
  { current, waiting, firstRoom, ended, request, transition }: Rooms,
  plugins: PluginSaver,
  whole: boolean,
): SavedRooms {
  const capture = (room: LiveRoom): SavedRooms['current'] =>
    captureRoom(room, plugins.captureHeld(room, 'roomState', whole));
  return {
    current: capture(current),
    waiting: [...waiting.values()].map(capture),
    first: firstRoom,
    ended,
    request,
    ...(transition && { transition }),
  };
}

/** Builds the saved rooms beside the running ones. */
export class RoomsLoader {
  readonly current: LiveRoom;
  readonly waiting: Map<string, LiveRoom>;

  constructor(
    private readonly rooms: Rooms,
    private readonly saved: SavedRooms,
  ) {
    for (const room of [saved.request?.room, saved.transition?.room]) if (room) rooms.plans.get(room);
    colour(saved.transition?.color ?? 0, 'The color of a transition');
    this.current = this.restore(saved.current);
    this.waiting = new Map(saved.waiting.map((room) => [room.name, this.restore(room)]));
  }

  find(name: string): LiveRoom | undefined {
    return name === this.current.name ? this.current : this.waiting.get(name);
  }

  waitingRoom(name: string): LiveRoom {
    const room = this.waiting.get(name);
    if (!room) throw new TickstageError(`an instance waits in room "${name}", which is not in the save.`);
    return room;
  }

  apply(): void {
    const { first, ended, request, transition = null } = this.saved;
    const { plans } = this.rooms;
    Object.assign(this.rooms, {
      current: this.current,
      waiting: this.waiting,
      firstRoom: (plans.find(first ?? '') ?? plans.all()[0]).name,
      ended,
      request,
      transition,
      started: true,
    });
  }

  private restore({ name, ticks, layers, newcomers = [], plugins }: SavedRooms['current']): LiveRoom {
    const room = new LiveRoom(this.rooms.plans.get(name));
    room.ticks = ticks;
    room.newcomers = newcomers;
    room.pluginStates = plugins ?? null;
    for (const { name: layer, visible, alpha, tint, tiles } of layers) {
      Object.assign(room.layer(layer), { visible, alpha, tint: colour(tint, 'The tint of a layer') });
      for (const [column, row, cell] of tiles) room.tiles(layer).change(column, row, cell);
    }
    return room;
  }
}
