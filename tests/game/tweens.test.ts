import type { Ease } from 'tickstage';
import { describe, expect, it } from 'vitest';
import { alone, noteStep, track } from '../support/games.js';

describe('a tween', () => {
  it('changes fields, vars and each channel of a tint, and ends once', () => {
    const ends: number[] = [];
    const me = alone({ vars: { hp: 8 }, on: { 'tweenEnd.in': noteStep(ends) } });
    me.tween({ x: 10, tint: 0xff0001, vars: { hp: 0 } }, 0.04, 'seconds', { id: 'in' });
    expect(track(me.game, 3, () => [me.x, me.tint, me.vars.hp])).toEqual([
      [5, 0xff8080, 4],
      [10, 0xff0001, 0],
      [10, 0xff0001, 0],
    ]);
    expect(ends).toEqual([2]);
  });

  it('takes over only the numbers that it changes', () => {
    const me = alone();
    me.tween({ x: 40, y: 40 }, 4, 'steps');
    me.game.step();
    me.tween({ x: 0 }, 2, 'steps');
    expect(track(me.game, 3, () => [me.x, me.y])).toEqual([
      [5, 20],
      [0, 30],
      [0, 40],
    ]);
  });

  it('stops where it is when cancelled, with no tweenEnd', () => {
    const ends: number[] = [];
    const me = alone({ on: { 'tweenEnd.*': noteStep(ends) } });
    me.tween({ x: 40 }, 4, 'steps', { id: 'go' });
    me.game.step();
    me.cancel('go');
    me.game.step(5);
    expect([me.x, ends]).toEqual([10, []]);
  });

  it('refuses what it cannot change', () => {
    const me = alone();
    expect(() => me.tween({ alhpa: 0 } as never, 1, 'steps')).toThrow('Did you mean "alpha"?');
    expect(() => me.tween({ vars: { hp: 1 } }, 1, 'steps')).toThrow('"hp" at the start of a tween');
    expect(() => me.tween({ x: 1 }, 1, 'steps', { ease: 'quadin' as Ease })).toThrow('Did you mean "quadIn"?');
  });
});

// Where Robert Penner's curves are, a quarter and half of the way in.
it.each([
  ['quad', 0.0625, 0.25],
  ['cubic', 0.015625, 0.125],
  ['quart', 0.003906, 0.0625],
  ['quint', 0.000977, 0.03125],
  ['sine', 0.07612, 0.292893],
  ['expo', 0.005524, 0.03125],
  ['circ', 0.031754, 0.133975],
  ['back', -0.064137, -0.087698],
  ['elastic', -0.005524, -0.015625],
  ['bounce', 0.027344, 0.234375],
])('the %s easings follow their curve, and end exactly', (name, quarter, half) => {
  const [easeIn, easeOut, both] = ['In', 'Out', 'InOut'].map((way) => {
    const me = alone();
    me.tween({ x: 1 }, 4, 'steps', { ease: `${name}${way}` as Ease });
    return track(me.game, 4, () => me.x);
  });
  const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 5));
  expect(easeIn.slice(0, 2)).toEqual(near(quarter, half));
  expect(easeOut.slice(1)).toEqual([...near(1 - half, 1 - quarter), 1]);
  expect(both).toEqual([...near(half / 2, 0.5, 1 - half / 2), 1]);
});
