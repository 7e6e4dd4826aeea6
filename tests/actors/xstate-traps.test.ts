import { defineObject } from 'tickstage';
import { expect, it, onTestFinished, vi } from 'vitest';
import {
  assign,
  createActor,
  createMachine,
  enqueueActions,
  fromCallback,
  fromPromise,
  sendParent,
  spawnChild,
} from 'xstate';
import { alone, boom, faultsOf, makeGame, settlePromises, thing } from '../support/games.js';

const awaiting = (work: () => Promise<unknown>, more = {}) =>
  createMachine({
    initial: 'a',
    states: { a: { invoke: { src: fromPromise(work), onDone: 'b', ...more }, on: { leave: 'c' } }, b: {}, c: {} },
  });

it('a guard knows its instance: at the start, in snapshot.can, and after another instance has run', () => {
  const Thing = thing({
    vars: { odd: false },
    machine: createMachine({
      initial: 'new',
      states: {
        new: { always: [{ guard: 'odd', target: 'odd' }, { target: 'even' }] },
        odd: { on: { ask: { guard: 'odd', target: 'odd' }, poke: { actions: 'pokeOther', target: 'new' } } },
        even: { on: { ask: { guard: 'odd', target: 'odd' } } },
      },
    }),
    guards: { odd: (me) => me.vars.odd },
    actions: { pokeOther: (me) => me.game.get(2)?.send({ type: 'ask' }) },
  });
  const game = makeGame([Thing]);
  const both = [true, false].map((odd) => game.spawn(Thing, { vars: { odd } }));
  both[0].send({ type: 'poke' });
  expect(both.map((me) => me.state)).toEqual(['odd', 'even']);
  expect(both.map((me) => me.actor.getSnapshot().can({ type: 'ask' }))).toEqual([true, false]);
});

it("the initial state's entry actions come before its guards and delays", () => {
  const me = alone({
    vars: { ms: 0 },
    machine: createMachine({
      initial: 'a',
      states: {
        a: { entry: 'prepare', always: { guard: 'unprepared', target: 'wrong' }, after: { rest: 'b' } },
        b: {},
        wrong: {},
      },
    }),
    actions: { prepare: (me) => Object.assign(me.vars, { ms: 60 }) },
    guards: { unprepared: (me) => me.vars.ms === 0 },
    delays: { rest: (me) => me.vars.ms },
  });
  expect(me.game.stepUntil(() => me.matches('b'), { max: 9 })).toBe(3);
});

it.each(['a', 'b'])('destroying inside an action silences the rest of the transition, starting in %s', (initial) => {
  const log: string[] = [];
  let running = 0;
  const src = fromCallback(() => {
    running++;
    return () => running--;
  });
  const me = alone({
    machine: createMachine({
      initial,
      states: {
        a: { on: { step: 'b' } },
        b: { entry: ['die', 'late'], invoke: { src }, after: { 20: { actions: () => log.push('after') } } },
      },
    }),
    actions: { die: (me) => me.destroy(), late: () => log.push('late') },
  });
  me.game.step(3);
  expect([log, running, me.exists]).toEqual([[], 0, false]);
});

it("a child machine, invoked or spawned, uses the object's code and step delays, and reaches its handlers", () => {
  const log: string[] = [];
  const child = createMachine({
    entry: 'hello',
    after: { '2 steps': { guard: 'yes', actions: sendParent({ type: 'report' }) } },
  });
  alone({
    machine: createMachine({ entry: spawnChild(child), invoke: { src: child } }),
    actions: { hello: (me) => log.push(`hello ${me.id}`) },
    guards: { yes: (me) => me.exists },
    on: { report: (me) => log.push(`report ${me.game.stepCount}`) },
  }).game.step(3);
  expect(log).toEqual(['hello 1', 'hello 1', 'report 2', 'report 2']);
});

it('an action that only enqueueActions names is missed aloud', () => {
  const me = alone({
    machine: createMachine({ on: { step: { actions: enqueueActions(({ enqueue }) => enqueue('lost' as never)) } } }),
  });
  expect(() => me.game.step()).toThrow('Nobody implements the action "lost"');
});

