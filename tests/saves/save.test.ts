import { interval, switchMap, tap } from 'rxjs';
import { verifyDeterminism } from 'tickstage';
import { describe, expect, test, vi } from 'vitest';
import { assign, createMachine, fromCallback, fromPromise, sendParent, setup, spawnChild } from 'xstate';
import { everything, observe, play, playUntil, withoutFaulted } from './everything.js';
import { single, stepsUntil, waiting } from './support.js';

describe('a world that uses every feature', () => {
  test('is the same when saved and loaded at every step', () => {
    expect(() => verifyDeterminism(everything, { steps: 200, input: play })).not.toThrow();
  });

  test.for([1, 29, 31, 60, 101])('goes on from step %i as the unbroken run does', (step) => {
    const unbroken = withoutFaulted(playUntil(everything(), step));
    const resumed = everything();
    resumed.load(unbroken.save());
    expect(resumed.save()).toBe(unbroken.save());
    expect(observe(playUntil(resumed, 220))).toEqual(observe(playUntil(unbroken, 220)));
  });

  test('loads into itself, backwards and forwards', () => {
    const game = playUntil(everything(), 25);
    const early = game.save();
    const [late, hash] = [playUntil(game, 120).save(), game.hash()];
    game.load(early);
    expect(playUntil(game, 120).hash()).toBe(hash);
    game.load(early);
    game.load(late);
    expect(observe(playUntil(game, 200))).toEqual(observe(playUntil(everything(), 200)));
  });
});

describe('statecharts', () => {
  test('saved 400 ms into after: 1000, and loaded twice, it fires 600 ms later, once', () => {
    const fired = vi.fn();
    const { game, reopen } = single({
      machine: waiting({ 1000: { target: 'done', actions: 'fired' } }),
      actions: { fired },
    });
    game.step(20);
    const twice = reopen(reopen());
    expect(stepsUntil(twice, 'done')).toBe(30);
    twice.step(100);
    expect(fired).toHaveBeenCalledOnce();
  });

  test('loading runs no create, entry action, roomStart or cleanUp', () => {
    const ran = vi.fn();
    const { game } = single({
      machine: waiting({}, { entry: 'ran' }),
      actions: { ran },
      on: { create: ran, roomStart: ran, cleanUp: ran },
    });
    const save = game.save();
    ran.mockClear();
    game.load(save);
    game.step();
    expect(ran).not.toHaveBeenCalled();
  });

  test('parallel states act in the same order after a load', () => {
    const region = (name) => ({
      initial: 'a',
      states: {
        a: { on: { [name]: 'b' } },
        b: { always: { guard: 'late', target: 'a', actions: { type: 'note', params: name } } },
      },
    });
    const { game, me, reopen } = single({
      vars: { order: [] },
      machine: createMachine({ type: 'parallel', states: { one: region('one'), two: region('two') } }),
      guards: { late: (me) => me.game.stepCount > 0 },
      actions: { note: (me, _, name) => me.vars.order.push(name) },
    });
    me.send({ type: 'two' });
    me.send({ type: 'one' });
    const loaded = reopen();
    for (const each of [game, loaded]) each.step();
    expect([me.vars.order, loaded.get(1).vars.order]).toEqual([
      ['two', 'one'],
      ['two', 'one'],
    ]);
  });

  test('a child spawned inline is refused with the remedy, and one spawned by name needs no id', () => {
    const child = createMachine({ after: { 100: { actions: sendParent({ type: 'go' }) } } });
    const inline = single({
      machine: waiting({}, { entry: assign({ child: ({ spawn }) => spawn(child, { id: 'kid' }) }) }),
    });
    expect(() => inline.game.save()).toThrow(
      /"thing" 1: its child actor "kid" was spawned from inline logic.*setup\(\{ actors \}\)/,
    );
    expect(inline.game.hash()).toMatch(/^[0-9a-f]{16}$/);
    const named = setup({ actors: { child } }).createMachine(
      waiting({}, { entry: spawnChild('child'), on: { go: 'done' } }).config,
    );
    expect(stepsUntil(single({ machine: named }).reopen(), 'done')).toBe(5);
  });

  test('a child that has ended leaves its systemId free', () => {
    const kid = createMachine({ initial: 'a', states: { a: { after: { 20: 'b' } }, b: { type: 'final' } } });
    const go = { actions: assign({ ref: ({ spawn }) => spawn('kid', { systemId: 'kid' }) }) };
    const { game, me, reopen } = single({ machine: setup({ actors: { kid } }).createMachine({ on: { go } }) });
    me.send({ type: 'go' });
    game.step(3);
    const loaded = reopen();
    loaded.get(1).send({ type: 'go' });
    expect(reopen(loaded).get(1).actor.system.get('kid').getSnapshot().value).toBe('a');
  });

  test('invoked callbacks and promises start again, and the old ones are cleaned up', async () => {
    const log: string[] = [];
    const callback = fromCallback(() => {
      log.push('start');
      return () => log.push('stop');
    });
    const promise = fromPromise(async () => log.push('ask'));
    const { game } = single({
      machine: waiting({}, { invoke: [{ src: callback }, { src: promise, onDone: 'done' }] }),
    });
    game.load(game.save());
    expect(log).toEqual(['start', 'ask', 'stop', 'start', 'ask']);
    await vi.waitUntil(() => game.step() ?? game.get(1).matches('done'));
  });

  test('a child that ends while its instance is deactivated is heard of afterwards', () => {
    const child = createMachine({ initial: 'a', states: { a: { on: { end: 'b' } }, b: { type: 'final' } } });
    const { me, reopen } = single({ machine: waiting({}, { invoke: { src: child, id: 'child', onDone: 'done' } }) });
    me.deactivate();
    me.actor.getSnapshot().children.child.send({ type: 'end' });
    const loaded = reopen();
    loaded.step(5);
    loaded.activateAll();
    expect(stepsUntil(loaded, 'done')).toBe(1);
  });
});

