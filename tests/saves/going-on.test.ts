import { concat, debounceTime, defer, interval, merge, repeat, Subject, switchMap, tap, timer } from 'rxjs';
import { createGame, defineObject, instanceOf, record, verifyDeterminism } from 'tickstage';
import { describe, expect, test, vi } from 'vitest';
import { assign, createMachine, fromObservable, sendParent, setup, spawnChild, stopChild, toPromise } from 'xstate';
import { boom, faultsOf } from '../support/games.js';
import { loaded, single, stepsUntil, waiting } from './support.js';

const note = (me, what) => tap(() => me.vars.log.push(`${me.game.stepCount} ${what}`));

/** Checks a game of one instance at every step, and returns that instance's log. */
function verified(definition, steps = 40) {
  const make = () => single({ vars: { log: [] }, ...definition }).game;
  verifyDeterminism(make, { steps });
  const game = make();
  game.step(steps);
  return game.get(1).vars.log;
}

describe('streams', () => {
  test('keep the time that their timers had left', () => {
    const log = verified({
      streams: (me) => [
        me.callLater(15, 'steps', { loop: true }).pipe(note(me, 'loop')),
        me.game.callLater(0.33, 'seconds').pipe(note(me, 'once')),
        me.callLater(19, 'steps').pipe(repeat(), note(me, 'repeat')),
        interval(450, me.game.scheduler).pipe(note(me, 'interval')),
      ],
    });
    expect(log).toEqual(['15 loop', '17 once', '19 repeat', '23 interval', '30 loop', '38 repeat']);
  });

  test('do not fire a timer again that they have passed on', () => {
    const log = verified({
      streams: (me) => [
        merge(
          me.callLater(5, 'steps').pipe(note(me, 'gift')),
          timer(200, me.game.scheduler).pipe(note(me, 'tip')),
          me.callLater(30, 'steps').pipe(note(me, 'boss')),
        ),
      ],
    });
    expect(log).toEqual(['5 gift', '10 tip', '30 boss']);
  });

  test.for([
    [
      ['bomb', 'regen'],
      ['regen', 'bomb'],
      ['30 regen', '50 bomb'],
    ],
    [['gift'], ['regen', 'gift'], ['5 gift', '50 regen']],
  ])('that a patch has reordered keep their own timers (%#)', ([before, now, expected]) => {
    const periods = { gift: 5, regen: 30, bomb: 50 };
    const define = (names) => ({
      vars: { log: [] },
      streams: (me) => names.map((name) => me.callLater(periods[name], 'steps').pipe(note(me, name))),
    });
    const { game: old } = single(define(before));
    old.step(20);
    const game = loaded(loaded(old.save(), define(before)).save(), define(now));
    game.step(60);
    expect(game.get(1).vars.log).toEqual(expected);
  });

  test('keep their place in a tie with a sendLater', () => {
    const log = verified({
      streams: (me) => [me.callLater(9, 'steps').pipe(note(me, 'stream'))],
      on: {
        step: (me) => me.game.stepCount === 1 && me.sendLater({ type: 'later' }, 8, 'steps'),
        later: (me) => me.vars.log.push('sent'),
      },
    });
    expect(log).toEqual(['9 stream', 'sent']);
  });

  test('and invoked observables hear a tag in the order that they did', () => {
    const hears = (me) => me.game.tag$('roll').pipe(tap(() => me.game.globals.order.push(me.id)));
    const Pet = defineObject({ name: 'pet', streams: (me) => [hears(me)] });
    const src = fromObservable(({ self }) => hears(instanceOf(self)));
    const Hero = defineObject({
      name: 'hero',
      machine: createMachine({ initial: 'a', states: { a: { on: { go: 'b' } }, b: { invoke: { src } } } }),
      streams: (me) => [hears(me)],
      on: { create: (me) => me.game.spawn(Pet) },
    });
    const [game, other] = [0, 1].map(() => createGame({ objects: [Hero, Pet], globals: { order: [] } }));
    const hero = game.spawn(Hero);
    game.spawn(Pet);
    hero.send({ type: 'go' });
    other.load(game.save());
    for (const each of [game, other]) each.broadcast('roll');
    expect([game.globals.order, other.globals.order]).toEqual([
      [2, 1, 3, 1],
      [2, 1, 3, 1],
    ]);
  });

  test('an invoked observable keeps the time that its timer had left', () => {
    const src = fromObservable(({ self }) => instanceOf(self).callLater(30, 'steps'));
    const { game, reopen } = single({ machine: waiting({}, { invoke: { src, onDone: 'done' } }) });
    game.step(20);
    expect(stepsUntil(reopen(reopen()), 'done')).toBe(10);
  });

  test('a wait that began later is not dropped in silence, and a rewind reaches past it', () => {
    const definition = {
      vars: { log: [] },
      streams: (me) => [
        me.game.tag$('go').pipe(
          switchMap(() => me.callLater(20, 'steps')),
          note(me, 'over'),
        ),
      ],
    };
    const { game, me } = single(definition);
    const recording = record(game, { keyframeEvery: 2 });
    game.broadcast('go');
    game.step(10);
    const save = game.save();
    recording.rewind(3);
    game.step(20);
    expect(me.vars.log).toEqual(['20 over']);
    const faults = faultsOf(game);
    game.load(save);
    expect(faults).toMatchObject([
      { code: 'wait-dropped', message: expect.stringContaining('the streams of "thing" 1') },
    ]);
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    loaded(save, definition);
    expect(warn).toHaveBeenCalledOnce();
    warn.mockRestore();
  });

  test('do not go on to what follows a timer when their instance ends', () => {
    const next = vi.fn(() => []);
    const { game, me } = single({ streams: (me) => [concat(me.callLater(9, 'steps'), defer(next))] });
    game.load(game.save());
    me.destroy();
    expect(next).not.toHaveBeenCalled();
  });
});

