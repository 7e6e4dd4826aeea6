import { createGame, defineObject } from 'tickstage';
import { BULLETS, CROWD } from '../walker.js';
import type { Contestant } from './contestant.js';
import { tickstage } from './tickstage.js';

const { width, height, size } = CROWD;

const Bullet = defineObject({
  name: 'bullet',
  sprite: 'bullet',
  vars: { stepsLeft: BULLETS.lifeSteps },
  on: {
    step(me) {
      if (--me.vars.stepsLeft === 0) me.destroy();
    },
  },
});

const Gun = defineObject({
  name: 'gun',
  on: {
    step({ game }) {
      const { random } = game;
      for (let i = 0; i < BULLETS.perStep; i++)
        game.spawn(Bullet, { x: random.float(width), y: random.float(height) }).hSpeed = random.float(-4, 4);
    },
  },
});

/** Makes and destroys as many bullets in each step, with no pool. */
export function ourBullets(image: string): Promise<Contestant> {
  const game = createGame({
    objects: [Gun, Bullet],
    sprites: [{ name: 'bullet', image, width: size, height: size, origin: [size / 2, size / 2] }],
    rooms: [{ name: 'range', width, height, layers: [{ name: 'air', sort: 'none' }], instances: [{ object: Gun }] }],
  });
  return tickstage(game);
}
