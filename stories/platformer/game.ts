import { createGame, defineRoom, type Game, type PlacedInstance, type RoomDefinition } from 'tickstage';
import { sounds } from '../assets/sounds.js';
import { sprites } from '../assets/sprites.js';
import { horizon, Puff } from '../shared/scenery.js';
import { arrows } from '../shared/walking.js';
import { Player } from './player.js';
import { Afterimage, Checkpoint, Coin, Flag, Plant, Score, Spikes } from './things.js';

const TILE = 16;

const LEGEND: Record<string, Pick<PlacedInstance, 'object' | 'sprite' | 'depth'>> = {
  P: { object: Player },
  o: { object: Coin },
  '^': { object: Spikes },
  '!': { object: Checkpoint, depth: 2 },
  F: { object: Flag, depth: 2 },
  T: { object: Plant, sprite: 'tree', depth: 150 },
  b: { object: Plant, sprite: 'bush', depth: 150 },
};

/** The frames of `ground` are numbered by which of their sides are open: 1 top, 2 right, 4 bottom, 8 left. */
function tileAt(rows: readonly string[], column: number, row: number): number {
  const isOpen = (dx: number, dy: number): boolean => (rows[row + dy]?.[column + dx] ?? '#') !== '#';
  if (isOpen(0, 0)) return 0;
  return 1 + (isOpen(0, -1) ? 1 : 0) + (isOpen(1, 0) ? 2 : 0) + (isOpen(0, 1) ? 4 : 0) + (isOpen(-1, 0) ? 8 : 0);
}

function roomFrom(rows: readonly string[]): RoomDefinition {
  const columns = rows[0].length;
  const places = rows.flatMap((line, row) => [...line].map((letter, column) => ({ letter, column, row })));
  const cells = places.map(({ column, row }) => tileAt(rows, column, row));
  const placed = places
    .filter(({ letter }) => letter in LEGEND)
    .map(({ letter, column, row }) => ({
      ...LEGEND[letter],
      x: (column + 0.5) * TILE,
      y: (row + (letter === 'o' ? 0.5 : 1)) * TILE,
    }));
  return defineRoom({
    name: 'level',
    width: columns * TILE,
    height: rows.length * TILE,
    layers: [
      ...horizon,
      { name: 'ground', tiles: { tileWidth: TILE, tileHeight: TILE, columns, cells, sets: [{ sprite: 'ground' }] } },
    ],
    cameras: [{ follow: Player, lerp: 0.14, deadZone: [16, 48], offset: [24, 0] }],
    instances: [...placed, { object: Score }],
  });
}

/** Makes the game for a level that is drawn in letters. */
export function createPlatformer(level: readonly string[]): Game {
  return createGame({
    width: 320,
    height: 180,
    sprites,
    sounds: sounds('jump', 'swish', 'hit', 'coin', 'fanfare'),
    objects: [Player, Coin, Spikes, Checkpoint, Flag, Afterimage, Score, Plant, Puff],
    rooms: [roomFrom(level)],
    globals: { coins: 0, won: false },
    input: {
      left: arrows.left,
      right: arrows.right,
      jump: ['Space', 'KeyZ', 'ArrowUp', 'KeyW', 'PadA'],
      dash: ['KeyX', 'ShiftLeft', 'ShiftRight', 'PadX'],
    },
  });
}
