import { createGame, defineObject, type Mask, type TileDefinition } from 'tickstage';
import { compare, type Result, race } from '../measure.js';

const SIDE = 64;
const BOX = { x: -4, y: -4, width: 8, height: 8 };
const SLOPE: Mask = {
  points: [
    [0, 16],
    [16, 0],
    [16, 16],
  ],
};

/** 2,000 bodies that wander in a walled yard with a pillar in every sixth cell. */
function wandering(mask: Mask, pillar: TileDefinition = {}): () => void {
  const cells = Array.from({ length: SIDE * SIDE }, (_, at) => {
    const place = [at % SIDE, Math.floor(at / SIDE)];
    return place.some((each) => each % (SIDE - 1) === 0) ? 1 : place.every((each) => each % 6 === 0) ? 2 : 0;
  });
  const Walker = defineObject({
    name: 'walker',
    mask,
    blockedBy: ['rocks'],
    on: {
      step(me) {
        if ((me.game.stepCount + me.id) % 20 === 0)
          Object.assign(me, { direction: me.game.random.float(360), speed: 1.5 });
      },
    },
  });
  const sets = [{ sprite: 'rock', tiles: { 1: pillar } }];
  const game = createGame({
    objects: [Walker],
    sprites: [{ name: 'rock', image: 'rock.png', width: 16, height: 16, frames: 2 }],
    rooms: [
      {
        name: 'yard',
        layers: [{ name: 'rocks', tiles: { tileWidth: 16, tileHeight: 16, columns: SIDE, cells, sets } }],
      },
    ],
  });
  for (let i = 0; i < 2000; i++)
    game.spawn(Walker, { x: 24 + (i % 200) * 4.8, y: 56 + Math.floor(i / 200) * 96, speed: 1 });
  return () => game.step(1, { draw: false });
}

export function walls(): Result[] {
  const [boxes, circles, slopes] = race(
    200,
    wandering(BOX),
    wandering({ radius: 4 }),
    wandering(BOX, { shapes: [SLOPE] }),
  );
  return [
    compare('A step of 2,000 bodies among tiles: circles / boxes', circles, boxes),
    compare('The same, boxes among slopes / among whole tiles', slopes, boxes),
  ];
}
