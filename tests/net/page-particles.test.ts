import { createGame, defineObject } from 'tickstage';
import { defineParticles, particles } from 'tickstage/particles';
import { describe, expect, test } from 'vitest';
import { duel } from './support.js';

const [own, ruled] = [0, 1].map(() => defineParticles({ count: [3, 9], life: 300, speed: [1, 2] }));
const label = defineParticles({ text: {}, life: 300 });
const Bell = defineObject({
  name: 'bell',
  on: {
    'pressed.ring'(me) {
      me.game.plugin(particles).burst(ruled, me, { count: 1 });
      me.game.broadcast('rung', null);
      me.game.plugin(particles).burst(ruled, me, { count: 20 });
    },
    'pressed.leave'({ game }) {
      game.broadcast('rung', null);
      game.gotoRoom('hall');
    },
  },
});
const makeHall = () =>
  createGame({
    objects: [Bell],
    plugins: [particles],
    players: 2,
    input: { ring: 'KeyR', fidget: 'KeyF', leave: 'KeyL' },
    rooms: [{ name: 'hall', instances: [{ object: Bell }] }],
  });

/** What the first machine shows half a second after a key, with or without rollbacks in the meantime. */
function after(key, arrange, rollsBack) {
  const { a, b, run } = duel({ delay: 100, server: true }, { allow: {} }, makeHall);
  const play = (ticks) => run(ticks, (tick) => rollsBack && tick % 3 === 0 && b.match.input.tap('KeyF'));
  const effects = a.game.plugin(particles);
  play(12);
  const before = a.match.stats.rollbacks;
  arrange(a, effects);
  a.match.input.tap(key);
  play(30);
  expect([a.match.stats.rollbacks - before > 8, a.errors]).toEqual([rollsBack, []]);
  return [own, label, ruled].map((type) => effects.list(type));
}

const inStep = ({ game }, act) => game.tag$('rung').subscribe(act);
const emit = (effects) => {
  effects.burst(own, { x: 5, y: 5 }, { count: 4 });
  effects.emit(own, { x: 9, y: 9 }, { rate: 2 });
  effects.text(label, 'hi', { x: 0, y: 0 });
};

describe.each([
  ['between ticks', (_, act) => act(), 21],
  ['in a predicted step', inStep, 20],
  ['at a confirmed step', ({ match }, act) => match.tag$('rung').subscribe(act), 0],
])('rollbacks change nothing of what the page does to particles %s', (_, when, leftByClear) => {
  test('emitting', () => {
    const arrange = (a, effects) => when(a, () => emit(effects));
    const shown = after('KeyR', arrange, true);
    expect(shown.map(({ length }) => length)).toEqual([6, 1, 21]);
    expect(shown).toEqual(after('KeyR', arrange, false));
  });

  test('clearing', () => {
    const arrange = (a, effects) =>
      when(a, () => {
        emit(effects);
        effects.clear();
        effects.burst(own, { x: 0, y: 0 }, { count: 2 });
      });
    expect(after('KeyR', arrange, true).map(({ length }) => length)).toEqual([2, 0, leftByClear]);
  });
});

test("a rollback does not bring the page's particles into the room that followed them", () => {
  expect(after('KeyL', (a, effects) => inStep(a, () => emit(effects)), true)).toEqual([[], [], []]);
});
