import { type LayerDefinition, maths, type SceneryDefinition } from 'tickstage';
import { drawLight } from 'tickstage/effects';
import { palette } from '../assets/palette.js';
import { scatter } from '../shared/drawing.js';
import { defineObject } from './types.js';

/** The north-west quarter, which is mirrored into the others. `#` is a wall, `=` a path, `L` a lamp and `+` a grave. */
const QUARTER = `
########################################
#.......................................
#..T..........T...............T.........
#.......+.+.+...........................
#....................####...####........
#.......+.+.+........#.........#......==
#....................#..+.+.+..#......==
#...#####..####.......................==
#...#.........#.........+.+.+.......L.==
#...#..+.+.+..#......#.........#......==
#..................T.####...####......==
#.........L...........................==
#...#...................................
#...#..+.+.+..#...======================
#...####...####...======================
#.................==..................==
#..T..............==...+.+.+.+..T.....==
#.......##........==..................==
#.......##......L.==...+.+.+.+........==
#.................==..................==
#...+.+.+.........==.........######...==
#............#....==...T.....#........==
#...+.+.+....#....==.........#..+.+...==
#............#....==..................==
#.......######....==....+.+.......L.====
#.................==..........##...=====
#..T..............==....+.+...##..======
#.........L.......==..............======
#.....==================================`
  .trim()
  .split(/\s+/);

const TILE = 16;
const NORTH = QUARTER.map((row) => row + [...row].reverse().join(''));
const PLAN = [...NORTH, ...NORTH.toReversed()];
const columns = PLAN[0].length;
const CELLS = PLAN.flatMap((marks, row) =>
  [...marks].map((mark, column) => {
    const luck = scatter(row * columns + column);
    return { mark, luck, x: (column + 0.5) * TILE, y: (row + 0.8) * TILE, below: PLAN[row + 1]?.[column] };
  }),
);

export const GROUNDS = { width: columns * TILE, height: PLAN.length * TILE };

function tiles(cellOf: (cell: (typeof CELLS)[number]) => number): LayerDefinition['tiles'] {
  return { tileWidth: TILE, tileHeight: TILE, columns, cells: CELLS.map(cellOf), sets: [{ sprite: 'masonry' }] };
}

const scenery = CELLS.flatMap(({ mark, luck, x, y }): SceneryDefinition[] => {
  if (mark === 'T') return [{ sprite: 'tree', x, y, xScale: luck < 0.5 ? 1 : -1 }];
  if (mark === '+') return [{ sprite: luck < 0.6 ? 'headstone' : 'cross', x, y: y + (Math.floor(luck * 40) % 4) }];
  return mark === '.' && luck < 0.03 ? [{ sprite: luck < 0.015 ? 'bones' : 'toadstools', x, y }] : [];
});

export const layers: LayerDefinition[] = [
  { name: 'turf', background: { sprite: 'turf' } },
  { name: 'paths', tiles: tiles(({ mark, luck }) => (mark !== '=' ? 0 : luck < 0.75 ? 3 : 4)) },
  { name: 'walls', tiles: tiles(({ mark, below }) => (mark !== '#' ? 0 : below === '#' ? 1 : 2)) },
  { name: 'instances', scenery },
  { name: 'dark', light: { ambient: 0x424a7c } },
  // What shines is in front of the dark.
  { name: 'glow', sort: 'none' },
];

export const Lamp = defineObject({
  name: 'lamp',
  sprite: 'lamp',
  on: {
    draw({ x, y, id, game }, gfx) {
      drawLight(gfx, x, y - 8, { radius: 70 + 2 * maths.sin(game.stepCount * 8 + id * 50), color: 0xffa050 });
      gfx.self();
      gfx.sprite('haze', x, y - 23, { layer: 'glow', tint: palette.gold, blend: 'add' });
    },
  },
});

export const lamps = CELLS.filter(({ mark }) => mark === 'L').map(({ x, y }) => ({ object: Lamp, x, y }));
