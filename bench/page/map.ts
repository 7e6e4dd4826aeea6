import { createGame } from 'tickstage';
import { compare, type Result } from '../measure.js';
import { CROWD } from '../walker.js';
import { type Contestant, contest, tickstage } from './contestant.js';
import { DISC } from './images.js';

function scrollingMap(side: number): Promise<Contestant> {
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

export async function mapCase(): Promise<Result[]> {
  const [large, small] = await contest([await scrollingMap(1000), await scrollingMap(100)], 50, 100);
  return [compare('A frame of a 1,000×1,000 map / a 100×100 one, main thread', large.main, small.main, 1.5)];
}
