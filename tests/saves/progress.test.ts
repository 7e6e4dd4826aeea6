import { firstValueFrom, Subject, switchMap, timer } from 'rxjs';
import { createGame, createSaveSlots, defineObject, instanceOf, record } from 'tickstage';
import { describe, expect, test } from 'vitest';
import { assign, createMachine, emit, fromCallback, fromPromise, sendTo, setup, spawnChild } from 'xstate';
import { faultsOf, settlePromises } from '../support/games.js';
import { single } from './support.js';

describe('whatever a setter takes, a load opens', () => {
  const ODD = [
    Number.NaN,
    Infinity,
    -Infinity,
    -0,
    1e308,
    -1,
    0.5,
    2 ** 53,
    0xff0000ff,
    '',
    'word',
    null,
    undefined,
    true,
    7n,
    {},
  ];
  const FIELDS = [
    ...['x', 'hSpeed', 'speed', 'direction', 'friction', 'gravity', 'gravityDirection', 'depth', 'sortOffset', 'mask'],
    ...['imageIndex', 'imageSpeed', 'xScale', 'angle', 'tint', 'alpha', 'blend', 'visible', 'sprite', 'layer'],
    ...['persistent', 'runsWhilePaused'],
  ];
  const setters = {
    ...Object.fromEntries(FIELDS.map((field) => [field, (me, value) => Object.assign(me, { [field]: value })])),
    'layer.alpha': (me, alpha) => Object.assign(me.game.room.layer('instances'), { alpha }),
    'layer.tint': (me, tint) => Object.assign(me.game.room.layer('instances'), { tint }),
    'layer.visible': (me, visible) => Object.assign(me.game.room.layer('instances'), { visible }),
    'an alarm': (me, steps) => me.setAlarm('a', steps),
    "an alarm's name": (me, name) => me.setAlarm(name, 5),
    sendLater: (me, period) => me.sendLater({ type: 'x' }, period, 'seconds', { loop: true }),
    "sendLater's event": (me, event) => me.sendLater(event, 9, 'steps'),
    "sendLater's id": (me, id) => me.sendLater({ type: 'x' }, 9, 'steps', { id }),
    "a tween's id": (me, id) => me.tween({ x: 1 }, 9, 'steps', { id }),
    "a tween's period": (me, period) => me.tween({ x: 1 }, period, 'seconds'),
    "a timeline's options": (me, value) => me.startTimeline('t', { loop: value, speed: 1 }),
    "a timeline's position": (me, position) => {
      me.startTimeline('t');
      me.timeline.position = position;
    },
    "a spawn's name": (me, name) => me.game.spawn(me.object, { name }),
    "a source's event": (me, event) => me.game.createTimeSource({ period: 9, units: 'steps', target: me, event }),
    "a source's name": (me, name) => me.game.createTimeSource({ period: 9, units: 'steps', name }),
    "a source's period": (me, period) => me.game.createTimeSource({ period, units: 'seconds' }).start(),
    freeze: (me, steps) => me.game.freeze(steps),
  };

  test.for(Object.keys(setters))('%s', (name) => {
    for (const value of ODD) {
      const { game, me, reopen } = single({}, { timelines: [{ name: 't', moments: {} }] });
      faultsOf(game);
      try {
        setters[name](me, value);
      } catch {
        // Refusing it is as good.
      }
      expect(reopen().hash(), String(value)).toBe(game.hash());
      game.step(2);
      expect(reopen().stepCount, String(value)).toBe(2);
    }
  });

  test('a bigint too long to read back is refused by save', () => {
    const { game, me } = single({});
    me.vars.big = 10n ** 10_001n;
    expect(() => game.save()).toThrow(/vars\.big of "thing" 1: it is a bigint past the limit/);
  });
});

