import { createActor } from 'xstate';
import { compare, type Result, race } from '../measure.js';
import { crowd, Walker, walkAndRest } from '../walker.js';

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

const AT_ONCE = 1000;

/** XState gets actions that do nothing and a clock that keeps no timers, and has no position or `vars` to make. */
export function spawning(): Result[] {
  const game = crowd(0);
  const machine = walkAndRest.provide({ actions: { setOff() {}, halt() {} }, delays: { spell: 500 } } as never);
  const clock = { setTimeout: () => 0, clearTimeout() {} };
  const [ours, theirs] = race(
    100,
    () => {
      for (const me of Array.from({ length: AT_ONCE }, () => game.spawn(Walker))) me.destroy();
    },
    () => {
      for (const actor of Array.from({ length: AT_ONCE }, () => createActor(machine, { clock }).start())) actor.stop();
    },
  );
  return [
    compare("Spawn and destroy 1,000 with a machine and a timer / XState's create, start and stop", ours, theirs, 0.5),
  ];
}
