import type { TilesDefinition } from 'tickstage';

/** The frames of the sprite `terrain`: grass twice, a rim, a cliff's two halves, sand twice, a bridge's two halves, bricks. */
const LETTERS = 'gGrcCsS[]#';

/** Tiles from rows of letters, which white space separates. Any other letter is an empty cell. */
export function terrain(plan: string): TilesDefinition {
  const rows = plan.trim().split(/\s+/);
  const cells = [...rows.join('')].map((letter) => LETTERS.indexOf(letter) + 1);
  return { tileWidth: 16, tileHeight: 16, columns: rows[0].length, cells, sets: [{ sprite: 'terrain' }] };
}
