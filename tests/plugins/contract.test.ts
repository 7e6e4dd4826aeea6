import { createGame, createSaveSlots, definePlugin, editSave, record, replay } from 'tickstage';
import { describe, expect, test, vi } from 'vitest';
import { createMachine } from 'xstate';
import { worldOf } from '../../src/game/game.js';
import { Reload } from '../../src/hot/reload.js';
import { boom, collect, faultsOf, logging, makeGame, thing } from '../support/games.js';

/** A plugin that hands out its whole context. */
const open = (definition = {}, more = (_: any) => ({})): any =>
  definePlugin({ name: 'open', ...definition, setup: (context) => ({ ...context, ...more(context) }) });
const Thing = thing();
const ROOMS = [{ name: 'home', persistent: true }, { name: 'away' }];
const ALL_STATE = { state: { n: 0, deep: { a: 1 } }, local: { n: 0 }, instanceState: { n: 0 }, roomState: { n: 0 } };

function running(definition = ALL_STATE as object, options = {}, more?) {
  const plugin = open(definition, more);
  const game = makeGame([Thing], { plugins: [plugin], rooms: ROOMS, ...options });
  return { game, api: game.plugin(plugin) as any, plugin };
}

function filled() {
  const { game, api, plugin } = running();
  const me = game.spawn(Thing);
  Object.assign(api.state, { n: 1, chosen: me });
  [api.local.n, api.stateOf(me).n, api.roomState().n] = [2, 3, 4];
  return { game, api, me, plugin };
}
const counts = (game, api) => [api.state.n, api.local.n, api.stateOf(game.get(1)).n, api.roomState().n];

describe('declared state', () => {
  test('is saved, with its references, and no two games share it', () => {
    const { game } = filled();
    const other = running();
    expect(other.api.state).toEqual(ALL_STATE.state);
    expect(other.api.state.deep).not.toBe(ALL_STATE.state.deep);
    other.game.load(game.save());
    expect([counts(other.game, other.api), other.api.state.chosen === other.game.get(1), other.game.hash()]).toEqual([
      [1, 2, 3, 4],
      true,
      game.hash(),
    ]);
  });

  test('is hashed, but for local state and what holds its default', () => {
    const { game, api } = running();
    const bare = makeGame([Thing], { rooms: ROOMS });
    const [me] = [game, bare].map((each) => each.spawn(Thing));
    api.local.n++;
    for (const state of [api.state, api.stateOf(me), api.roomState()]) {
      state.n++;
      expect(game.hash()).not.toBe(bare.hash());
      state.n--;
    }
    expect(game.hash()).toBe(bare.hash());
  });

  test('of a room lasts one visit, or all visits to a persistent one, also through a save', () => {
    const { game, api } = filled();
    const visit = (room) => {
      game.gotoRoom(room);
      game.step();
      game.load(game.save());
      return api.roomState().n++;
    };
    expect(['away', 'home', 'away', 'home'].map(visit)).toEqual([0, 4, 0, 5]);
  });

  test('of a destroyed instance is saved only while something holds that', () => {
    const { game, api, me } = filled();
    api.stateOf(me).note = 'last words';
    me.destroy();
    game.load(game.save());
    expect(api.stateOf(api.state.chosen).n).toBe(3);
    delete api.state.chosen;
    expect(game.save()).not.toContain('last words');
  });

  test('starts over with the game', () => {
    const { game, api } = filled();
    game.restart();
    expect([api.state, api.local, api.roomState()]).toEqual([ALL_STATE.state, { n: 0 }, { n: 0 }]);
  });

  test('that no save can hold is named: in the definition, by save, and at once in a game with slots', () => {
    expect(() => open({ state: { list: [() => {}] } })).toThrow('state.list[0] of Plugin "open" is a function');
    const { game, api } = running();
    createSaveSlots(game);
    api.state.later = () => {};
    expect(() => game.save()).toThrow('plugins.open.state.later: it is a function');
    expect(() => game.step()).toThrow('plugins.open.state.later: it is a function');
  });
});

