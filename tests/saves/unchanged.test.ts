import { createGame, defineObject, definePlugin } from 'tickstage';
import { expect, test } from 'vitest';
import { createMachine } from 'xstate';

// A snapshot shares the last one's copy of an instance that has not changed. So no change may go unnoticed.

const marks = definePlugin({
  name: 'marks',
  instanceState: { count: 0 },
  setup: ({ stateOf }) => ({ mark: (me) => stateOf(me).count++ }),
});

function makeGame() {
  const lent = [];
  const Thing = defineObject({
    name: 'thing',
    sprite: 'run',
    persistent: true,
    machine: createMachine({
      initial: 'a',
      on: { lend: { actions: ({ context }) => void lent.push(context) } },
      states: { a: { on: { go: 'b' }, after: { 9000: 'b' } }, b: { on: { go: 'a' } } },
    }),
    on: { outsideRoom() {}, boom: () => JSON.parse('') },
  });
  const layers = [{ name: 'low' }, { name: 'high' }];
  const game = createGame({
    objects: [Thing],
    players: 2,
    plugins: [marks],
    sprites: ['run', 'jump'].map((name) => ({ name, image: '', width: 8, height: 8, frames: 2, fps: 30 })),
    timelines: [{ name: 'intro', moments: { 5: { type: 'go' } } }],
    rooms: ['a', 'b'].map((name) => ({ name, layers })),
  });
  game.errors$.subscribe(() => {});
  game.start();
  // The first teaches the engine the machine's transitions, so that the second needs no actor.
  const first = game.spawn(Thing);
  for (const type of ['go', 'go', 'lend']) first.send({ type });
  return { game, me: game.spawn(Thing), lent };
}

const FIELDS = {
  layer: 'high',
  depth: 3,
  sprite: 'jump',
  mask: { radius: 2 },
  visible: false,
  persistent: false,
  runsWhilePaused: true,
  player: 1,
  friction: 1,
  gravity: 1,
  gravityDirection: 0,
  z: 4,
  x: -99,
};
const CHANGES: Record<string, (made) => unknown> = {
  ...Object.fromEntries(
    Object.entries(FIELDS).map(([key, value]) => [key, ({ me }) => Object.assign(me, { [key]: value })]),
  ),
  play: ({ me }) => me.play('run', { loop: false }),
  moveTo: ({ me }) => me.moveTo(99, 99, 1),
  tween: ({ me }) => me.tween({ alpha: 0 }, 99, 'steps'),
  timeline: ({ me }) => me.startTimeline('intro'),
  alarm: ({ me }) => me.setAlarm('bell', 50),
  transition: ({ me }) => me.send({ type: 'go' }),
  actor: ({ me }) => Object.assign(me.actor.getSnapshot().context, { n: 1 }),
  fault: ({ me }) => me.send({ type: 'boom' }),
  deactivate: ({ me }) => me.deactivate(),
  destroy: ({ me }) => me.destroy(),
  pluginState: ({ game, me }) => game.plugin(marks).mark(me),
  room: ({ game }) => game.gotoRoom('b'),
};

test.each(Object.keys(CHANGES))('snapshots hold a change of %s', (name) => {
  const made = makeGame();
  const { game } = made;
  const moments = [];
  for (let step = 0; step < 8; step++) {
    moments.push([game.snapshot(), game.hash()]);
    if (step === 1) CHANGES[name](made);
    game.step();
  }
  for (const index of [7, 0, 3, 2, 6, 1]) {
    game.restore(moments[index][0]);
    expect(game.hash(), `step ${index}`).toBe(moments[index][1]);
  }
});

test('a context that an inline action has kept can change between snapshots', () => {
  const { game, me, lent } = makeGame();
  me.send({ type: 'lend' });
  const [before, hash] = [game.snapshot(), game.hash()];
  lent.at(-1).n = 1;
  expect(game.hash()).not.toBe(hash);
  game.restore(before);
  expect(game.hash()).toBe(hash);
});

test('a load makes no actor that nothing needs, and one that is made later is where the save was', () => {
  const { game, me } = makeGame();
  game.step(30);
  game.load(game.save());
  expect(Reflect.get(me, 'chart').made).toBe(null);
  game.step(509);
  expect(me.state).toBe('a');
  expect(me.actor.getSnapshot().can({ type: 'go' })).toBe(true);
  game.step();
  expect(me.actor.getSnapshot().value).toBe('b');
});