describe('children', () => {
  const ticking = createMachine({
    initial: 'a',
    states: { a: { after: { 100: { target: 'a', reenter: true, actions: sendParent({ type: 'tick' }) } } } },
  });
  const on = { tick: (me) => me.vars.log.push(me.game.stepCount) };

  test.for([undefined, 'twin'])('that share the id %s all run, save and stop with their instance', (id) => {
    const machine = setup({ actors: { ticking } }).createMachine({
      entry: spawnChild('ticking', { id }),
      after: { 40: { actions: spawnChild('ticking', { id }) } },
    });
    expect(verified({ machine, on }, 13)).toEqual([5, 7, 10, 12]);
    const { game, reopen } = single({ machine, on, vars: { log: [] } });
    game.step(3);
    const again = reopen();
    const me = again.get(1);
    me.destroy();
    again.step(10);
    expect([me.vars.log, again.save().includes('ticking')]).toEqual([[], false]);
  });

  test('one that outlives its parent goes on', () => {
    const noisy = createMachine({ after: { 200: { actions: 'noise' } } });
    const middle = setup({ actors: { noisy } }).createMachine({ entry: [spawnChild('noisy'), spawnChild('noisy')] });
    const machine = setup({ actors: { middle } }).createMachine(
      waiting({ 40: 'done' }, { invoke: { src: 'middle' } }).config,
    );
    expect(verified({ machine, actions: { noise: on.tick } }, 12)).toEqual([10]);
  });

  test('a state that history enters twice keeps both its delays and both its children', () => {
    const patrol = {
      after: { 300: { actions: 'note' } },
      invoke: { src: ticking },
      initial: 'left',
      states: { left: { after: { 60: 'right' } }, right: { after: { 20: { guard: 'early', target: '#h' } } } },
    };
    const machine = createMachine({
      initial: 'on',
      states: {
        on: {
          initial: 'patrol',
          always: { guard: 'atFirst', target: 'off' },
          states: { patrol, h: { id: 'h', type: 'history', history: 'deep' } },
        },
        off: { after: { 20: '#h' } },
      },
    });
    const guards = { atFirst: (me) => me.game.stepCount === 1, early: (me) => me.game.stepCount < 7 };
    const log = verified({ machine, guards, on, actions: { note: (me) => me.vars.log.push('after') } }, 25);
    expect(log.filter((each) => each === 'after')).toHaveLength(2);
  });

  test('that have ended keep their snapshot, and all keep their sessionId', async () => {
    const actors = {
      pet: createMachine({ context: { score: 4 }, initial: 'sit', states: { sit: { tags: 'calm' } } }),
      job: createMachine({ initial: 'end', states: { end: { type: 'final' } }, output: 5 }),
    };
    const machine = setup({ actors }).createMachine({
      context: ({ spawn }) => ({ stopped: spawn('pet'), done: spawn('job'), live: spawn('pet') }),
      entry: [stopChild(({ context }) => context.stopped), assign({ same: ({ context }) => context.stopped })],
    });
    const { game, reopen } = single({ machine });
    const again = reopen(reopen());
    const { stopped, same, done, live } = again.get(1).actor.getSnapshot().context;
    const last = stopped.getSnapshot();
    expect([last.status, last.context, last.matches('sit'), last.hasTag('calm'), same === stopped]).toEqual([
      'stopped',
      { score: 4 },
      true,
      true,
      true,
    ]);
    expect([await toPromise(done), live.sessionId, again.hash()]).toEqual([
      5,
      game.get(1).actor.getSnapshot().context.live.sessionId,
      game.hash(),
    ]);
  });
});

