import { createGame, defineObject, editSave, instanceOf } from 'tickstage';
import { describe, expect, test } from 'vitest';
import { assign, createMachine, fromCallback, setup } from 'xstate';
import { loaded, single, stepsUntil, waiting } from './support.js';

function savedBy(definition, options = {}) {
  const { game } = single(definition, options);
  game.step(10);
  return game.save();
}
const contextOf = (game) => game.get(1).actor.getSnapshot().context;
const quick = createMachine({ initial: 'a', states: { a: { after: { 600: 'b' } }, b: { type: 'final' } } });

describe('new defaults', () => {
  test('arrive at any depth, and what the game deleted stays deleted', () => {
    const make = (more) => ({ stats: { hp: 3, curse: 1, ...more }, party: [{ hp: 1, ...more }] });
    const strike = ({ stats }) => delete stats.curse;
    const define = (more) => ({
      vars: make(more),
      machine: createMachine({ context: () => make(more) }),
      on: { step: (me) => [me.vars, me.game.globals, me.actor.getSnapshot().context].map(strike) },
    });
    const game = loaded(savedBy(define({}), { globals: make({}) }), define({ mana: 5 }), {
      globals: make({ mana: 5 }),
    });
    const expected = { stats: { hp: 3, mana: 5 }, party: [{ hp: 1, mana: 5 }] };
    expect([game.get(1).vars, game.globals, contextOf(game)]).toEqual([expected, expected, expected]);
  });

  test('in a context come from the input, and may spawn a child', () => {
    const define = (context) => ({
      vars: { level: 1 },
      machine: setup({ actors: { quick } }).createMachine({ context }),
      on: { step: (me) => me.vars.level++ },
    });
    const game = loaded(
      savedBy(define({})),
      define(({ input, spawn }) => ({ mana: input.level * 2, pet: spawn('quick') })),
    );
    expect([contextOf(game).mana, contextOf(game).pet.getSnapshot().value]).toEqual([22, 'a']);
  });

  test("that need a child's lost input are refused by name", () => {
    const define = (context) => ({
      machine: createMachine({ invoke: { id: 'pet', src: createMachine({ context }), input: { level: 2 } } }),
    });
    expect(() =>
      loaded(
        savedBy(define({})),
        define(({ input }) => ({ mana: input.level * 2 })),
      ),
    ).toThrow(/"pet" of object "thing" has a new "mana"/);
  });
});

test('a context that rolls the dice gets its new fields, and the dice stay as they were', () => {
  const define = (more) => ({
    machine: createMachine({ context: ({ self }) => ({ luck: instanceOf(self).game.random.float(), ...more }) }),
  });
  const { game: old } = single(define({}));
  const game = loaded(old.save(), define({ hp: 3 }));
  expect([contextOf(game), game.random.float()]).toEqual([{ ...contextOf(old), hp: 3 }, old.random.float()]);
});