describe('values', () => {
  test('everything that plain data can be comes back', () => {
    const { me, reopen } = single({});
    const shared = { n: 1 };
    const cycle: any = { name: 'loop' };
    cycle.self = [cycle, new Set([cycle])];
    const odd = {
      $: 'ref',
      type: 'instance',
      v: 1,
      text: '</script>\u2028\ud800',
      constructor: 'x',
      bare: Object.assign(Object.create(null), { a: 1 }),
    };
    const numbers = [
      Number.NaN,
      -0,
      Infinity,
      -Infinity,
      5e-324,
      10n,
      undefined,
      new Date(9),
      Float32Array.of(0.1, Number.NaN),
    ];
    Object.assign(me.vars, { a: shared, b: new Map([[shared, shared]]), cycle, odd, numbers });
    const { vars } = reopen().get(1);
    expect(vars).toStrictEqual(me.vars);
    expect(vars.b.get(vars.a)).toBe(vars.a);
    expect(vars.cycle.self[0]).toBe(vars.cycle);
  });

  test('a list linked 50,000 deep is saved and hashed', () => {
    const { game, me, reopen } = single({});
    for (let i = 0; i < 50_000; i++) me.vars.next = { i, next: me.vars.next };
    const loaded = reopen();
    let last = loaded.get(1).vars.next;
    while (last.next) last = last.next;
    expect([last.i, loaded.hash()]).toEqual([0, game.hash()]);
    last.i = 1;
    expect(loaded.hash()).not.toBe(game.hash());
  });

  test('references stay references, also to a destroyed instance, which keeps its last state', () => {
    const { Thing, game, me, reopen } = single({ machine: waiting({ 20: 'other' }) });
    const [friend, gone] = [game.spawn(Thing), game.spawn(Thing, { x: 7, vars: { killer: me } })];
    game.step();
    gone.destroy();
    Object.assign(me.vars, { friend, gone, again: gone, actor: friend.actor, game, globals: game.globals });
    const loaded = reopen();
    const { vars } = loaded.get(1);
    expect(vars.globals).toBe(loaded.globals);
    expect([
      vars.friend === loaded.get(2),
      vars.actor === loaded.get(2).actor,
      vars.game === loaded,
      vars.again === vars.gone,
    ]).toEqual([true, true, true, true]);
    expect([vars.gone.exists, vars.gone.x, vars.gone.matches('other'), vars.gone.vars.killer.id]).toEqual([
      false,
      7,
      true,
      1,
    ]);
  });

  test('the hash follows content, not which parts are one object', () => {
    const SWORD = { damage: 3 };
    const { Thing, game, me, reopen } = single({});
    me.vars.weapon = SWORD;
    const loaded = reopen();
    for (const each of [game, loaded]) each.spawn(Thing).vars.weapon = SWORD;
    expect(loaded.hash()).toBe(game.hash());
    loaded.get(1).vars.weapon.damage++;
    expect(loaded.hash()).not.toBe(game.hash());
  });

  test.for([
    [{ hooks: [1, () => {}] }, /vars\.hooks\[1\] of "thing" 1: it is a function.*store a name/],
    [{ bag: new (class Bag extends Map {})() }, /vars\.bag of "thing" 1: it is a Bag/],
    [{ row: new (class Row extends Array {})() }, /vars\.row of "thing" 1: it is a Row/],
    [{ url: new URL('https://example.com') }, /vars\.url of "thing" 1: it is a URL/],
  ])('code makes save throw with its place, but never hash (%#)', ([vars, message]) => {
    const { game, me } = single({});
    Object.assign(me.vars, vars);
    expect(() => game.save()).toThrow(message);
    expect(game.hash()).toHaveLength(16);
  });

  test('a pending me.callLater can be saved only inside streams', () => {
    const streams = (me) => [me.game.tag$('go').pipe(switchMap(() => me.callLater(5, 'steps')))];
    const { game, me } = single({ streams });
    game.broadcast('go');
    expect(game.save()).toContain('thing');
    me.callLater(2, 'steps').subscribe();
    expect(() => game.save()).toThrow(/"thing" 1: it has a pending me\.callLater.*sendLater/);
    game.step(2);
    expect(game.save()).toContain('thing');
  });
});

