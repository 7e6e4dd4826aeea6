import { createGame, defineObject } from 'tickstage';
import { compare, type Result, race } from '../measure.js';

const SIZE = 16;
/** One instance to a square of this side, so that about one in four touches another. */
const SPACING = 64;

function colliding(count: number): { step: () => void; bruteForce: () => void; hits: number[] } {
  const hits = [0, 0];
  const Ball = defineObject({
    name: 'ball',
    mask: { width: SIZE, height: SIZE },
    on: { 'collision.ball': () => void hits[0]++ },
  });
  const game = createGame({ objects: [Ball] });
  const { random } = game;
  const side = Math.sqrt(count) * SPACING;
  for (let i = 0; i < count; i++)
    game.spawn(Ball, { x: random.float(side), y: random.float(side), speed: 1, direction: random.float(360) });
  const balls = game.all().map(({ x, y, hSpeed, vSpeed }) => ({ x, y, hSpeed, vSpeed }));
  const [xs, ys] = [new Int32Array(count), new Int32Array(count)];
  const bruteForce = (): void => {
    balls.forEach((ball, i) => {
      ball.x += ball.hSpeed;
      ball.y += ball.vSpeed;
      xs[i] = Math.round(ball.x);
      ys[i] = Math.round(ball.y);
    });
    for (let i = 0; i < count; i++) {
      for (let j = 0; j < i; j++) if (Math.abs(xs[i] - xs[j]) < SIZE && Math.abs(ys[i] - ys[j]) < SIZE) hits[1] += 2;
    }
  };
  return { step: () => game.step(1, { draw: false }), bruteForce, hits };
}

export function collisions(): Result[] {
  const small = colliding(5000);
  const [ours, brute] = race(60, small.step, small.bruteForce);
  if (small.hits[0] !== small.hits[1])
    throw new Error(`The grid and brute force disagree: ${small.hits.join(' and ')} hits.`);
  const [large, smallAgain] = race(40, colliding(50_000).step, colliding(5000).step);
  return [
    compare('A step of 5,000 moving, colliding instances / brute force', ours, brute, 0.1),
    compare('The same at one density: 50,000 / 5,000', large, smallAgain, 15),
  ];
}