describe('machines', () => {
  test("an after with another target does not take a removed one's time", () => {
    expect(
      stepsUntil(
        loaded(savedBy({ machine: waiting({ 400: 'other' }) }), { machine: waiting({ 2000: 'done' }) }),
        'done',
      ),
    ).toBe(100);
  });

  test('of two afters that do alike, the nearer is the retuned one', () => {
    const define = (...delays) => ({
      vars: { at: [] },
      machine: waiting(Object.fromEntries(delays.map((delay) => [delay, { actions: 'note' }]))),
      actions: { note: (me) => me.vars.at.push(me.game.stepCount) },
    });
    const game = loaded(savedBy(define(2000)), define(100, 2400));
    game.step(200);
    expect(game.get(1).vars.at).toEqual([15, 100]);
  });

  test('an inline machine is known by its id', () => {
    const inline = (id, after) => ({ src: createMachine({ ...waiting(after).config, id }) });
    const game = loaded(savedBy({ machine: createMachine({ invoke: inline('quest', { 20: 'done' }) }) }), {
      machine: createMachine({ invoke: [inline('other', {}), inline('quest', { 40: 'done' })] }),
    });
    const children = Object.values(game.get(1).actor.getSnapshot().children).map((child: any) => [
      child.logic.id,
      child.getSnapshot().value,
    ]);
    expect(Object.fromEntries(children)).toEqual({ other: 'wait', quest: 'done' });
  });

  test('a state that history remembers is forgotten if it is removed, and refused if it may be renamed', () => {
    const define = (second) => ({
      machine: createMachine({
        initial: 'in',
        states: {
          in: {
            initial: 'first',
            states: {
              first: second ? { after: { 20: second } } : {},
              h: { type: 'history' },
              ...(second && { [second]: { after: { 20: '#out' } } }),
            },
          },
          out: { id: 'out', on: { back: 'in.h' } },
        },
      }),
    });
    const save = savedBy(define('old'));
    const back = (game) => game.get(1).send({ type: 'back' }) ?? game.get(1).state;
    const migrate = (saved) => void editSave(saved).renameState('thing', 'in.old', 'in.new');
    expect(() => loaded(save, define('new'))).toThrow('no longer has the state "in.old"');
    expect([back(loaded(save, define(''))), back(loaded(save, define('new'), { version: 2, migrate }))]).toEqual([
      { in: 'first' },
      { in: 'new' },
    ]);
  });

  test('a state that has become final ends its parent, or its instance', () => {
    const outer = (inner, onDone?) => ({ machine: waiting({}, { initial: 'in', states: { in: inner }, onDone }) });
    expect(loaded(savedBy(outer({}, 'done')), outer({ type: 'final' }, 'done')).get(1).state).toBe('done');
    expect(loaded(savedBy(outer({ type: 'final' })), outer({ type: 'final' }, 'done')).get(1).state).toBe('done');
    expect(loaded(savedBy({ machine: waiting({}) }), { machine: waiting({}, { type: 'final' }) }).count()).toBe(0);
  });

  test('an invoke that had ended is heard of by a new onDone, and does not run again', () => {
    const src = createMachine({ initial: 'a', states: { a: { type: 'final', entry: 'ran' } }, output: 7 });
    const define = (onDone?) => ({
      vars: { ran: 0 },
      actions: { ran: (me) => me.vars.ran++ },
      machine: waiting({}, { invoke: { src, onDone } }),
    });
    const game = loaded(
      savedBy(define()),
      define({ target: 'done', actions: assign({ got: ({ event }) => event.output }) }),
    );
    expect([game.get(1).state, contextOf(game).got, game.get(1).vars.ran]).toEqual(['done', 7, 1]);
  });

  test('an inline invoke goes on when another is put before it, or the machine gains an id', () => {
    const invoke = { src: quick, onDone: 'done' };
    const machine = createMachine({
      ...waiting({}, { invoke: [{ src: waiting({}) }, { src: fromCallback(() => {}) }, invoke] }).config,
      id: 'hero',
    });
    expect(stepsUntil(loaded(savedBy({ machine: waiting({}, { invoke }) }), { machine }), 'done')).toBe(20);
  });

  test('an inactive instance enters a new state only when it runs, also after another save', () => {
    const define = (rest) => ({
      vars: { entered: 0 },
      actions: { note: (me) => me.vars.entered++ },
      machine: waiting({}, rest),
    });
    const { game: old, me } = single(define({}));
    me.deactivate();
    const patched = define({ initial: 'in', states: { in: { entry: 'note' } } });
    const game = loaded(loaded(old.save(), patched).save(), patched);
    game.step(3);
    game.activateAll();
    expect(game.get(1).vars.entered).toBe(0);
    game.step(3);
    expect(game.get(1).vars.entered).toBe(1);
  });

  test('a region in place of another is refused by name', () => {
    const define = (name) => ({ machine: createMachine({ type: 'parallel', states: { legs: {}, [name]: {} } }) });
    expect(() => loaded(savedBy(define('arms')), define('hands'))).toThrow(/no longer has the state "arms"/);
  });
});