test('a child that had stopped before a load can be stopped again', () => {
  const stop = stopChild(({ context }) => context.pet);
  const machine = setup({ actors: { pet: createMachine({}) } }).createMachine({
    context: ({ spawn }) => ({ pet: spawn('pet') }),
    entry: stop,
    on: { again: { actions: stop } },
  });
  const me = single({ machine }).reopen().get(1);
  me.send({ type: 'again' });
  expect(me.faulted).toBe(false);
});

test('views of one buffer stay views of one buffer', () => {
  const { game, reopen } = single({});
  const fog = new Uint8Array(8);
  Object.assign(game.globals, { fog, row: fog.subarray(4), words: new Uint16Array(fog.buffer), buffer: fog.buffer });
  const { globals } = reopen();
  globals.row[0] = 7;
  expect([globals.fog[4], globals.words[2], globals.buffer === globals.fog.buffer]).toEqual([7, 7, true]);
});

test.for([-3000, 3000])("a page's debounce takes its time across a load that jumps %i steps", (jump) => {
  const { game } = single({});
  game.step(Math.max(0, jump));
  const save = game.save();
  const other = single({}).game;
  other.step(Math.max(0, -jump));
  const [typed, fired] = [new Subject<void>(), vi.fn()];
  typed.pipe(debounceTime(100, other.scheduler)).subscribe(fired);
  typed.next();
  other.load(save);
  expect(other.stepUntil(() => fired.mock.calls.length)).toBe(5);
  other.load(save);
  expect(other.scheduler.now()).toBe(game.scheduler.now());
});

describe('a faulted instance runs again after a load', () => {
  /** Plays a game whose `risky` throws until it has, and loads that into one where it does not. */
  function mended(define) {
    const Thing = defineObject({ name: 'thing', vars: { log: [] }, ...define(boom) });
    const game = createGame({ objects: [Thing], stepsPerSecond: 50 });
    faultsOf(game);
    game.spawn(Thing);
    game.stepUntil(() => game.get(1).faulted);
    game.step(3);
    return loaded(game.save(), { vars: { log: [] }, ...define((me) => me.vars.log.push('ran')) });
  }

  test('with the alarms, delays, children and streams that it had', () => {
    const kid = waiting({ 400: 'done' }, {});
    const game = mended((risky) => ({
      machine: setup({ actors: { kid } }).createMachine({
        ...waiting({ 300: 'done' }).config,
        context: ({ spawn }) => ({ kid: spawn('kid') }),
      }),
      streams: (me) => [me.game.tag$('go').pipe(note(me, 'heard'))],
      on: { create: (me) => me.setAlarm('a', 30), step: (me) => me.game.stepCount === 5 && risky(me) },
    }));
    const me = game.get(1);
    game.broadcast('go');
    expect([me.faulted, me.getAlarm('a'), me.vars.log, stepsUntil(game, 'done')]).toEqual([false, 25, ['8 heard'], 10]);
    expect(game.stepUntil(() => me.actor.getSnapshot().context.kid.getSnapshot().matches('done'))).toBe(5);
  });

  const quick = createMachine({ initial: 'a', states: { a: { after: { 40: 'b' } }, b: { type: 'final' } } });
  test.for(
    Object.entries({
      'an alarm': (risky) => ({ on: { create: (me) => me.setAlarm('a', 2), 'alarm.a': risky } }),
      'a sendLater': (risky) => ({ on: { create: (me) => me.sendLater({ type: 'x' }, 2, 'steps'), x: risky } }),
      'an after': (risky) => ({ machine: waiting({ 40: { target: 'done', actions: 'risky' } }), actions: { risky } }),
      'an onDone': (risky) => ({
        machine: waiting({}, { invoke: { src: quick, onDone: { target: 'done', actions: 'risky' } } }),
        actions: { risky },
      }),
      'an arrival': (risky) => ({ on: { create: (me) => me.moveTo(2, 0, 1), arrived: risky } }),
      'its create': (risky) => ({ on: { create: risky } }),
      'its first entry': (risky) => ({ machine: waiting({}, { entry: 'risky' }), actions: { risky } }),
    }),
  )('and has %s that it failed on once more', ([, define]) => {
    const game = mended(define);
    game.step(20);
    expect(game.get(1).vars.log).toEqual(['ran']);
  });

  test('with its streams where they were', () => {
    const game = mended((risky) => ({
      streams: (me) => [
        me.callLater(2, 'steps').pipe(note(me, 'gift')),
        me.callLater(10, 'steps').pipe(note(me, 'boss')),
      ],
      on: { step: (me) => me.game.stepCount === 5 && risky(me) },
    }));
    game.step(20);
    expect(game.get(1).vars.log).toEqual(['2 gift', '13 boss']);
  });

  test('but not after a rewind, which brings back the very world', () => {
    const { game, me } = single({ on: { step: boom } });
    faultsOf(game);
    const recording = record(game, { keyframeEvery: 2 });
    game.step(9);
    recording.rewind(2);
    expect(me.faulted).toBe(true);
  });
});
