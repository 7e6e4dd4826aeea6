import type { Room } from '../api/room.js';
import type { TileGrid } from '../features/rooms/index.js';
import type { Layout } from './layout.js';
import { SlantedLayout } from './slanted-layout.js';
import { SquareLayout } from './square-layout.js';

/** The layout that has a tile layer's own cells. */
export function layoutOfTiles(tiles: TileGrid): Layout {
  return tiles.grid ? new SlantedLayout(tiles, tiles.grid) : new SquareLayout(tiles);
}

/** Squares that cover a room. */
export function layoutOfRoom({ width, height }: Room, size: number): Layout {
  const [columns, rows] = [Math.ceil(width / size), Math.ceil(height / size)];
  return new SquareLayout({
    x: 0,
    y: 0,
    firstColumn: 0,
    firstRow: 0,
    columns,
    rows,
    tileWidth: size,
    tileHeight: size,
  });
}
