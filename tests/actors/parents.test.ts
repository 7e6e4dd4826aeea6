import { defineObject } from 'tickstage';
import { expect, it } from 'vitest';
import { createMachine } from 'xstate';
import { logging, makeGame } from '../support/games.js';

it('a child inherits vars and defaults one by one, and counts as its ancestors', () => {
  const Enemy = defineObject({ name: 'enemy', vars: { hp: 3, worth: 1 }, depth: 7, visible: false });
  const Bat = defineObject({ name: 'bat', parent: Enemy, vars: { hp: 1 }, visible: true });
  const game = makeGame([Enemy, Bat]);
  const [bat, enemy] = [game.spawn(Bat), game.spawn(Enemy)];
  expect([bat.vars, bat.depth, bat.visible]).toEqual([{ hp: 1, worth: 1 }, 7, true]);
  expect([bat.is(Enemy), enemy.is(Bat), game.count(Enemy), game.count(Bat)]).toEqual([true, false, 2, 1]);
});

it('inherited() climbs one ancestor at a time, with the same event', () => {
  const log: string[] = [];
  const level = (name: string, parent?: any) =>
    defineObject({
      name,
      parent,
      on: {
        hi(me, { n }) {
          me.inherited();
          log.push(`${name} ${n}`);
        },
      },
    });
  const Low = level('low', defineObject({ name: 'silent', parent: level('middle', level('top')) }));
  makeGame([Low]).spawn(Low).send({ type: 'hi', n: 1 });
  expect(log).toEqual(['top 1', 'middle 1', 'low 1']);
});

it('inherited() is not confused by a handler that interrupts another', () => {
  const log: string[] = [];
  const Parent = defineObject({ name: 'parent', on: logging(log, 'outer') });
  const Child = defineObject({
    name: 'child',
    parent: Parent,
    on: {
      outer: (me) => [me.send({ type: 'inner' }), log.push('between'), me.inherited()],
      inner: (me) => me.inherited(),
    },
  });
  makeGame([Child]).spawn(Child).send({ type: 'outer' });
  expect(log).toEqual(['between', 'outer']);
});

it('actions, guards and delays are overridden one by one, and can ask what they override', () => {
  const log: string[] = [];
  const Parent = defineObject({
    name: 'parent',
    machine: createMachine({
      initial: 'a',
      states: { a: { after: { rest: { guard: 'may', target: 'b', actions: ['one', 'two'] } } }, b: {} },
    }),
    actions: logging(log, 'one', 'two'),
    guards: { may: () => false },
    delays: { rest: 40 },
  });
  const Child = defineObject({
    name: 'child',
    parent: Parent,
    actions: { two: (me) => [log.push('own'), me.inherited()] },
    guards: { may: (me) => !me.inherited() },
    delays: { rest: (me) => me.inherited() * 2 },
  });
  const me = makeGame([Child]).spawn(Child);
  expect(me.game.stepUntil(() => me.matches('b'))).toBe(4);
  expect(log).toEqual(['one', 'own', 'two']);
});

it('a new machine keeps the inherited "during" states that it has, and drops the rest', () => {
  const log: string[] = [];
  const machine = createMachine({ initial: 'a', states: { a: {}, b: {} } });
  const Parent = defineObject({
    name: 'parent',
    machine,
    during: { a: logging(log, 'step'), b: logging(log, 'endStep') },
  });
  const Child = defineObject({
    name: 'child',
    parent: Parent,
    machine: createMachine({ initial: 'b', states: { b: {} } }),
  });
  makeGame([Child]).spawn(Child).game.step();
  expect(log).toEqual(['endStep']);
});

it('a parent may leave an action to its children, but cannot then be spawned itself', () => {
  const Parent = defineObject({ name: 'parent', machine: createMachine({ entry: 'attack' }) });
  const Child = defineObject({ name: 'child', parent: Parent, actions: { attack: (me) => me.teleport(5, 0) } });
  const game = makeGame([Parent, Child]);
  const owner = game.spawn(Child);
  expect(owner.x).toBe(5);
  expect(() => game.spawn(Parent, { owner })).toThrow('"attack", which nobody implements');
  owner.destroy();
  expect(game.count()).toBe(0);
});