describe('save and quit keeps the progress', () => {
  const make = (on) => {
    const Hero = defineObject({ name: 'hero', vars: { gold: 0 }, on });
    const game = createGame({
      objects: [Hero],
      input: { quit: 'KeyQ' },
      rooms: [{ name: 'a', instances: [{ object: Hero }] }],
    });
    game.step();
    game.first(Hero).vars.gold = 500;
    return { game, slots: createSaveSlots(game), gold: () => game.first(Hero)?.vars.gold };
  };

  test.for(
    ['end', 'restart'].flatMap((how) =>
      ['pressed.quit', 'sent', 'roomEnd', 'gameEnd', 'cleanUp'].map((at) => [how, at]),
    ),
  )('with %s, and the save asked for on %s', async ([how, at]) => {
    let saving: Promise<boolean>;
    const on = { 'pressed.quit': (me) => me.game[how](), sent: (me) => me.game[how]() };
    const quit = on[at];
    on[at] = (me) => {
      saving ??= slots.save('auto');
      quit?.(me);
    };
    const { game, slots, gold } = make(on);
    if (at === 'sent') game.all()[0].send({ type: 'sent' });
    else game.input.tap('KeyQ');
    game.step();
    await saving;
    await slots.load('auto');
    game.step();
    expect([game.ended, gold()]).toEqual([false, 500]);
  });

  test('when the page saves after the end, but a new game is saved as new', async () => {
    const { game, slots, gold } = make({});
    game.end();
    await slots.save('auto');
    game.restart();
    await slots.save('new');
    await slots.load('auto');
    expect(gold()).toBe(500);
    await slots.load('new');
    expect(gold()).toBe(0);
  });

  test('a save that would not load leaves the slot as it was', async () => {
    const { game, slots, gold } = make({});
    await slots.save('auto');
    game.globals.stranger = defineObject({ name: 'stranger' });
    await expect(slots.save('auto')).rejects.toThrow(/"stranger" is not among/);
    await slots.load('auto');
    expect(gold()).toBe(500);
  });
});