describe('migrate', () => {
  const named = (state, body) =>
    createMachine({ initial: state, states: { [state]: body, done: {}, idle: { after: { 100: 'done' } } } });
  const editors = {
    'by hand': (save) => {
      for (const me of save.instances) Object.assign(me, { object: 'thing' }).chart.states = ['hunt'];
    },
    'with editSave': (save) =>
      void editSave(save).rename('object', 'slime', 'thing').renameState('thing', 'chase', 'hunt'),
  };

  test.for(
    Object.keys(editors).flatMap((how) => [
      [how, { after: { 600: 'done' } }],
      [how, { invoke: { src: quick, onDone: 'done' } }],
    ]),
  )('renames an object and a state %s, and what it waited for goes on (%#)', ([how, body]) => {
    const { Thing, game: old, me } = single({ name: 'slime', machine: named('chase', body) });
    Object.assign(me.vars, { sort: Thing, victim: old.spawn(Thing) });
    me.vars.victim.destroy();
    old.step(10);
    const game = loaded(old.save(), { machine: named('hunt', body) }, { version: 2, migrate: editors[how] });
    const { sort, victim } = game.get(1).vars;
    expect([sort.name, victim.exists, victim.state, stepsUntil(game, 'done')]).toEqual(['thing', false, 'hunt', 20]);
  });

  test('that moves an instance to another state starts what that state waits for', () => {
    const migrate = (save) => void Object.assign(save.instances[0].chart, { states: ['idle'] });
    const save = savedBy({ machine: named('chase', { after: { 9000: 'idle' } }) });
    expect(stepsUntil(loaded(save, { machine: named('hunt', {}) }, { version: 2, migrate }), 'done')).toBe(5);
  });

  test.for([
    (save) => void editSave(save).drop('object', 'slime'),
    (save) => ({ ...save, instances: save.instances.slice(0, 1) }),
  ])('drops an object, whatever referred to it (%#)', (migrate) => {
    const mask = { width: 8, height: 8 };
    const Hero = defineObject({ name: 'hero', mask, on: { 'collisionEnd.*': () => {} } });
    const Slime = defineObject({ name: 'slime', mask, on: { 'pointer.enter': () => {} } });
    const sounds = [{ name: 'hum', src: 'hum.wav' }];
    const old = createGame({ objects: [Hero, Slime], sounds });
    const [hero, slime, dead] = [old.spawn(Hero), old.spawn(Slime), old.spawn(Slime)];
    Object.assign(hero.vars, { slime, dead, sort: Slime, seen: new Set([slime, hero]) });
    dead.destroy();
    old.camera.follow(slime);
    old.audio.play('hum', { loop: true, at: slime });
    old.createTimeSource({ period: 50, units: 'steps', target: slime, event: { type: 'x' } }).start();
    old.step(2);
    const game = createGame({ objects: [Hero], sounds, version: 2, migrate });
    game.load(old.save());
    game.step(60);
    expect(game.get(1).vars).toEqual({
      slime: undefined,
      dead: undefined,
      sort: undefined,
      seen: new Set([game.get(1)]),
    });
    expect(game.save()).not.toContain('hum');
  });

  test('that drops one instance leaves it destroyed for those who hold it', () => {
    const { Thing, game: old, me } = single({});
    me.vars.friend = old.spawn(Thing, { x: 4 });
    const game = loaded(old.save(), {}, { version: 2, migrate: (save) => void save.instances.pop() });
    expect([game.count(), game.get(1).vars.friend.exists, game.get(1).vars.friend.x]).toEqual([1, false, 4]);
  });

  test('renames and drops rooms, layers, sprites, paths, timelines, sounds, alarms and actors', () => {
    const SORTS = ['room', 'layer', 'sprite', 'path', 'timeline', 'sound', 'alarm', 'actor'] as const;
    const make = (name, more = {}) => {
      const Thing = defineObject({
        name: 'thing',
        persistent: true,
        machine: setup({ actors: { [name]: quick } }).createMachine({ context: ({ spawn }) => ({ pet: spawn(name) }) }),
      });
      const Rock = defineObject({ name: 'rock' });
      return createGame({
        objects: [Thing, Rock],
        rooms: [
          { name, persistent: true, layers: [{ name }], instances: [{ object: Thing }, { object: Rock }] },
          { name: 'out' },
        ],
        sprites: [{ name, image: 'a.png', width: 8, height: 8 }],
        paths: [
          {
            name,
            points: [
              [0, 0],
              [99, 0],
            ],
          },
        ],
        timelines: [{ name, moments: {} }],
        sounds: [{ name, src: 'a.wav' }],
        ...more,
      });
    };
    const old = make('old');
    old.start();
    const me = old.get(1);
    me.play('old');
    me.startPath('old', 1);
    me.startTimeline('old');
    me.setAlarm('old', 50);
    old.audio.music('old');
    old.room.layer('old').alpha = 0.5;
    old.gotoRoom('out');
    old.step();
    const after = (edit) => {
      const game = make('new', {
        version: 2,
        migrate: (save) => SORTS.forEach((sort) => void edit(editSave(save), sort)),
      });
      game.load(old.save());
      game.gotoRoom('new');
      game.step();
      const it = game.get(1);
      return [
        game.count(),
        game.room.layer('new').alpha,
        it.sprite,
        it.x,
        it.timeline?.name,
        game.audio.currentMusic,
        it.getAlarm('new'),
        contextOf(game).pet.getSnapshot().status,
      ];
    };
    expect(after((editor, sort) => editor.rename(sort, 'old', 'new'))).toEqual([
      2,
      0.5,
      'new',
      2,
      'new',
      'new',
      48,
      'active',
    ]);
    expect(after((editor, sort) => editor.drop(sort, 'old'))).toEqual([2, 1, null, 1, undefined, null, -1, 'stopped']);
  });
});

describe('placed instances', () => {
  const Hero = defineObject({ name: 'hero', persistent: true });
  const Door = defineObject({ name: 'door', vars: { to: '', opened: 0 } });
  const make = (town, cave = []) =>
    createGame({
      objects: [Hero, Door],
      rooms: [
        { name: 'town', instances: town },
        { name: 'cave', instances: cave },
      ],
    });
  const patched = (before, ...now) => {
    const old = make(before);
    old.start();
    for (const door of old.all(Door)) door.vars.opened++;
    const game = make(now[0], now[1]);
    game.load(old.save());
    return game;
  };

  test('follow their placing in what the game has not changed', () => {
    const game = patched(
      [{ object: Door, id: 4, x: 1, vars: { to: 'a' } }],
      [{ object: Door, id: 4, x: 9, vars: { to: 'b', opened: 5 } }],
    );
    expect(game.all().map(({ id, x, vars }) => [id, x, vars])).toEqual([[1, 9, { to: 'b', opened: 1 }]]);
  });

  test('a persistent one whose placing has moved to another room is not made twice', () => {
    const game = patched([{ object: Hero }], [], [{ object: Hero }]);
    game.gotoRoom('cave');
    game.step();
    expect(game.count(Hero)).toBe(1);
  });

  test('a persistent one that cannot be told from its new likes is refused by name', () => {
    expect(() =>
      patched(
        [{ object: Hero }],
        [
          { object: Hero, x: 1 },
          { object: Hero, x: 2 },
        ],
      ),
    ).toThrow(/Room "town" places "hero" anew/);
  });
});
