import { Compiler } from 'inkjs/full';
import { createGame, defineObject, record } from 'tickstage';
import { defineInkStory, storyOf } from 'tickstage/ink';
import { expect, test, vi } from 'vitest';
import { createMachine, fromPromise, setup } from 'xstate';
import { worldOf } from '../../src/game/game.js';
import { NeedsRestart, Reload } from '../../src/hot/reload.js';
import { stories } from '../../stories/index.js';

const reload = (game, options) => new Reload(worldOf(game), options).apply();
const thing = (config = {}): any => defineObject({ name: 'thing', ...config });
const only = (config, options = {}) => ({ objects: [thing(config)], ...options });
function running(config, options = {}) {
  const made = only(config, options);
  const game = createGame(made);
  game.errors$.subscribe();
  return { game, me: game.spawn(made.objects[0]) as any };
}
const waiting = (after, more = {}) => createMachine({ initial: 'a', states: { a: { after, ...more }, b: {}, c: {} } });
const fail = () => {
  throw new Error('a bug');
};

test.each(Object.keys(stories))('story %s goes on exactly as it would have without a reload', (id) => {
  const [plain, reloaded] = [stories[id].create(), stories[id].create()];
  for (const game of [plain, reloaded]) game.errors$.subscribe();
  for (const game of [plain, reloaded]) game.step(20);
  // As after a reload, streams start again.
  plain.load(plain.save());
  const notes = reload(reloaded, worldOf(reloaded).options);
  for (const game of [plain, reloaded]) game.step(60);
  expect(notes.filter((note) => !note.includes('faulted'))).toEqual([]);
  expect(reloaded.hash()).toBe(plain.hash());
});

test('new and retuned defaults arrive, and values that the game has changed stay', () => {
  const machine = (range) => createMachine({ context: { range } });
  const { game, me } = running({ vars: { hp: 3, pace: 1 }, machine: machine(1) }, { globals: { gold: 0, tax: 1 } });
  me.vars.hp = 2;
  game.globals.gold = 9;
  reload(game, only({ vars: { hp: 5, pace: 4, bag: [] }, machine: machine(2) }, { globals: { gold: 1, tax: 2 } }));
  expect([me.vars, game.globals]).toEqual([
    { hp: 2, pace: 4, bag: [] },
    { gold: 9, tax: 2 },
  ]);
  expect(me.actor.getSnapshot().context).toEqual({ range: 2 });
});

test('so it is inside a default that the game has changed in part', () => {
  const config = (stats) => ({ vars: { stats }, machine: createMachine({ context: { stats } }) });
  const [before, now] = [
    { hp: 3, pace: 1 },
    { hp: 5, pace: 2, luck: 7 },
  ];
  const { game, me } = running(config({ ...before }), { globals: { stats: before } });
  const all = () => [me.vars, game.globals, me.actor.getSnapshot().context].map(({ stats }) => stats);
  for (const { stats } of [me.vars, game.globals]) stats.hp = 1;
  reload(game, only(config(now), { globals: { stats: now } }));
  expect(all()).toEqual([{ ...now, hp: 1 }, { ...now, hp: 1 }, now]);
});

test.each([
  ['mask', { radius: 1 }, { radius: 2 }, { radius: 3 }],
  ['layer', 'low', 'high', 'own'],
  ['layer', undefined, 'high', 'own'],
  ['depth', 1, 2, 3],
  ['sortOffset', 1, 2, 3],
])("an object's %s goes to the instances that have none of their own", (key, before, now, own) => {
  const rooms = [{ name: 'cave', layers: ['instances', 'low', 'high', 'own'].map((name) => ({ name })) }];
  const { game, me } = running({ [key]: before }, { rooms });
  const other = Object.assign(game.spawn(me.object), { [key]: own });
  reload(game, only({ [key]: now }, { rooms }));
  expect([me[key], other[key]]).toEqual([now, own]);
});

