import axe from 'axe-core';
import { definePlugin, record } from 'tickstage';
import { expect, test } from 'vitest';
import { userEvent } from 'vitest/browser';
import { worldOf } from '../../src/game/game.js';
import { Reload } from '../../src/hot/reload.js';
import { card, find, inspected, panelBox, press, rows, soon, texts, turnTo, yard } from './support.js';

const wind = definePlugin({
  name: 'wind',
  state: { strength: 1, gusts: [3, 4] },
  local: { volume: 0.5 },
  roomState: { leaves: 0 },
  instanceState: { drag: 2 },
  setup({ state, roomState, system, command, inspect }) {
    system({ after: 'motion' }, () => void roomState().leaves++);
    system({ name: 'calm', after: 'cameras' }, () => {});
    const gust = command('gust', () => void state.strength++);
    inspect({ values: () => ({ doubled: state.strength * 2 }), actions: { Gust: () => gust() } });
  },
});

const broken = definePlugin({
  name: 'broken',
  state: { kept: true },
  setup({ game, system, inspect }) {
    const fail = (message) => {
      throw new Error(message);
    };
    system({}, function leak() {
      if (game.stepCount === 3) fail('no more water');
    });
    inspect({
      values: () => fail('no values'),
      actions: { Now: () => fail('not now'), Later: async () => fail('nor later') },
    });
  },
});

const tabs = () => texts('[role=tab]:not([hidden])');

test('a game without plugins has no such page, also for the keyboard', async () => {
  await inspected();
  expect(tabs()).not.toContain('Plugins');
  find('#Instances').focus();
  await userEvent.keyboard('{End}');
  expect(texts('[aria-selected=true]')).toEqual(['Faults']);
});

test('shows each kind of state, and makes none by looking', async () => {
  const { game, pass } = await inspected(yard([], { plugins: [wind] }));
  pass(3);
  const before = game.save();
  await press(/^guard \d/);
  await turnTo('Plugins');
  expect(card('State')).toEqual(['strength 1', 'gusts [3, 4]']);
  expect(card('Local')).toEqual(['volume 0.5']);
  expect(card('This room')).toEqual([`leaves ${game.stepCount}`]);
  expect(card(`guard ${game.all()[0].id}`)).toEqual(['drag 2']);
  expect(card('Values')).toEqual(['doubled 2']);
  await press(/^.*gusts/);
  expect(card('State').slice(2)).toEqual(['0 3', '1 4']);
  expect(game.save()).toBe(before);
});

test('an action runs its command, and the recording keeps that', async () => {
  const { game, pass } = await inspected(yard([], { plugins: [wind] }));
  pass(3);
  await turnTo('Plugins');
  await press('Gust');
  expect(card('Values')).toEqual(['doubled 4']);
  pass(3);
  const last = game.stepCount;
  record(game).seek(1);
  await soon(() => card('Values')).toEqual(['doubled 2']);
  record(game).seek(last);
  await soon(() => card('Values')).toEqual(['doubled 4']);
});

test('what throws shows its error, and the rest goes on', async () => {
  await inspected(yard([], { plugins: [broken, wind] }));
  await turnTo('Plugins');
  const problems = () => texts('.plugins .problem:not(:empty)');
  expect(problems()).toEqual(['no values']);
  await press('Now');
  expect(problems()).toEqual(['"Now" failed: not now', 'no values']);
  await press('Later');
  expect(problems()).toEqual(['"Later" failed: nor later', 'no values']);
  await press('Gust');
  expect(card('State')).toEqual(['kept true', 'strength 2', 'gusts [3, 4]']);
});

test('follows hot reloads that add, edit and remove a plugin', async () => {
  const { game } = await inspected();
  const world = worldOf(game);
  const reload = (...plugins) => new Reload(world, { ...world.options, plugins }).apply();
  reload(wind);
  await turnTo('Plugins');
  await press('Gust');
  const setup = ({ state, inspect }) =>
    inspect({ values: () => ({ tripled: state.strength * 3 }), actions: { Calm() {} } });
  reload(definePlugin({ name: 'wind', state: { strength: 1 }, setup }));
  await soon(() => card('Values')).toEqual(['tripled 6']);
  expect(texts('[data-action]')).toEqual(['Calm']);
  reload();
  await soon(tabs).not.toContain('Plugins');
  expect(texts('[aria-selected=true]')).toEqual(['Instances']);
});

test('Costs lists stages and systems in the order of a step', async () => {
  const { pass } = await inspected(yard([], { plugins: [wind] }));
  pass(3);
  await turnTo('Costs');
  expect(
    rows('Time per phase')
      .map(([name]) => name)
      .join(' '),
  ).toMatch(/motion wind collisions.* endStep always rooms cameras calm release /);
  expect(texts('.legend span')).toContain('plugins');
});

test('Faults names the plugin and its system, with the stack of what was thrown', async () => {
  const { game, pass } = await inspected(yard([], { plugins: [broken] }));
  game.errors$.subscribe();
  pass(5);
  await turnTo('Faults');
  expect(texts('.fault > b')).toEqual(['no more water']);
  expect(texts('.fault dd')).toEqual(['broken', 'its system "broken"', '3']);
  expect(find('.fault pre').textContent).toContain('leak');
});

test.for([340, 620])('has no axe violation and no overflow at %i px', async (width) => {
  const { game, pass } = await inspected(yard([], { plugins: [wind, broken] }), { parent: panelBox(width) });
  game.errors$.subscribe();
  pass(30);
  await press(/^guard \d/);
  await turnTo('Plugins');
  await press('Now');
  expect((await axe.run('.tickstage-inspector')).violations.map(({ id }) => id)).toEqual([]);
  for (const part of [find('.page'), find('[role=tablist]')]) expect(part.scrollWidth).toBe(part.clientWidth);
});