it("a promise's result waits for the next prepare phase that its instance takes part in", async () => {
  const me = alone({ machine: awaiting(async () => 1) });
  const seen: unknown[] = [];
  me.game.phase$('prepare').subscribe(() => seen.push(me.state));
  await settlePromises();
  seen.push(me.state);
  me.game.pause();
  me.game.step();
  me.game.resume();
  me.game.step();
  expect(seen).toEqual(['a', 'a', 'b']);
});

it("a promise's result is dropped if its state was left meanwhile", async () => {
  const me = alone({ machine: awaiting(async () => 1) });
  await settlePromises();
  me.send({ type: 'leave' });
  me.game.step();
  expect(me.state).toBe('c');
});

it('a rejected promise goes to onError, or else faults the instance', async () => {
  const [handled, unhandled] = [{ onError: 'c' }, {}].map((more) =>
    alone({ machine: awaiting(async () => boom(), more) }),
  );
  const faults = faultsOf(unhandled.game);
  await settlePromises();
  handled.game.step();
  unhandled.game.step();
  expect([handled.state, faults.map(({ cause }) => (cause as Error).message)]).toEqual(['c', ['boom']]);
});

it('children without an id get the same ones in every game', () => {
  const machine = createMachine({ entry: assign(({ spawn }) => ({ child: spawn(createMachine({})) })) });
  const [first, second] = [1, 2].map(() => Object.keys(alone({ machine }).actor.getSnapshot().children));
  expect(first).toHaveLength(1);
  expect(second).toEqual(first);
});

it("a stopped child's delays end with it, and its sibling's go on", () => {
  const fired: string[] = [];
  const src = createMachine({ after: { 40: { actions: ({ self }) => fired.push(self.id) } } });
  const me = alone({
    machine: createMachine({
      invoke: { id: 'stays', src },
      initial: 'a',
      states: { a: { invoke: { id: 'goes', src }, on: { step: 'b' } }, b: {} },
    }),
  });
  me.game.step(5);
  expect(fired).toEqual(['stays']);
});

it('a child that throws takes its own children with it', () => {
  const log: string[] = [];
  const src = createMachine({
    invoke: { src: fromCallback(() => () => log.push('stopped')) },
    after: { 20: { actions: boom } },
  });
  const me = alone({
    machine: createMachine({ initial: 'a', states: { a: { invoke: { src, onError: 'b' } }, b: {} } }),
  });
  me.game.step();
  expect([me.state, log]).toEqual(['b', ['stopped']]);
});

it('an initial action of the object that throws starts no child, and leaves no timer', () => {
  const log: string[] = [];
  const me = alone({
    machine: createMachine({
      invoke: { src: fromCallback(() => void log.push('child')) },
      after: { 20: { actions: () => log.push('after') } },
      initial: 'a',
      states: { a: { entry: 'boom' } },
    }),
    actions: { boom },
  });
  expect(() => me.game.step()).toThrow('failed on "create"');
  me.game.step();
  expect(log).toEqual([]);
});

it('the actor can be subscribed to like any other', () => {
  const seen: unknown[] = [];
  const me = alone({ machine: createMachine({ initial: 'a', states: { a: { after: { 20: 'b' } }, b: {} } }) });
  me.actor.subscribe({ next: ({ value }) => seen.push(value), complete: () => seen.push('complete') });
  me.game.step(3);
  expect(seen).toEqual(['b']);
  me.destroy();
  expect(seen.at(-1)).toBe('complete');
});

it('XState warns of no `assign` that the game has not called', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const inAction = (entry) => createActor(createMachine({ entry })).start();
  const idle = createMachine({});
  const breed = { actions: assign({ young: ({ spawn }) => spawn(idle) }) };
  const Egg = defineObject({ name: 'egg', machine: createMachine({ context: () => ({}), on: { breed } }) });
  const Hen = thing({
    machine: createMachine({ invoke: { src: createMachine({ entry: 'lay', after: { 20: { actions: 'lay' } } }) } }),
    actions: { lay: (me) => me.game.spawn(Egg) },
  });
  const game = makeGame([Hen, Egg]);
  game.spawn(Hen);
  game.step(2);
  const [first, second] = game.all(Egg);
  first.send({ type: 'breed' });
  // As from a machine of the page's.
  inAction(() => second.send({ type: 'breed' }));
  expect([Object.keys(second.actor.getSnapshot().children).length, warn.mock.calls]).toEqual([1, []]);
  // This is the build that warns.
  inAction(() => assign({}));
  expect(warn).toHaveBeenCalledOnce();
});
