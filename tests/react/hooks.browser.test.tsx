import { act, StrictMode } from 'react';
import { createGame, defineObject, record } from 'tickstage';
import { Stage, useInstanceState, useInstances, useSelect, useTag } from 'tickstage/react';
import { expect, test } from 'vitest';
import { createMachine } from 'xstate';
import { newGame, page, step, Walker } from './support.js';

/** Shows a component that calls one hook, and notes what that gave in each render. */
async function showHook(game, useHook, firstProps = {}) {
  const renders: any[] = [];
  const Probe = (props) => void renders.push(useHook(props));
  const tree = (props) => (
    <Stage game={game} run={false}>
      <Probe {...props} />
    </Stage>
  );
  const { show, render, until } = page();
  await show(tree(firstProps));
  return { renders, until, setProps: (props) => render(tree(props)), unmount: () => render(null) };
}

const Scorer = defineObject({
  name: 'scorer',
  on: { step: (me) => me.game.broadcast('scored', me, { score: ++me.game.globals.score }) },
});

test('there is no render in 600 steps that leave the value alone, and one when it changes', async () => {
  const game = newGame();
  const walker = game.spawn(Walker);
  walker.hSpeed = 1;
  const { renders } = await showHook(game, () => {
    useTag('scored', () => {});
    useInstances(Walker);
    return useSelect(({ globals }) => ({ score: globals.score, bag: [...globals.bag] }));
  });
  step(game, 600);
  expect([walker.x, renders]).toEqual([600, [{ score: 0, bag: [] }]]);
  game.globals.score = 5;
  step(game, 600);
  expect(renders.map(({ score }) => score)).toEqual([0, 5]);
});

test('a change in place is a new value, and the old one stays as it was', async () => {
  const game = newGame();
  const { renders } = await showHook(game, () => useSelect(({ globals }) => globals.bag));
  game.globals.bag.push({ name: 'key' });
  step(game);
  game.globals.bag[0].name = 'rope';
  step(game);
  expect(renders).toEqual([[], [{ name: 'key' }], [{ name: 'rope' }]]);
});

test('an inline selector sees new props at once, and an equal value keeps its identity', async () => {
  const game = newGame({ globals: { a: [1], b: [2] } });
  const useField = ({ field }) => useSelect(({ globals }) => globals[field]);
  const { renders, setProps } = await showHook(game, useField, { field: 'a' });
  await setProps({ field: 'a' });
  await setProps({ field: 'b' });
  game.globals.a.push(0);
  step(game);
  game.globals.b.push(3);
  step(game);
  expect(renders).toEqual([[1], [1], [2], [2, 3]]);
  expect(renders[1]).toBe(renders[0]);
});

test('equals decides what is a change', async () => {
  const game = newGame();
  const isNear = (a, b) => b - a < 10;
  const { renders } = await showHook(game, () => useSelect(({ stepCount }) => stepCount, isNear));
  step(game, 25);
  expect(renders).toEqual([0, 10, 20]);
});

test('a value that is never equal renders once a step, and not for ever', async () => {
  const game = newGame();
  const { renders } = await showHook(game, () => useSelect(() => ({}), Object.is));
  renders.length = 0;
  step(game, 3);
  expect(renders.length).toBe(3);
});

test('a load and a rewind show at once, and a rewind repeats no tag', async () => {
  const game = newGame({ objects: [Scorer] });
  game.spawn(Scorer);
  const start = game.save();
  const recording = record(game);
  const heard: number[] = [];
  const { renders } = await showHook(game, () => {
    useTag('scored', ({ args }) => heard.push(args.score));
    return useSelect(({ globals }) => globals.score);
  });
  step(game, 5);
  act(() => void recording.rewind(2));
  act(() => game.load(start));
  expect(renders).toEqual([0, 1, 2, 3, 4, 5, 3, 0]);
  expect(heard).toEqual([1, 2, 3, 4, 5]);
});

test("a selector's error reaches the boundary, and not the step", async () => {
  const game = newGame();
  const walker = game.spawn(Walker);
  const { until } = await showHook(game, () => useSelect(() => game.first(Walker).vars.hp));
  walker.destroy();
  step(game);
  expect((await until('[role=alert]')).textContent).toContain('vars');
});

test('useInstances follows spawning, deactivating, destroying and loading', async () => {
  const game = newGame();
  const ann = game.spawn(Walker);
  const { renders } = await showHook(game, () => useInstances(Walker));
  const saved = game.save();
  const bob = game.spawn(Walker);
  step(game);
  ann.deactivate();
  step(game);
  bob.destroy();
  step(game);
  act(() => game.load(saved));
  expect(renders.map((all) => all.map(({ id }) => id))).toEqual([[1], [1, 2], [2], [], [1]]);
  expect(renders.at(-1)[0]).toBe(game.get(1));
});

test('useTag calls the latest listener for the latest name, until it is unmounted', async () => {
  const game = newGame();
  const heard: string[] = [];
  const useEar = ({ name, prefix }) => useTag(name, ({ args }) => heard.push(prefix + args.n));
  const { setProps, unmount } = await showHook(game, useEar, { name: 'ping', prefix: 'a' });
  game.broadcast('ping', null, { n: 1 });
  await setProps({ name: 'ping', prefix: 'b' });
  game.broadcast('ping', null, { n: 2 });
  await setProps({ name: 'pong', prefix: 'c' });
  game.broadcast('ping', null, { n: 3 });
  game.broadcast('pong', null, { n: 4 });
  await unmount();
  game.broadcast('pong', null, { n: 5 });
  expect(heard).toEqual(['a1', 'b2', 'c4']);
});

test('under StrictMode a tag is heard once, and an unmounted selector no longer runs', async () => {
  const game = newGame({ objects: [Scorer] });
  game.spawn(Scorer);
  const calls = { tag: 0, selector: 0 };
  const Probe = () => {
    useTag('scored', () => calls.tag++);
    useSelect(() => void calls.selector++);
  };
  const { show, render } = page();
  await show(
    <StrictMode>
      <Stage game={game} run={false}>
        <Probe />
      </Stage>
    </StrictMode>,
  );
  calls.selector = 0;
  step(game, 2);
  await render(null);
  step(game, 2);
  expect(calls).toEqual({ tag: 2, selector: 2 });
});

test('useInstanceState follows an instance through a load that brings it back, by handle, name or object', async () => {
  const Door = defineObject({
    name: 'door',
    machine: createMachine({ initial: 'shut', states: { shut: { on: { push: 'open' } }, open: {} } }),
  });
  const game = createGame({ objects: [Door] });
  const door = game.spawn(Door, { name: 'front' });
  const saved = game.save();
  const { renders } = await showHook(game, () =>
    [useInstanceState(door), useInstanceState('front'), useInstanceState(Door), useInstanceState(null)].join(),
  );
  for (const change of [
    () => door.send({ type: 'push' }),
    () => game.load(saved),
    () => door.destroy(),
    () => game.load(saved),
    () => game.named('front')!.send({ type: 'push' }),
  ]) {
    act(() => void change());
    step(game, 20);
  }
  expect(renders).toEqual(['shut', 'open', 'shut', '', 'shut', 'open'].map((state) => `${state},`.repeat(3)));
});
