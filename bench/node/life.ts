import { createGame, defineObject } from 'tickstage';
import { compare, type Result, race } from '../measure.js';
import { crowd, Walker } from '../walker.js';

function liveAndDie(count: number): void {
  const game = crowd(count);
  for (const me of game.all()) me.setAlarm('later', 1000);
  game.step(10);
  for (const me of game.all()) me.destroy();
  game.step();
}

export function life(): Result[] {
  // Ten small worlds a round, so that the collections which they cause are counted too.
  const [large, tenSmall] = race(
    3,
    () => liveAndDie(100_000),
    () => Array(10).fill(10_000).forEach(liveAndDie),
  );
  return [compare('Spawn, step and destroy with pending timers: 100,000 / 10,000', large, tenSmall / 10, 15)];
}

function heapMegabytes(): number {
  if (!globalThis.gc) throw new Error('Run this with --expose-gc.');
  globalThis.gc();
  return process.memoryUsage().heapUsed / 2 ** 20;
}

export function heap(): Result[] {
  const Mayfly = defineObject({
    name: 'mayfly',
    parent: Walker,
    on: {
      create: (me) => me.setAlarm('die', me.game.random.int(1, 20)),
      'alarm.die': (me) => me.destroy(),
      destroy: (me) => me.game.broadcast('died', me),
      'tag.died': () => {},
      'collisionStart.mayfly': () => {},
    },
  });
  const game = createGame({ objects: [Mayfly], sprites: [{ name: 'walker', image: '', width: 16, height: 16 }] });
  game.phase$('step').subscribe(({ step }) => game.spawn(Mayfly, { x: (step * 7) % 100, name: `fly${step}` }));
  game.step(100_000, { draw: false });
  const early = heapMegabytes();
  game.step(900_000, { draw: false });
  return [
    compare(
      'Heap, spawning and destroying in each step: after 1,000,000 / 100,000 steps',
      heapMegabytes(),
      early,
      1.05,
      'MB',
    ),
  ];
}