test("a placing's new layer replaces the object's", () => {
  const layers = ['instances', 'low', 'high'].map((name) => ({ name }));
  const placed = (at) =>
    only({ layer: 'low' }, { rooms: [{ name: 'cave', layers, instances: [{ object: 'thing', ...at }] }] });
  const game = createGame(placed({}));
  game.start();
  reload(game, placed({ layer: 'high' }));
  expect(game.all()[0].layer).toBe('high');
});

test('a layer that the game has changed follows its map in the rest', () => {
  const rooms = (looks) => [{ name: 'cave', layers: [{ name: 'fog', ...looks }] }];
  const { game } = running({}, { rooms: rooms({}) });
  game.room.layer('fog').alpha = 0.25;
  reload(game, only({}, { rooms: rooms({ alpha: 0.5, tint: 0xff0000 }) }));
  const { alpha, tint } = game.room.layer('fog');
  expect([alpha, tint]).toEqual([0.25, 0xff0000]);
});

test('a retuned delay keeps its time, and a new one starts', () => {
  const { game, me } = running({ machine: waiting({ 1000: 'b' }) });
  game.step(10);
  reload(game, only({ machine: waiting({ 5000: 'b' }) }));
  expect(game.stepUntil(() => me.matches('b'))).toBe(50);
  const other = running({ machine: waiting({}) });
  reload(other.game, only({ machine: waiting({ 100: 'c' }) }));
  expect(other.game.stepUntil(() => other.me.matches('c'))).toBe(6);
});

test('a state that has gained an invoke starts it, and a pending promise starts again', () => {
  const started = vi.fn(() => new Promise(() => {}));
  const machine = setup({ actors: { ask: fromPromise(started) } }).createMachine({
    initial: 'a',
    states: { a: { invoke: { src: 'ask', id: 'ask' } } },
  });
  const { game } = running({ machine: waiting({}) });
  expect(reload(game, only({ machine }))).toEqual([]);
  expect(reload(game, only({ machine }))).toEqual([]);
  expect(started).toHaveBeenCalledTimes(2);
});

test('what no save can hold goes along, and game.save stays as strict', () => {
  const { game, me } = running({});
  const [called, cancelled] = [vi.fn(), vi.fn()];
  Object.assign(me.vars, { called, url: new URL('a:b'), self: new Set([me]) });
  const { url } = me.vars;
  me.callLater(10, 'steps').subscribe(called);
  const loop = me.callLater(1, 'steps', { loop: true }).subscribe(cancelled);
  game.step(4);
  reload(game, only({}));
  game.step(1);
  loop.unsubscribe();
  expect(() => game.save()).toThrow('pending me.callLater');
  expect(game.stepUntil(() => called.mock.calls.length)).toBe(5);
  expect(cancelled).toHaveBeenCalledTimes(5);
  expect([me.vars.called === called, me.vars.url === url, me.vars.self.has(me)]).toEqual([true, true, true]);
  expect(() => game.save()).toThrow('it is a function');
});

test('a removed object takes its instances along, and a new one collides', () => {
  const mask = { x: 0, y: 0, width: 8, height: 8 };
  const [Ghost, Coin] = ['ghost', 'coin'].map((name) => defineObject({ name, mask }));
  const Old = thing({ mask, on: { 'collisionStart.ghost': (me, { other }) => (me.vars.met = other) } });
  const game = createGame({ objects: [Ghost, Old] });
  const [ghost, me] = [game.spawn(Ghost), game.spawn(Old) as any];
  game.camera.follow(ghost);
  game.step();
  const New = thing({ mask, on: { 'collision.coin': (_, { other }) => other.destroy() } });
  expect(reload(game, { objects: [New, Coin] })).toEqual(['Object "ghost" is gone, and its instances with it.']);
  game.spawn(Coin);
  game.step();
  expect([game.count(), game.first(Old) === me, me.vars.met === ghost, ghost.exists]).toEqual([1, true, true, false]);
});

