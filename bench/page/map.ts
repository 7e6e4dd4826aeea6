import { createGame } from 'tickstage';
import { CROWD } from '../walker.js';
import type { Contestant } from './contestant.js';
import { DISC } from './images.js';
import { tickstage } from './tickstage.js';

export function scrollingMap(side: number): Promise<Contestant> {
  const { width, height, size } = CROWD;
  const tiles = {
    tileWidth: size,
    tileHeight: size,
    columns: side,
    cells: new Uint32Array(side * side).fill(1),
    sets: [{ sprite: 'tile' }],
  };
  const game = createGame({
    objects: [],
    sprites: [{ name: 'tile', image: DISC, width: size, height: size }],
    rooms: [{ name: 'map', width: side * size, height: side * size, layers: [{ name: 'ground', tiles }] }],
    width,
    height,
  });
  return tickstage(game, () => game.camera.teleport((side * size) / 2 + (game.stepCount % 100), (side * size) / 2));
}