describe('a save', () => {
  test('from before the plugin was added loads, and gives it its defaults', () => {
    const { game, api } = filled();
    const bare = makeGame([Thing], { rooms: ROOMS });
    bare.spawn(Thing);
    game.load(bare.save());
    expect([counts(game, api), api.state]).toEqual([[0, 0, 0, 0], ALL_STATE.state]);
  });

  test('whose plugin is absent is refused by name, unless migrate drops or renames it', () => {
    const save = filled().game.save();
    expect(() => makeGame([Thing], { rooms: ROOMS }).load(save)).toThrow(
      'the plugin "open", which this game does not have',
    );
    const without = makeGame([Thing], {
      rooms: ROOMS,
      version: 2,
      migrate: (save) => void editSave(save).drop('plugin', 'open'),
    });
    without.load(save);
    expect(without.save()).not.toContain('open');
    const migrate = (save) => void editSave(save).rename('plugin', 'open', 'other');
    const { game, api } = running({ ...ALL_STATE, name: 'other' }, { version: 2, migrate });
    game.load(save);
    expect(counts(game, api)).toEqual([1, 2, 3, 4]);
  });

  test('gets new fields, and goes through the migrate of a newer plugin once', () => {
    const migrate = vi.fn((saved) => {
      for (const state of [saved.state, saved.local, ...saved.instanceStates, ...saved.roomStates]) state.n *= 10;
    });
    const { game, api } = running({
      ...ALL_STATE,
      state: { n: 0, deep: { a: 5, b: 2 } },
      instanceState: { n: 0, more: 7 },
      version: 2,
      migrate,
    });
    game.load(filled().game.save());
    game.load(game.save());
    expect([counts(game, api), api.state.deep, api.stateOf(game.get(1)).more]).toEqual([
      [10, 20, 30, 40],
      { a: 1, b: 2 },
      7,
    ]);
    expect(migrate.mock.calls.map((call: any) => call[1])).toEqual([1]);
    expect(() => running().game.load(game.save())).toThrow('newer version of the plugin "open" (2)');
  });

  test('that its migrate fails on leaves the game as it was', () => {
    const { game } = running({ ...ALL_STATE, version: 2, migrate: boom });
    const before = game.save();
    expect(() => game.load(filled().game.save())).toThrow('"migrate" of the plugin "open" failed on version 1: boom');
    expect(game.save()).toBe(before);
  });
});

describe('commands', () => {
  const make = () =>
    running({ state: { bag: [] } }, {}, ({ command, state, system, game }) => {
      const add = command('add', (item) => {
        const length = state.bag.push(item);
        if (item.cursed) boom();
        return length;
      });
      system({}, () => game.stepCount === 3 && add({ from: 'system' }));
      return { add };
    });

  test('from outside are journaled by value, and those from inside are not', () => {
    const { game, api } = make();
    const me = game.spawn(Thing);
    const recording = record(game);
    const item = { from: 'page', me };
    game.step();
    expect(api.add(item)).toBe(1);
    item.from = 'later';
    expect(() => api.add({ cursed: true })).toThrow('boom');
    game.step(4);
    const [hash, bag] = [game.hash(), [{ from: 'page', me }, { cursed: true }, { from: 'system' }]];
    recording.seek(0);
    expect(api.state.bag).toEqual([]);
    recording.seek(5);
    expect([api.state.bag, game.hash()]).toEqual([bag, hash]);
    const other = make();
    replay(other.game, recording.export());
    expect(other.api.add({})).toBeUndefined();
    other.game.step(5);
    expect(other.game.hash()).toBe(hash);
  });

  test('in the past discard the future', () => {
    const { game, api } = make();
    const recording = record(game);
    game.step(9);
    recording.seek(1);
    api.add({});
    expect([recording.lastStep, game.replaying]).toEqual([1, false]);
  });
});

describe('events', () => {
  const plugin = open({ events: { ring: { loud: false } } });

  test('reach handlers and machines, all or one, with the defaults of their fields', () => {
    const log: unknown[] = [];
    const machine = createMachine({
      initial: 'asleep',
      states: { asleep: { on: { 'open.ring': { guard: ({ event }) => event.loud, target: 'awake' } } }, awake: {} },
    });
    const Sleeper = thing({ machine, on: { 'open.*': (me, { loud }) => log.push([me.id, loud]) } });
    const game = makeGame([Sleeper], { plugins: [plugin] });
    const [a, b] = [game.spawn(Sleeper), game.spawn(Sleeper)];
    const { emit } = game.plugin(plugin) as any;
    emit('ring');
    emit('ring', { loud: true }, b);
    expect([log, a.state, b.state]).toEqual([
      [
        [1, false],
        [2, false],
        [2, true],
      ],
      'asleep',
      'awake',
    ]);
    expect(() => emit('rang')).toThrow('declares no event "rang". Did you mean "ring"?');
  });

  test('that are misspelt in a handler are refused', () => {
    expect(() => makeGame([thing({ on: { 'open.rign': () => {} } })], { plugins: [plugin] })).toThrow(
      'Did you mean "ring"?',
    );
  });
});

test('hooks come around the events of instances, and only restore comes in a load', () => {
  const log: string[] = [];
  const names = ['create', 'cleanUp', 'roomStart', 'roomEnd'];
  const plugin = open({}, ({ on }) =>
    [...names, 'restore', 'dispose'].map((name) => on(name, () => log.push(`plugin ${name}`))),
  );
  const Logger = thing({ on: logging(log, ...names) });
  const game = makeGame([Logger], { plugins: [plugin], rooms: [{ name: 'a', instances: [{ object: Logger }] }] });
  game.load(game.save());
  expect(log.splice(0)).toEqual(['plugin create', 'create', 'plugin roomStart', 'roomStart', 'plugin restore']);
  game.restart();
  expect(log.splice(0).slice(0, 6)).toEqual([
    'roomEnd',
    'plugin roomEnd',
    'cleanUp',
    'plugin cleanUp',
    'plugin restore',
    'plugin create',
  ]);
  game.dispose();
  expect(log).toEqual(['cleanUp', 'plugin cleanUp', 'plugin dispose']);
});

