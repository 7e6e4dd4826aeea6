import { defineObject } from 'tickstage';
import { navigation } from 'tickstage/navigation';
import { makeGame } from '../support/games.js';

export const TILE = 16;
export const Crate = defineObject({ name: 'crate', mask: { width: TILE, height: TILE } });
export const Pawn = defineObject({ name: 'pawn' });
export const SPRITES = [{ name: 'tiles', image: 'tiles.png', width: TILE, height: TILE, frames: 10 }];

/** `#` is a tile of "walls", a digit a tile of "ground" with that `cost`, and a space has no ground. */
export function layersOf(map: string[]) {
  const tiles = Object.fromEntries([2, 3, 4, 5, 6, 7, 8, 9].map((cost) => [cost - 1, { properties: { cost } }]));
  const layer = (name, cellOf) => ({
    name,
    tiles: {
      tileWidth: TILE,
      tileHeight: TILE,
      columns: map[0].length,
      cells: [...map.join('')].map(cellOf),
      sets: [{ sprite: 'tiles', tiles }],
    },
  });
  return [
    layer('ground', (mark) => (mark === ' ' ? 0 : Number(mark) || 1)),
    layer('walls', (mark) => Number(mark === '#')),
  ];
}

export function roomOf(name: string, map: string[], more = {}) {
  return { name, width: map[0].length * TILE, height: map.length * TILE, layers: layersOf(map), ...more };
}

export function gameOn(map: string[], objects: any[] = [], options = {}) {
  const rooms = [roomOf('map', map)];
  const game = makeGame([Crate, Pawn, ...objects], { plugins: [navigation], sprites: SPRITES, rooms, ...options });
  game.start();
  return game;
}

export function gridOf(game, options = {}) {
  return (game as ReturnType<typeof gameOn>).plugin(navigation).grid({ blockedBy: ['walls', Crate], ...options });
}

export function middle(column: number, row: number) {
  return { x: (column + 0.5) * TILE, y: (row + 0.5) * TILE };
}
