import { getOrMake } from '../../base/collections.js';
import type { Copier } from '../../base/data.js';
import type { RoomLayer } from './live-room.js';
import { LiveRoom } from './live-room.js';
import type { Rooms } from './rooms.js';

interface LayerCopy {
  readonly visible: boolean;
  readonly alpha: number;
  readonly tint: number;
  readonly tiles: ReadonlyMap<number, number> | undefined;
}

interface RoomCopy {
  readonly room: LiveRoom;
  readonly ticks: number;
  readonly data: Pick<LiveRoom, 'newcomers' | 'pluginStates'>;
  readonly layers: readonly LayerCopy[];
}

/** The open rooms at one moment, the current one first. */
export interface RoomsCopy {
  readonly rooms: readonly RoomCopy[];
  readonly rest: Pick<Rooms, 'request' | 'transition' | 'firstRoom' | 'ended' | 'started'>;
}

export function copyRooms(source: Rooms, copier: Copier): RoomsCopy {
  const { current, waiting, request, transition, firstRoom, ended, started } = source;
  const rooms = [current, ...waiting.values()].map((room) => ({
    room,
    ticks: room.ticks,
    data: copier.copy({ newcomers: room.newcomers, pluginStates: room.pluginStates }),
    layers: room.layers.map(({ visible, alpha, tint, tiles }) => ({
      visible,
      alpha,
      tint,
      tiles: tiles?.copyChanges(copier),
    })),
  }));
  return { rooms, rest: copier.copy({ request, transition, firstRoom, ended, started }) };
}

/** Puts rooms back as they were: the same objects or, for a fork, new ones. */
export class RoomsRestorer {
  private readonly twins = new Map<LiveRoom, LiveRoom>();

  constructor(private readonly isFork: boolean) {}

  layerFor(layer: RoomLayer): RoomLayer {
    return this.isFork ? this.roomFor(layer.room).layers[layer.room.layers.indexOf(layer)] : layer;
  }

  restore(target: Rooms, { rooms, rest }: RoomsCopy, copier: Copier): void {
    const [current, ...waiting] = rooms.map(({ room: original, ticks, data, layers }) => {
      const room = Object.assign(this.roomFor(original), { ticks }, copier.copy(data));
      for (const [index, { tiles, ...look }] of layers.entries()) {
        Object.assign(room.layers[index], look);
        if (tiles) room.layers[index].tiles?.restoreChanges(tiles);
      }
      return room;
    });
    Object.assign(target, copier.copy(rest), { current, waiting: new Map(waiting.map((room) => [room.name, room])) });
  }

  private roomFor(room: LiveRoom): LiveRoom {
    return this.isFork ? getOrMake(this.twins, room, () => new LiveRoom(room.plan)) : room;
  }
}