test.each([
  ['as it was', waiting({ 100: 'b' })],
  ['without its state', createMachine({ initial: 'other', states: { other: {} } })],
])('a destroyed instance that is held can be saved and forked after a reload, with its machine %s', (_, machine) => {
  for (const loads of [false, true]) {
    const { game, me } = running({ machine: waiting({ 100: 'b' }) });
    // Only the first of an object needs an actor to enter its state.
    me.vars.fallen = [game.spawn(me.object), game.spawn(me.object)];
    me.vars.fallen[0].actor.getSnapshot();
    for (const other of me.vars.fallen) other.destroy();
    if (loads) game.load(game.save());
    reload(game, only({ machine }));
    expect(game.fork().hash()).toBe(game.hash());
    game.load(game.save());
    expect(me.vars.fallen.map(({ exists }) => exists)).toEqual([false, false]);
  }
});

test('a faulted instance runs again in its state, with the time that its delays had left', () => {
  const { game, me } = running({ machine: waiting({ 100: 'b' }), on: { step: fail } });
  game.step(20);
  const notes = reload(game, only({ machine: waiting({ 100: 'b' }), on: { step: (me) => me.x++ } }));
  expect([notes, me.faulted]).toEqual([['A faulted "thing" runs again.'], false]);
  expect([game.stepUntil(() => me.matches('b')), me.x]).toEqual([5, 5]);
});

test('one that a typo in drawGui has faulted keeps its alarm, once that is mended', () => {
  const ring = (me) => {
    me.x++;
    me.setAlarm('next', 10);
  };
  const on = { create: (me) => me.setAlarm('next', 10), 'alarm.next': ring };
  const { game, me } = running({ on });
  game.step(3);
  reload(game, only({ on: { ...on, drawGui: fail } }));
  game.step(30);
  expect([me.faulted, me.x]).toEqual([true, 0]);
  reload(game, only({ on }));
  game.step(20);
  expect([me.faulted, me.x]).toEqual([false, 2]);
});

test.each([undefined, waiting({})])('one that failed in create gets create again', (machine) => {
  const { game, me } = running({ machine, on: { create: fail } });
  reload(game, only({ machine, on: { create: fail } }));
  expect(me.faulted).toBe(true);
  const fixed = { machine, on: { create: (me) => (me.y += 5), step: (me) => me.x++ } };
  reload(game, only(fixed));
  reload(game, only(fixed));
  game.step(2);
  expect([me.x, me.y, me.state]).toEqual([2, 5, machine ? 'a' : {}]);
});

test('an edited create does not run again, and that is pointed out', () => {
  const { game, me } = running({ on: { create: (me) => (me.x = 1) } });
  expect(reload(game, only({ on: { create: (me) => (me.x = 1), step() {} } }))).toEqual([]);
  const notes = reload(game, only({ on: { create: (me) => (me.x = 2) } }));
  expect([me.x, notes]).toEqual([1, [expect.stringContaining('The "create" of "thing" has changed')]]);
});

test('a recording starts over at the edit, and rewinds to there', () => {
  const { game, me } = running({ on: { step: (me) => me.x++ } });
  const recording = record(game);
  game.step(10);
  reload(game, only({ on: { step: (me) => (me.x += 2) } }));
  game.step(10);
  recording.rewind(100);
  game.step(3);
  expect([recording.firstStep, me.x]).toEqual([10, 16]);
});

test("edited bindings arrive, and the player's own stay", () => {
  const { game, me } = running({}, { input: { jump: 'Space', run: 'KeyR' } });
  game.input.bind('jump', 'KeyJ');
  const input = { jump: 'Space', run: 'KeyT', duck: 'KeyD' };
  reload(game, only({ on: { 'pressed.duck': (me) => me.y++ } }, { input }));
  expect(game.input.bindings).toEqual({ jump: ['KeyJ'], run: ['KeyT'], duck: ['KeyD'] });
  game.input.tap('KeyD');
  game.step();
  expect(me.y).toBe(1);
});