describe('around a load', () => {
  test('handles stay good, and those of instances that are not in the save end', () => {
    const { Thing, game, me } = single({ machine: waiting({ 100: 'done' }) });
    const source = game.createTimeSource({ period: 8, units: 'steps' });
    source.start();
    const [save, { globals, camera }] = [game.save(), game];
    const [states, expired, ended] = [[], vi.fn(), vi.fn()];
    me.state$.subscribe((state) => states.push(state));
    source.expired$.subscribe(expired);
    game.step(6);
    const later = game.spawn(Thing);
    later.state$.subscribe({ complete: ended });
    game.load(save);
    expect([game.get(1) === me, game.globals === globals, game.camera === camera, later.exists]).toEqual([
      true,
      true,
      true,
      false,
    ]);
    game.step(8);
    expect(states).toEqual(['wait', 'done', 'wait', 'done']);
    expect([expired.mock.calls.length, ended.mock.calls.length]).toEqual([1, 1]);
  });

  test("subscriptions on the game live through it, and an instance's streams start again", () => {
    const { game, me } = single({ vars: { n: 0 }, streams: (me) => [me.game.tag$('go').pipe(tap(() => me.vars.n++))] });
    const log: unknown[] = [];
    const save = game.save();
    game.select(() => me.vars.n).subscribe((n) => log.push(n));
    game.loaded$.subscribe(() => log.push('loaded'));
    game.callLater(3, 'steps').subscribe(() => log.push('later'));
    interval(80, game.scheduler).subscribe(() => log.push('interval'));
    game.broadcast('go');
    game.step(2);
    game.load(save);
    game.broadcast('go');
    game.step(2);
    expect(log).toEqual([0, 1, 'loaded', 0, 'later', 1, 'interval']);
  });

  test('held input is saved, and bindings are not', () => {
    const { game, reopen } = single({}, { input: { left: ['KeyA', 'ArrowLeft'] } });
    for (const code of ['KeyA', 'ArrowLeft']) game.input.press(code);
    game.step();
    const loaded = reopen();
    loaded.input.release('KeyA');
    loaded.step();
    expect(loaded.input.held('left')).toBe(true);
    loaded.input.bind('left', 'KeyQ');
    loaded.load(game.save());
    expect(loaded.input.bindings.left).toEqual(['KeyQ']);
  });

  test('save and load throw in mid-step, naming afterStep, where they work', () => {
    const { game } = single({});
    const results: unknown[] = [];
    const save = game.save();
    game.phase$('step').subscribe(() => {
      for (const act of [() => game.save(), () => game.load(save)]) {
        try {
          act();
        } catch (error) {
          results.push(/afterStep/.test(error.message));
        }
        game.afterStep(act);
      }
    });
    game.step();
    expect([results, game.stepCount]).toEqual([[true, true], 0]);
  });
});

