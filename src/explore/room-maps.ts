import { getOrMake } from '../base/collections.js';
import type { GameInstance } from '../game/instance/instance.js';
import type { World } from '../game/world.js';
import type { RoomMap } from './types.js';

/** A map has at most so many squares along a side. */
const MOST_SQUARES = 256;

/** Notes where in each room those whom the input moves have been. */
export class RoomMaps {
  private readonly maps = new Map<string, { cellSize: number; rows: string[][] }>();

  constructor(
    private readonly world: World,
    private readonly cellSize: number,
  ) {}

  visit(me: GameInstance): void {
    const { name } = this.world.rooms.current;
    const { cellSize, rows } = this.maps.get(name) ?? getOrMake(this.maps, name, () => this.blank(me));
    const { left, right, top, bottom } = me.bbox;
    const row = rows[Math.floor((top + bottom) / 2 / cellSize)];
    const column = Math.floor((left + right) / 2 / cellSize);
    if (row?.[column]) row[column] = 'o';
  }

  read(): RoomMap[] {
    return [...this.maps].map(([room, { cellSize, rows }]) => ({
      room,
      cellSize,
      rows: rows.map((row) => row.join('')),
    }));
  }

  /** The present room, with what blocks this instance. */
  private blank(me: GameInstance): { cellSize: number; rows: string[][] } {
    const { game, rooms } = this.world;
    const { width, height } = game.room;
    const cellSize = Math.max(this.cellSize, Math.ceil(Math.max(width, height) / MOST_SQUARES));
    const walls = [me.kind.defaults.blockedBy ?? []].flat();
    const layers = rooms.current.plan.layers
      .filter(({ definition }) => definition.tiles && walls.includes(definition.name))
      .map(({ definition }) => game.room.tiles(definition.name));
    const isWall = (x: number, y: number): boolean =>
      layers.some((layer) => {
        const { column, row } = layer.cellAt(x, y);
        return layer.get(column, row) !== 0;
      });
    const middles = (length: number): number[] =>
      Array.from({ length: Math.ceil(length / cellSize) }, (_, i) => (i + 0.5) * cellSize);
    return { cellSize, rows: middles(height).map((y) => middles(width).map((x) => (isWall(x, y) ? '#' : '.'))) };
  }
}