test('a shrunken map, a lost sprite and an edited camera are taken', () => {
  const sprite = (name) => ({ name, image: 'a.png', width: 8, height: 8, frames: 2 });
  const rooms = (cells, zoom) => {
    const tiles = { tileWidth: 8, tileHeight: 8, columns: 1, cells, sets: [{ sprite: 'ground' }] };
    return [{ name: 'cave', layers: [{ name: 'floor', tiles }], cameras: [{ zoom }] }];
  };
  const { game, me } = running({}, { sprites: [sprite('ground'), sprite('hat')], rooms: rooms([1, 1, 1], 1) });
  me.sprite = 'hat';
  for (const row of [0, 2]) game.room.tiles('floor').set(0, row, 2);
  expect(reload(game, only({}, { sprites: [sprite('ground')], rooms: rooms([1, 0], 2) }))).toEqual([
    'The sprite "hat" is gone, so "thing" goes on without it.',
  ]);
  expect([0, 1].map((row) => game.room.tiles('floor').get(0, row))).toEqual([2, 0]);
  expect([me.sprite, game.camera.zoom, game.count()]).toEqual([null, 2, 1]);
});

test('placed instances follow the map in what the game has not changed', () => {
  const placing = (...list) =>
    only({}, { rooms: [{ name: 'cave', instances: list.map((at) => ({ object: 'thing', ...at })) }] });
  const game = createGame(
    placing({ name: 'hero', x: 1 }, { x: 2 }, { id: 7, x: 3 }, { name: 'lost' }, { x: 5, vars: { hp: 1 } }),
  );
  game.start();
  const [hero, taken, wall, lost, door] = game.all() as any[];
  hero.x = 50;
  taken.destroy();
  const edited = () =>
    placing(
      { id: 7, x: 30, xScale: 2 },
      { x: 40 },
      { name: 'hero', x: 10 },
      { x: 2 },
      { x: 5, vars: { hp: 2, key: 'a' } },
    );
  for (const _ of [1, 2]) reload(game, edited());
  expect(game.all().map(({ x }) => x)).toEqual([50, 30, 5, 40]);
  expect([wall.xScale, lost.exists, door.vars]).toEqual([2, false, { hp: 2, key: 'a' }]);
});

test('a game that has not started still starts', () => {
  const rooms = [{ name: 'cave', instances: [{ object: 'thing' }] }];
  const game = createGame(only({}, { rooms }));
  reload(game, only({ vars: { hp: 1 } }, { rooms }));
  game.step();
  expect(game.all().map((me) => me.vars)).toEqual([{ hp: 1 }]);
});

test.each([{ width: 10 }, { stepsPerSecond: 30 }, { rooms: [{ name: 'other' }] }])('%j needs a restart', (options) => {
  const { game } = running({});
  const before = game.hash();
  expect(() => reload(game, only({}, options))).toThrow(NeedsRestart);
  expect(game.hash()).toBe(before);
});

test.each([
  ['its opening', 'One.\nTwo.\nThree.', ['Two.', 'Second.'], 'One.'],
  ['a knot that is gone', 'Hi.\n-> inn\n== inn\nTwo.\nThree.\n-> END', [/inn/g, 'pub'], 'Hi.'],
  ['a tunnel', '-> a\n== a\nIn.\n-> b ->\nOut.\n-> END\n== b\nTwo.\nThree.\n->->', ['Three', 'Four'], 'In.'],
  ['a choice', '-> a\n== a\nWell?\n* Yes\n* No\n- -> END', ['Yes', 'Aye'], 'Well?'],
])('a story that is edited in %s goes on', (_, text, [from, to], line) => {
  const tale = (ink) => defineInkStory({ name: 'tale', source: new Compiler(ink).Compile().ToJson()! });
  const Tale = tale(text);
  const game = createGame({ objects: [Tale] });
  const me = game.spawn(Tale);
  const story = storyOf(game, Tale);
  story.advance();
  expect(reload(game, { objects: [tale(text.replace(from, to as string))] })).toHaveLength(1);
  expect([story.status, story.line]).toEqual(['line', line]);
  for (let turn = 0; turn < 9; turn++) story.status === 'choice' ? story.choose(0) : story.advance();
  expect([story.status, me.faulted]).toEqual(['done', false]);
});
