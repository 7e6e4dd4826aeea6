import { defineObject, type Instance } from 'tickstage';
import { describe, expect, it } from 'vitest';
import { createMachine, fromCallback } from 'xstate';
import { alone, BOX, logging, makeGame, thing } from '../support/games.js';

describe('spawn', () => {
  it('sets vars, then the overrides, runs create, then starts the machine', () => {
    const log: unknown[] = [];
    alone(
      {
        vars: { a: 1, b: 2 },
        machine: createMachine({ entry: () => log.push('machine') }),
        on: { create: (me) => log.push({ ...me.vars, x: me.x }) },
      },
      {},
      { x: 5, vars: { b: 3 } },
    );
    expect(log).toEqual([{ a: 1, b: 3, x: 5 }, 'machine']);
  });

  it('clones vars deeply', () => {
    const Thing = thing({ vars: { bag: { coins: [1] }, seen: new Set() } });
    const game = makeGame([Thing]);
    const { vars } = game.spawn(Thing);
    vars.bag.coins.push(2);
    vars.seen.add(1);
    expect(game.spawn(Thing).vars).toEqual({ bag: { coins: [1] }, seen: new Set() });
  });

  it('never starts the machine of an instance that create destroys', () => {
    const log: string[] = [];
    const me = alone({
      machine: createMachine({ entry: () => log.push('entry') }),
      on: { create: (me) => me.destroy(), ...logging(log, 'destroy') },
    });
    expect([log, me.exists, me.game.count()]).toEqual([['destroy'], false, 0]);
  });
});

describe('destroy', () => {
  it('gives destroy and cleanUp once, then stops the actors without an exit action', () => {
    const log: string[] = [];
    const note = (me: Instance, { type }: { type: string }) => {
      log.push(`${type} ${me.exists}`);
      me.destroy();
    };
    const me = alone({
      machine: createMachine({
        exit: () => log.push('exit'),
        invoke: { src: fromCallback(() => () => log.push('child stops')) },
      }),
      on: { destroy: note, cleanUp: note, hi: note, step: note },
    });
    me.destroy();
    me.destroy();
    me.send({ type: 'hi' });
    me.game.step();
    expect(log).toEqual(['destroy true', 'cleanUp true', 'child stops']);
    expect([me.exists, me.actor.getSnapshot().status, me.game.get(me.id)]).toEqual([false, 'stopped', undefined]);
  });

  it('follows from a top-level final state', () => {
    const log: string[] = [];
    const machine = createMachine({ initial: 'a', states: { a: { on: { die: 'b' } }, b: { type: 'final' } } });
    const me = alone({ machine, on: logging(log, 'destroy', 'cleanUp') });
    me.send({ type: 'die' });
    expect([log, me.exists]).toEqual([['destroy', 'cleanUp'], false]);
  });

  it('of oneself and a neighbour in mid-phase skips nobody else', () => {
    const stepped: number[] = [];
    const Thing = thing({
      on: {
        step(me) {
          stepped.push(me.id);
          if (me.id % 4 === 0) return;
          me.game.get(me.id + 1)?.destroy();
          me.destroy();
        },
      },
    });
    const game = makeGame([Thing]);
    for (let i = 0; i < 100; i++) game.spawn(Thing);
    game.step();
    expect(stepped).toEqual(Array.from({ length: 50 }, (_, i) => 2 * i + 1));
    expect([game.count(), game.all(), game.first(Thing)]).toEqual([0, [], undefined]);
  });

  it('in the step of the spawn leaves nothing listed', () => {
    const Spark = defineObject({ name: 'spark', mask: BOX });
    const Thing = thing({ on: { step: (me) => me.game.spawn(Spark, { name: 'spark' }).destroy() } });
    const game = makeGame([Thing, Spark]);
    game.spawn(Thing);
    game.step(50);
    expect([game.count(Spark), game.named('spark'), game.queryPoint(1, 1)]).toEqual([0, undefined, []]);
  });

  it('takes along what the instance owns, however long the chain', () => {
    const head = alone();
    const { game } = head;
    const free = game.spawn(head.object);
    for (let i = 0, owner = head; i < 20_000; i++) owner = game.spawn(head.object, { owner });
    head.destroy();
    expect(game.all().map(({ id }) => id)).toEqual([free.id]);
    expect(() => game.spawn(head.object, { owner: head })).toThrow('owner');
  });
});

it('a deactivated instance gets no events and is found by no query', () => {
  const log: string[] = [];
  const me = alone({ mask: BOX, on: logging(log, 'step', 'draw', 'hi', 'tag.hi') }, {}, { name: 'a', speed: 1 });
  const { game, object } = me;
  const found = () =>
    [
      game.all()[0],
      game.first(object),
      game.get(me.id),
      game.named('a'),
      game.nearest(0, 0, object),
      game.queryPoint(1, 1)[0],
    ].map(Boolean);
  expect(found()).not.toContain(false);
  me.deactivate();
  me.send({ type: 'hi' });
  game.broadcast('hi');
  game.step();
  expect([log, me.x, me.exists, game.count()]).toEqual([[], 0, true, 0]);
  expect(found()).not.toContain(true);
  game.activateAll();
  expect(found()).not.toContain(false);
});