describe('what no save can hold', () => {
  const UNSAVABLE = {
    'me.callLater': (me, done) => me.callLater(5, 'steps').subscribe(done),
    'game.callLater': (me, done) => me.game.callLater(5, 'steps').subscribe(done),
    'game.scheduler': (me, done) => timer(100, me.game.scheduler).subscribe(done),
    'game.callLater, after the step': (me, done) =>
      me.game.afterStep(() => me.game.callLater(5, 'steps').subscribe(done)),
  };

  test.for(Object.keys(UNSAVABLE))('%s in a handler works without slots, and save says what it is', (name) => {
    let fired = 0;
    const { game, me } = single({ on: { go: (me) => UNSAVABLE[name](me, () => fired++) } });
    me.send({ type: 'go' });
    expect(() => game.save()).toThrow(/Cannot save .*pending .*sendLater/);
    game.step(5);
    expect([fired, typeof game.save()]).toEqual([1, 'string']);
  });

  test.for(Object.keys(UNSAVABLE))('%s in a handler is refused at once in a game with slots', (name) => {
    const { game, me } = single({ on: { go: (me) => UNSAVABLE[name](me, () => {}) } });
    const faults = faultsOf(game);
    createSaveSlots(game);
    me.send({ type: 'go' });
    expect(faults.map(({ message }) => message)).toEqual([expect.stringMatching(/save slots.*me\.sendLater/)]);
    expect(game.save()).toContain('thing');
  });

  test.for(Object.keys(UNSAVABLE))('%s in a handler does not outlive a load or a rewind', (name) => {
    let fired = 0;
    const { game, me } = single({ on: { go: (me) => UNSAVABLE[name](me, () => fired++) } });
    const recording = record(game);
    const save = game.save();
    for (const undo of [() => recording.seek(0), () => game.load(save)]) {
      game.step();
      me.send({ type: 'go' });
      game.step();
      undo();
      recording.discardFuture();
      game.step(10);
    }
    expect(fired).toBe(0);
  });

  test("a page's timers are its own, also those that it starts on hearing the game", () => {
    const { game, me } = single({ on: { go: (me) => me.game.broadcast('hit'), ask: (me) => me.setAlarm('a', 1) } });
    createSaveSlots(game);
    let fired = 0;
    for (const source of [game.tag$('hit'), me.alarm$('a'), game.select(() => game.stepCount > 0)]) {
      source.pipe(switchMap(() => game.callLater(5, 'steps'))).subscribe(() => fired++);
    }
    for (const type of ['go', 'ask']) me.send({ type });
    game.step(2);
    game.load(game.save());
    game.step(5);
    expect(fired).toBe(3);
  });

  test("a stream's timer is its own, whoever sets it off", () => {
    const poke = new Subject<void>();
    const { game, me } = single({
      streams: (me) => [poke.pipe(switchMap(() => me.callLater(5, 'steps')))],
      on: { go: () => poke.next() },
    });
    const faults = faultsOf(game);
    createSaveSlots(game);
    me.send({ type: 'go' });
    expect([typeof game.save(), faults]).toEqual(['string', []]);
  });

  test("a page's listeners on an actor are the page's", () => {
    const { game, me } = single({ machine: createMachine({ on: { go: { actions: emit({ type: 'done' }) } } }) });
    createSaveSlots(game);
    let fired = 0;
    const later = () => game.callLater(2, 'steps').subscribe(() => fired++);
    me.actor.subscribe(later);
    me.actor.on('done', later);
    me.send({ type: 'go' });
    game.step(2);
    expect(fired).toBe(2);
  });

  test('an invoked promise can wait twice, and a callback can wait on an event', async () => {
    const wait = (self) => instanceOf(self).callLater(2, 'steps');
    const scene = fromPromise(async ({ self }) => [await firstValueFrom(wait(self)), await firstValueFrom(wait(self))]);
    const echo = fromCallback(({ self, receive, sendBack }) =>
      receive(() => wait(self).subscribe(() => sendBack({ type: 'echo' }))),
    );
    const states = {
      a: { invoke: { src: scene, onDone: 'b' } },
      b: { invoke: { id: 'echo', src: echo }, entry: sendTo('echo', { type: 'call' }), on: { echo: 'c' } },
      c: {},
    };
    const { game, me } = single({ machine: createMachine({ initial: 'a', states }) });
    createSaveSlots(game);
    for (let step = 0; step < 9; step++) {
      game.step();
      await settlePromises();
    }
    expect(me.state).toBe('c');
  });

  test('inline child logic faults its instance in a game with slots, unless setup names it', () => {
    const kid = createMachine({});
    const on = {
      named: { actions: assign({ kid: ({ spawn }) => spawn(kid) }) },
      inline: { actions: spawnChild(createMachine({})) },
    };
    const { game, me, reopen } = single({ machine: setup({ actors: { kid } }).createMachine({ on }) });
    const faults = faultsOf(game);
    createSaveSlots(game);
    me.send({ type: 'named' });
    expect([reopen().hash(), faults]).toEqual([game.hash(), []]);
    me.send({ type: 'inline' });
    expect(faults[0].message).toMatch(/save slots.*inline logic.*setup/);
  });

  test('code in vars or globals is reported once, by the step that puts it there', () => {
    const { game, me } = single({
      on: { step: (me) => me.game.stepCount === 3 && Object.assign(me.vars, { done() {} }) },
    });
    const faults = faultsOf(game);
    createSaveSlots(game);
    game.step(3);
    expect(faults.map(({ message }) => message)).toEqual([
      expect.stringMatching(/vars\.done of "thing" 1: it is a function/),
    ]);
    game.globals.view = new URL('about:blank');
    game.step(5);
    expect([faults.length, faults[1].message, me.faulted]).toEqual([
      2,
      expect.stringMatching(/globals\.view: it is a URL/),
      false,
    ]);
  });

  test('in a large world it is found in turns', () => {
    const { Thing, game } = single({});
    const faults = faultsOf(game);
    createSaveSlots(game);
    for (let i = 0; i < 500; i++) game.spawn(Thing);
    game.spawn(Thing).vars.done = () => {};
    game.stepUntil(() => faults.length > 0, { max: 60 });
    expect(faults[0].message).toContain('"thing" 502');
  });
});
