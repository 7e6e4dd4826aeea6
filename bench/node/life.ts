import { compare, type Result, race } from '../measure.js';
import { crowd } from '../walker.js';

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
  return [
    compare(
      'Spawn, step and destroy with pending timers: 100,000 / 10,000',
      large,
      tenSmall.map((time) => time / 10),
      15,
    ),
  ];
}
