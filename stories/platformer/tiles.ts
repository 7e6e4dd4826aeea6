import type { Mask, TilesDefinition } from 'tickstage';

export const TILE = 16;

const FLIP_X = 0x80000000;
/** Ids from 1 to 16 are the frames of `ground`. */
const [STEEP, UNDER_STEEP, LOW, UNDER_LOW, HIGH, LEDGE] = [17, 18, 19, 20, 21, 22];

const CELLS: Record<string, number> = {
  '/': STEEP,
  L: STEEP + FLIP_X,
  r: LOW,
  R: HIGH,
  N: HIGH + FLIP_X,
  n: LOW + FLIP_X,
  '=': LEDGE,
};
/** The turf of a slope reaches into the tile below it. */
const CELLS_UNDER: Record<string, number> = {
  '/': UNDER_STEEP,
  L: UNDER_STEEP + FLIP_X,
  r: UNDER_LOW,
  n: UNDER_LOW + FLIP_X,
};

/** Ground whose surface is at these depths on the tile's left and right. */
function slope(left: number, right: number): { shapes: Mask[] } {
  return {
    shapes: [
      {
        points: [
          [0, left],
          [TILE, right],
          [TILE, TILE],
          [0, TILE],
        ],
      },
    ],
  };
}

function cellAt(rows: readonly string[], column: number, row: number): number {
  const letterAt = (dx: number, dy: number): string => rows[row + dy]?.[column + dx] ?? '#';
  const isOpen = (dx: number, dy: number): boolean => !'#/LrRNn'.includes(letterAt(dx, dy));
  if (letterAt(0, 0) !== '#') return CELLS[letterAt(0, 0)] ?? 0;
  // The frames of `ground` are numbered by which of their sides are open: 1 top, 2 right, 4 bottom, 8 left.
  const open = (isOpen(0, -1) ? 1 : 0) + (isOpen(1, 0) ? 2 : 0) + (isOpen(0, 1) ? 4 : 0) + (isOpen(-1, 0) ? 8 : 0);
  return CELLS_UNDER[letterAt(0, -1)] ?? 1 + open;
}

export function tilesFrom(rows: readonly string[]): TilesDefinition {
  return {
    tileWidth: TILE,
    tileHeight: TILE,
    columns: rows[0].length,
    cells: rows.flatMap((line, row) => [...line].map((_, column) => cellAt(rows, column, row))),
    sets: [
      { sprite: 'ground' },
      { sprite: 'slopes', firstId: STEEP, tiles: { 0: slope(16, 0), 2: slope(16, 8), 4: slope(8, 0) } },
      { sprite: 'ledge', firstId: LEDGE, tiles: { 0: { oneWay: true } } },
    ],
  };
}
