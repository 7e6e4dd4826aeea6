import { createGame } from 'tickstage';
import { compare, median, percentile, type Result } from '../measure.js';
import { CROWD, crowd } from '../walker.js';
import { type Contestant, contest, discImage, tickstage } from './contestant.js';
import { phaserCrowd } from './phaser-crowd.js';

declare global {
  interface Window {
    cases: Record<string, () => Promise<Result[]>>;
  }
}

async function crowdCase(): Promise<Result[]> {
  const image = discImage();
  // The warm-up outlasts the longest timer, so that states change at their steady rate.
  const [ours, phaser] = await contest(
    [await tickstage(crowd(10_000, image)), await phaserCrowd(10_000, image)],
    CROWD.mostSteps,
    200,
  );
  if (ours.covered < 0.5 || Math.abs(ours.covered - phaser.covered) > 0.02) {
    throw new Error(`The pictures differ: ${ours.covered} and ${phaser.covered} of them are covered.`);
  }
  return [
    compare('Crowd of 10,000, main thread / Phaser', median(ours.main), median(phaser.main), 0.25),
    compare('The same, 99th percentile', percentile(ours.main, 0.99), percentile(phaser.main, 0.99)),
    compare('The same with rasterising in software', median(ours.rasterised), median(phaser.rasterised)),
  ];
}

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
    sprites: [{ name: 'tile', image: discImage(), width: size, height: size }],
    rooms: [{ name: 'map', width: side * size, height: side * size, layers: [{ name: 'ground', tiles }] }],
    width,
    height,
  });
  return tickstage(game, () => game.camera.teleport((side * size) / 2 + (game.stepCount % 100), (side * size) / 2));
}

async function mapCase(): Promise<Result[]> {
  const [large, small] = await contest([await scrollingMap(1000), await scrollingMap(100)], 50, 100);
  return [
    compare('A frame of a 1,000×1,000 map / a 100×100 one, main thread', median(large.main), median(small.main), 1.5),
  ];
}

window.cases = { crowd: crowdCase, map: mapCase };
