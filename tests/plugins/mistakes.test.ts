import { createGame, defineObject, definePlugin } from 'tickstage';
import { expect, test } from 'vitest';
import { createMachine } from 'xstate';

const Rat = defineObject({ name: 'rat', vars: { heard: 0 }, on: { 'status.off': (me) => me.vars.heard++ } });

function gameWith(definition = {}, objects = [Rat]) {
  const plugin = definePlugin({ name: 'status', events: { off: {} }, setup: (context) => context, ...definition });
  const game = createGame({ objects, plugins: [plugin], rooms: [{ name: 'cellar' }] });
  return { game, api: game.plugin(plugin) };
}

test('an event for an instance that is not there reaches nobody', () => {
  const { game, api } = gameWith();
  const rat = game.spawn(Rat);
  api.emit('off', {}, game.named('boss'));
  expect(() => api.emit('off', rat)).toThrow(/An instance comes third/);
  expect(rat.vars.heard).toBe(0);
  api.emit('off');
  expect(rat.vars.heard).toBe(1);
});

test('instances and rooms that never used their state keep the old defaults, and are migrated', () => {
  const { game, api } = gameWith({ instanceState: { hp: 10, hits: 0 }, roomState: { damp: 1 } });
  api.stateOf(game.spawn(Rat)).hits = 1;
  game.spawn(Rat);
  const save = game.save();
  const load = (more) => {
    const next = gameWith({ instanceState: { hp: 20, hits: 0, mana: 5 }, roomState: { damp: 2 }, ...more });
    next.game.load(save);
    next.game.spawn(Rat);
    const states = next.game.all().map((me) => next.api.stateOf(me));
    expect(states.map(({ mana }) => mana)).toEqual([5, 5, 5]);
    return [...states.map(({ hp }) => hp), next.api.roomState().damp];
  };
  expect(load({})).toEqual([10, 10, 20, 1]);
  const migrate = ({ instanceStates, roomStates }) => {
    for (const each of instanceStates) each.hp *= 100;
    for (const each of roomStates) each.damp *= 100;
  };
  expect(load({ version: 2, migrate })).toEqual([1000, 1000, 20, 100]);
});

test.each([
  [{ events: { off: { type: 'poison' } } }, /"off".*named "type"/],
  [{ state: { n: 0 }, setup: ({ state }) => state.n++ }, /changes its state/],
  [{ migrate() {} }, /Raise its "version"/],
  [{ setup: ({ system }) => system({ name: 'drawGui' }, () => {}) }, /system named "drawGui"/],
])('what would be lost in silence is refused: %#', (definition, error) => {
  expect(() => gameWith(definition)).toThrow(error);
});

test('a migrate that returns a new save is refused', () => {
  const save = gameWith({ state: { n: 0 } }).game.save();
  const { game } = gameWith({ state: { n: 0 }, version: 2, migrate: (saved) => ({ ...saved, state: { n: 1 } }) });
  expect(() => game.load(save)).toThrow(/Change the one that it is given/);
});

test('errors name an object given for an instance, and a misspelt plugin', () => {
  expect(() => gameWith({ instanceState: { n: 0 } }).api.stateOf(Rat)).toThrow(/the object "rat"/);
  const Sick = defineObject({ name: 'sick', machine: createMachine({ on: { 'staus.off': {} } }) });
  expect(() => gameWith({}, [Sick])).toThrow(/Did you mean "status.off"/);
});

test('a system can be ordered by a plugin that has none', () => {
  let runs = 0;
  const after = definePlugin({ name: 'after', setup: ({ system }) => system({ after: 'quiet' }, () => runs++) });
  createGame({ objects: [], plugins: [definePlugin({ name: 'quiet' }), after] }).step();
  expect(runs).toBe(1);
});
