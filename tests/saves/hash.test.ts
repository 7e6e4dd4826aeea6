import { createGame, defineObject } from 'tickstage';
import { expect, test } from 'vitest';
import { assign, createMachine, raise } from 'xstate';
import { coreOf } from '../../src/core/core.js';
import { plainFieldsOf } from '../../src/game/instance/saved-fields.js';
import { DataHash } from '../../src/state/hash.js';
import { seeds } from '../support/games.js';

/** The hash as the file format defines it, which recordings are checked by. */
function hashOfCapture(game) {
  const { data, refer } = coreOf(game).saves.capture('hash');
  return new DataHash(refer).of(data).hex;
}

const flip = { initial: 'a', states: { a: { after: { 40: 'b' }, on: { go: 'b' } }, b: { after: { 25: 'a' } } } };
const objects = [
  defineObject({ name: 'bare' }),
  defineObject({ name: 'set', sprite: 'once', depth: 3, sortOffset: 2, persistent: true, visible: false }),
  defineObject({ name: 'holder', vars: { n: 0, text: 'é', none: null, list: [1] }, mask: { radius: 4 } }),
  defineObject({ name: 'flip', sprite: 'loop', vars: { n: 0 }, machine: createMachine(flip) }),
  defineObject({
    name: 'both',
    machine: createMachine({
      type: 'parallel',
      context: { n: 0 },
      on: { poke: { actions: [assign({ n: ({ context }) => context.n + 1 }), raise({ type: 'go' }, { delay: 70 })] } },
      states: { left: flip, right: { initial: 'a', states: { a: { on: { go: 'b' } }, b: { on: { poke: 'a' } } } } },
    }),
  }),
];
const sprites = ['loop', 'once'].map((name) => ({
  name,
  image: '',
  width: 8,
  height: 8,
  frames: 3,
  fps: 20,
  loop: name === 'loop',
}));

const CHANGES = [
  (me) => me.send({ type: 'go' }),
  (me) => me.send({ type: 'poke' }),
  (me, random) => me.setAlarm(random.pick(['one', 'two']), random.int(1, 9)),
  (me, random) => me.sendLater({ type: 'go', by: 1 }, random.float(0.1), 'seconds'),
  (me, random) => me.play(random.pick(['loop', 'once']), { loop: random.chance(0.5) }),
  (me, random) => Object.assign(me, { sprite: random.pick(['loop', 'once', null]) }),
  (me, random) => Object.assign(me, { blend: random.pick(['add', 'normal']), tint: random.pick([0xffffff, 7]) }),
  (me, random) => Object.assign(me, { mask: random.pick([null, { radius: 4 }, { radius: 5 }]) }),
  (me, random) => Object.assign(me, { name: `n${me.id}`, depth: random.int(4), layer: 'front' }),
  (me, random) => Object.assign(me, { hSpeed: random.int(-1, 1), direction: random.pick([0, 45]) }),
  (me, random) => Object.assign(me.vars, { other: random.pick([1, me, me.game.all()[0].vars]) }),
  (me) => me.tween({ alpha: 0.5 }, 3, 'steps'),
  // A new field is tried here without being listed.
  ...Array(8).fill((me, random) => {
    const [key, value] = random.pick(Object.entries(plainFieldsOf(me)));
    if (typeof value === 'boolean') me[key] = !value;
    else if (typeof value === 'number' && key !== 'tint') me[key] = random.pick([0, -0, 1, 2, 0.5]);
  }),
];

test('the hash that reads the rows is the hash of the captured world', () => {
  for (const seed of seeds(20)) {
    const layers = [{ name: 'back' }, { name: 'front' }];
    const rooms = [{ name: 'room', layers, instances: objects.flatMap((object) => [{ object }, { object }]) }];
    const game = createGame({ objects, sprites, rooms, seed });
    const { random } = createGame({ objects: [], seed });
    game.step();
    for (let round = 0; round < 60; round++) {
      random.pick(CHANGES)(random.pick(game.all()), random);
      if (random.chance(0.5)) game.step();
      expect(game.hash(), `seed ${seed}, round ${round}`).toBe(hashOfCapture(game));
    }
  }
});
