import { createGame, defineObject, type Game, type Instance } from 'tickstage';
import { createActor, createMachine } from 'xstate';
import { compare, type Result, race } from '../measure.js';

// What waiting costs: for a guard, a tag or an alarm.

const watchful = createMachine({
  initial: 'idle',
  states: { idle: { on: { step: { guard: 'isFar', target: 'lost' } } }, lost: {} },
});

/** Visible instances that move and animate. With `machine`, each polls a guard that stays false. */
export function drifters(count: number, machine = false): Game {
  const Drifter = defineObject({
    name: 'drifter',
    sprite: 'dot',
    ...(machine && { machine: watchful, guards: { isFar: (me: Instance) => me.x > 1e9 } }),
  });
  const sprites = [{ name: 'dot', image: '', width: 16, height: 16, frames: 4 }];
  const game = createGame({ objects: [Drifter], sprites });
  for (let i = 0; i < count; i++) game.spawn(Drifter, { x: i % 600, y: i % 400, speed: 0.01, direction: i });
  return game;
}

export function polling(): Result[] {
  const count = 10_000;
  const Guard = defineObject({ name: 'guard', machine: watchful, guards: { isFar: (me) => me.x > 1e9 } });
  const game = createGame({ objects: [Guard] });
  for (let i = 0; i < count; i++) game.spawn(Guard, { x: i / 3 });
  const plain = createMachine({ ...watchful.config, context: ({ input }) => ({ x: input }) }).provide({
    guards: { isFar: ({ context }) => context.x > 1e9 },
  });
  const actors = Array.from({ length: count }, (_, i) => createActor(plain, { input: i / 3 }).start());
  const step = { type: 'step' };
  const [ours, sent] = race(
    200,
    () => game.step(1, { draw: false }),
    () => {
      for (const actor of actors) actor.send(step);
    },
  );
  return [compare('A whole step of 10,000 machines that poll a false guard / send to each', ours, sent, 1 / 20)];
}

function hundredBroadcasts(count: number): () => void {
  const Listener = defineObject({ name: 'listener', vars: { heard: 0 }, on: { 'tag.ping': (me) => me.vars.heard++ } });
  const Deaf = defineObject({ name: 'deaf' });
  const game = createGame({ objects: [Listener, Deaf] });
  for (let i = 0; i < count; i++) game.spawn(i % (count / 100) === 0 ? Listener : Deaf);
  return () => {
    for (let i = 0; i < 100; i++) game.broadcast('ping');
  };
}

export function tags(): Result[] {
  const [many, few] = race(400, hundredBroadcasts(100_000), hundredBroadcasts(1000));
  return [compare('100 broadcasts to 100 listeners: among 100,000 / among 1,000', many, few, 1.5)];
}

export function alarms(): Result[] {
  const [waiting, without] = [drifters(100_000), drifters(100_000)];
  for (const me of waiting.all()) me.setAlarm('later', 10_000 + (me.id % 1000));
  const [ours, bare] = race(
    200,
    () => waiting.step(),
    () => without.step(),
  );
  return [compare('A step of 100,000 instances: each with a waiting alarm / with none', ours, bare, 1.1)];
}
