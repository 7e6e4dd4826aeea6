import { getOrMake } from '../../utils/index.js';
import { MAX_STACKED_TILES } from '../limits.js';
import type { Refuse } from './library.js';

/** A tile of an LDtk layer. Auto-layer rules can put many in one cell, and shift them off the grid. */
export interface PlacedTile {
  readonly x: number;
  readonly y: number;
  readonly column: number;
  readonly row: number;
  readonly id: number;
  /** 1 for x, 2 for y. */
  readonly flips: number;
  readonly alpha: number;
}

/** Tiles of one opacity, at most one to a cell, which the engine can draw as one layer. */
export interface Plane {
  readonly alpha: number;
  readonly tiles: Map<string, PlacedTile>;
}

/**
 * Shares tiles out over planes, from the bottom, so that drawing each plane row by row shows what drawing the list
 * in order does. The first plane is opaque, and is always there.
 */
export function stackTiles(tiles: readonly PlacedTile[], size: number, refuse: Refuse): Plane[] {
  const planes: Plane[] = [{ alpha: 1, tiles: new Map() }];
  const squares = new Map<string, { tile: PlacedTile; plane: number }[]>();
  const tooMany = ({ x, y }: PlacedTile): never =>
    refuse(`the tiles around (${x}, ${y}) pass the limit of ${MAX_STACKED_TILES} on each other`);
  for (const tile of tiles) {
    const touched = (start: number): number[] => [...new Set([Math.floor(start / size), Math.ceil(start / size)])];
    const near = touched(tile.y).flatMap((y) => touched(tile.x).map((x) => getOrMake(squares, `${x},${y}`, () => [])));
    let plane = 0;
    for (const square of near) {
      if (square.length >= MAX_STACKED_TILES) tooMany(tile);
      for (const { tile: other, plane: its } of square) {
        if (Math.abs(other.x - tile.x) >= size || Math.abs(other.y - tile.y) >= size) continue;
        const isDrawnLater = (tile.row - other.row || tile.column - other.column) > 0;
        plane = Math.max(plane, isDrawnLater ? its : its + 1);
      }
    }
    const cell = `${tile.column},${tile.row}`;
    while (planes[plane] && (planes[plane].alpha !== tile.alpha || planes[plane].tiles.has(cell))) plane++;
    if (plane >= MAX_STACKED_TILES) tooMany(tile);
    planes[plane] ??= { alpha: tile.alpha, tiles: new Map() };
    planes[plane].tiles.set(cell, tile);
    for (const square of near) square.push({ tile, plane });
  }
  return planes;
}