test('a failure is reported once with its plugin, and stops nothing else', () => {
  const after = vi.fn();
  const { game } = running({}, {}, ({ system, draw }) => [system({}, boom), system({}, after), draw({}, boom)]);
  const faults = faultsOf(game);
  game.step(3);
  expect([faults.map(({ message }) => message), after.mock.calls.length]).toEqual([
    [
      'The plugin "open" failed in its system "open" in step 1: boom',
      'The plugin "open" failed in a draw in step 1: boom',
    ],
    3,
  ]);
});

test('draws are in the list at their depth, or with their instance', () => {
  const { game } = running({}, {}, ({ draw }) => [
    draw({ depth: 7 }, (gfx) => gfx.rect(0, 0, 9, 9)),
    draw({ each: Thing }, (gfx, me) => gfx.rect(me.x, me.y, 9, 9)),
  ]);
  for (const visible of [true, false]) game.spawn(Thing, { y: 10, visible });
  game.step();
  const { depths, sortKeys, count } = worldOf(game).drawList;
  expect([[...depths.slice(0, count)], sortKeys[1]]).toEqual([[7, 0], 80]);
});

describe('createGame', () => {
  const named = (name, requires = [], setup?) => definePlugin({ name, requires, setup });
  const make = (...plugins) => createGame({ objects: [Thing], plugins });

  test('sets up what a plugin requires first', () => {
    const base = named('base', [], () => 6);
    const top = named('top', [base], ({ game }) => game.plugin(base) * 7);
    expect(make(top, base).plugin(top)).toBe(42);
  });

  test.for([
    [() => make(named('top', [named('base')])), 'Plugin "top" requires the plugin "base". Add it'],
    [() => make(named('a', ['b']), named('b', ['a'])), 'in a circle: a → b → a'],
    [() => make(named('a'), named('a')), 'The plugin "a" is twice among'],
    [() => make(named('motion')), 'The engine itself uses the name of plugin "motion"'],
    [() => make({ name: 'a' }), 'plugins[0] of createGame is not the result of definePlugin'],
    [() => make(named('wind')).plugin(named('wnid')), 'is not among createGame\'s plugins. Did you mean "wind"?'],
    [
      () =>
        make(
          named('a', [], ({ game }) => game.plugin(named('b'))),
          named('b'),
        ),
      'Name it in the "requires"',
    ],
    [() => make(named('a', [], ({ game }) => game.spawn(Thing))), 'spawn is not allowed in the setup of plugin "a"'],
    [() => make(named('a', [], async () => {})), 'The setup of plugin "a" is async'],
    [
      () => make(named('a', [], ({ command }) => [command('go', boom), command('go', boom)])),
      'two commands named "go"',
    ],
    [() => running().api.system({}, boom), 'adds a system after its setup'],
    [() => running({}).api.roomState(), 'declares no roomState'],
    [() => definePlugin({ name: 'a', stat: {} } as never), 'Did you mean "state"?'],
    [() => named('a.b'), 'needs another name'],
  ] as const)('refuses by name (%#)', ([act, message]) => {
    expect(act).toThrow(message);
  });
});

describe('a hot reload', () => {
  const version = (by, pace, heard = vi.fn()) =>
    open({ state: { n: 0, pace }, instanceState: { pace } }, ({ system, command, state, game }) => {
      system({}, () => (state.n += by));
      game.tag$('ping').subscribe(heard);
      return { by, add: command('add', () => (state.n += by * 100)) };
    });
  const reload = (game, ...plugins) => new Reload(worldOf(game), { objects: [Thing], plugins }).apply();

  test('runs the new code on the state as it is, and ends what the old had started', () => {
    const [before, after] = [vi.fn(), vi.fn()];
    const first = version(1, 1, before);
    const game = createGame({ objects: [Thing], plugins: [first] });
    const api: any = game.plugin(first);
    const { add, stateOf } = api;
    const me = game.spawn(Thing);
    const seen = collect(game.select(() => api.state.n));
    stateOf(me);
    game.step(2);
    reload(game, version(2, 5, after));
    add();
    game.step();
    game.broadcast('ping');
    expect([seen, api.by, api.state.pace, stateOf(me).pace]).toEqual([[0, 1, 2, 204], 2, 5, 5]);
    expect([before.mock.calls.length, after.mock.calls.length]).toEqual([0, 1]);
  });

  test('adds and removes plugins, and a broken one leaves the game as it was', () => {
    const game = createGame({ objects: [Thing] });
    const plugin = version(1, 1);
    game.step();
    reload(game, plugin);
    expect(() => reload(game, open({}, boom))).toThrow('boom');
    game.step();
    expect((game.plugin(plugin) as any).state.n).toBe(1);
    expect(reload(game)).toEqual(['The plugin "open" is gone, and its state with it.']);
    expect(game.save()).not.toContain('open');
  });
});