describe('a game that has changed since', () => {
  const savedBy = (definition, options = {}) => {
    const { game } = single(definition, options);
    game.step(10);
    return game.save();
  };
  const loadedBy = (save, definition, options = {}) => {
    const { game } = single(definition, options);
    game.load(save);
    return game;
  };

  test('a new field takes its default, and one that the game deleted stays deleted', () => {
    const save = savedBy(
      { vars: { hp: 1, curse: 1 }, on: { step: (me) => delete me.vars.curse } },
      { globals: { gold: 5 } },
    );
    const game = loadedBy(save, { vars: { hp: 9, curse: 1, bag: [] } }, { globals: { gold: 0, gems: 2 } });
    expect([game.get(1).vars, game.globals]).toEqual([
      { hp: 1, bag: [] },
      { gold: 5, gems: 2 },
    ]);
  });

  test('a retuned delay keeps the time it had left, a new one starts, and a removed one is dropped', () => {
    const save = savedBy({ machine: waiting({ 1000: 'done' }) });
    expect(stepsUntil(loadedBy(save, { machine: waiting({ 3000: 'done' }) }), 'done')).toBe(40);
    expect(stepsUntil(loadedBy(save, { machine: waiting({ 100: 'other', 1000: 'done' }) }), 'other')).toBe(5);
    const two = savedBy({ machine: waiting({ 300: 'other', 5000: 'done' }) });
    expect(stepsUntil(loadedBy(two, { machine: waiting({ 6000: 'done' }) }), 'done')).toBe(240);
    expect(() => stepsUntil(loadedBy(save, { machine: waiting({}) }), 'done')).toThrow(/gave up/);
  });

  test('a state or object that no longer exists is named', () => {
    const save = savedBy({ machine: waiting({}) });
    const renamed = createMachine({ initial: 'waits', states: { waits: {} } });
    expect(() => loadedBy(save, { machine: renamed })).toThrow(
      /"thing" no longer has the state "wait". Did you mean "waits"/,
    );
    expect(() => loadedBy(save, { name: 'think' })).toThrow(/object "thing".*Did you mean "think"/);
  });

  test('migrate upgrades an older version, and only that', () => {
    const create = (me) => Object.assign(me.vars, { allies: new Map([[me, [me]]]) });
    const save = savedBy({ vars: { hp: 2 }, machine: waiting({}), on: { create } });
    const migrate = vi.fn((world) => {
      const [me] = world.instances;
      const { allies } = me.vars;
      Object.assign(me, { object: 'hero', vars: { health: me.vars.hp * 10 }, chart: null });
      world.globals.allies = allies;
    });
    const hero = { name: 'hero', vars: { health: 0 }, machine: createMachine({ initial: 'new', states: { new: {} } }) };
    const game = loadedBy(save, hero, { version: 3, migrate });
    expect([game.get(1).vars, game.get(1).state]).toEqual([{ health: 20 }, 'new']);
    expect(game.globals.allies.get(game.get(1))[0]).toBe(game.get(1));
    game.load(game.save());
    expect(migrate.mock.calls.map(([, from]) => from)).toEqual([1]);
    expect(() => loadedBy(game.save(), hero, { version: 2 })).toThrow(
      /newer version of the game \(3\); this is version 2/,
    );
  });
});
