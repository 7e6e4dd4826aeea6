import { defineObject } from 'tickstage';
import { health } from 'tickstage/behaviours';
import { sequences, skipSequence, startSequence } from 'tickstage/sequences';
import { expect, test } from 'vitest';
import { makeGame, track } from '../support/games.js';

const Hero = defineObject({
  name: 'hero',
  behaviours: [health({ max: 8 })],
  vars: { hp: 0, arm: { hand: { x: 0, y: 0 } } },
});
const make = () => makeGame([Hero], { plugins: [sequences] });

test('a tween changes nested vars, takes over only the same one, and goes on after a load', () => {
  const [game, loaded] = [make(), make()];
  const me = game.spawn(Hero);
  me.tween({ vars: { health: { hp: 0 }, arm: { hand: { x: 4, y: 4 } } } }, 4, 'steps');
  game.step();
  me.tween({ vars: { hp: 3, arm: { hand: { y: -2 } } } }, 3, 'steps');
  loaded.load(game.save());
  for (const each of [game, loaded]) {
    const { vars } = each.first(Hero)!;
    expect(track(each, 3, () => [vars.health.hp, vars.hp, vars.arm.hand.x, vars.arm.hand.y].join())).toEqual([
      '4,1,2,0',
      '2,2,3,-1',
      '0,3,4,-2',
    ]);
  }
});

test('a tween passes over a part of vars that the game has removed', () => {
  const me = make().spawn(Hero);
  me.tween({ x: 4, vars: { arm: { hand: { x: 4 } } } }, 2, 'steps');
  Object.assign(me.vars, { arm: null });
  me.game.step(2);
  expect([me.x, me.vars.arm]).toEqual([4, null]);
});

test('a skipped tween sets nested vars, and keeps those beside them', () => {
  const me = make().spawn(Hero);
  startSequence(me, [{ tween: { vars: { arm: { hand: { x: 4 } } } }, over: 9 }]);
  me.game.step();
  skipSequence(me);
  expect(me.vars.arm).toEqual({ hand: { x: 4, y: 0 } });
});

test('a wrong target is refused by its path', () => {
  const me = make().spawn(Hero);
  // @ts-expect-error It is no number.
  expect(() => me.tween({ vars: { health: 1 } }, 1, 'steps')).toThrow(/"health" at the start .* but is an object\./);
  // @ts-expect-error There is no such field.
  expect(() => me.tween({ vars: { health: { hq: 1 } } }, 1, 'steps')).toThrow(/"health.hq" at the start .* undefined/);
});
