import { createGame, defineRoom, type Game, type PlacedInstance, type RoomDefinition } from 'tickstage';
import { sounds } from '../assets/sounds.js';
import { sprites } from '../assets/sprites.js';
import { horizon, Puff } from '../shared/scenery.js';
import { arrows } from '../shared/walking.js';
import type { Level } from './level.js';
import { Player } from './player.js';
import { Afterimage, Checkpoint, Coin, Flag, Hint, Lift, Plant, Score, Spikes } from './things.js';
import { TILE, tilesFrom } from './tiles.js';

const LEGEND: Record<string, Pick<PlacedInstance, 'object' | 'sprite' | 'depth'>> = {
  P: { object: Player },
  o: { object: Coin },
  '^': { object: Spikes },
  '!': { object: Checkpoint, depth: 2 },
  F: { object: Flag, depth: 2 },
  v: { object: Hint, depth: 2 },
  T: { object: Plant, sprite: 'tree', depth: 150 },
  b: { object: Plant, sprite: 'bush', depth: 150 },
};

function roomFrom({ rows, lifts = [] }: Level): RoomDefinition {
  const columns = rows[0].length;
  const places = rows.flatMap((line, row) => [...line].map((letter, column) => ({ letter, column, row })));
  const placed = places
    .filter(({ letter }) => letter in LEGEND)
    .map(({ letter, column, row }) => ({
      ...LEGEND[letter],
      x: (column + 0.5) * TILE,
      y: (row + (letter === 'o' ? 0.5 : 1)) * TILE,
    }));
  const moving = lifts.map(({ from, to, steps }) => ({
    object: Lift,
    x: from[0] * TILE,
    y: from[1] * TILE,
    vars: { toX: to[0] * TILE, toY: to[1] * TILE, steps },
  }));
  return defineRoom({
    name: 'level',
    width: columns * TILE,
    height: rows.length * TILE,
    layers: [...horizon, { name: 'ground', tiles: tilesFrom(rows) }],
    cameras: [{ follow: Player, lerp: 0.14, deadZone: [16, 48], offset: [24, 0] }],
    instances: [...placed, ...moving, { object: Score }],
  });
}

/** Makes the game for a level that is drawn in letters. */
export function createPlatformer(level: Level): Game {
  return createGame({
    width: 320,
    height: 180,
    sprites,
    sounds: sounds('jump', 'swish', 'hit', 'coin', 'fanfare'),
    objects: [Player, Coin, Spikes, Checkpoint, Flag, Lift, Hint, Afterimage, Score, Plant, Puff],
    rooms: [roomFrom(level)],
    globals: { coins: 0, won: false },
    input: {
      left: [...arrows.left, 'StickLeft'],
      right: [...arrows.right, 'StickRight'],
      down: [...arrows.down, 'StickDown'],
      jump: ['Space', 'KeyZ', 'ArrowUp', 'KeyW', 'PadA', 'TouchJump'],
      dash: ['KeyX', 'ShiftLeft', 'ShiftRight', 'PadX', 'TouchDash'],
    },
  });
}
