import { act, StrictMode, useEffect } from 'react';
import { defineObject } from 'tickstage';
import { Anchor, Stage, useGame, useSelect, useView } from 'tickstage/react';
import { describe, expect, test, vi } from 'vitest';
import { userEvent } from 'vitest/browser';
import { box, handFrames, override, RED, sprite } from '../browser/support.js';
import { newGame, page, step, Walker } from './support.js';

const sprites = [sprite('dot', 4, 4, () => RED)];
const Score = () => <output>{useSelect((game) => game.globals.score)}</output>;

/** Notes all that a view could leave behind. */
function watchForLeaks() {
  const frames = handFrames();
  const contexts: WebGL2RenderingContext[] = [];
  const signals: AbortSignal[] = [];
  const { getContext } = HTMLCanvasElement.prototype;
  const { addEventListener } = window;
  override(HTMLCanvasElement.prototype, 'getContext', function (kind, options) {
    const context = getContext.call(this, kind, options);
    if (kind === 'webgl2' && !contexts.includes(context)) contexts.push(context);
    return context;
  });
  override(window, 'addEventListener', (type, listener, options) => {
    if (type === 'keydown') signals.push(options.signal);
    addEventListener.call(window, type, listener, options);
  });
  return () => ({
    canvases: document.querySelectorAll('canvas').length,
    contexts: contexts.filter((context) => !context.isContextLost()).length,
    loops: frames.waiting.size,
    keyboards: signals.filter((signal) => !signal.aborted).length,
  });
}
const NOTHING = { canvases: 0, contexts: 0, loops: 0, keyboards: 0 };

test('under StrictMode there is one view, and unmounting leaves nothing but the game', async () => {
  const alive = watchForLeaks();
  const game = newGame({ sprites });
  const walker = game.spawn(Walker);
  const { show, render, text } = page();
  await show(
    <StrictMode>
      <Stage game={game}>
        <Score />
      </Stage>
    </StrictMode>,
  );
  expect([text(), alive()]).toEqual(['0', { canvases: 1, contexts: 1, loops: 1, keyboards: 1 }]);
  await render(null);
  expect(alive()).toEqual(NOTHING);
  game.step();
  expect([walker.exists, game.stepCount]).toEqual([true, 1]);
});

test.for([
  ['loads', sprites],
  ['is missing', [{ ...sprites[0], image: 'data:image/png;base64,AAAA' }]],
])('unmounting while an image %s leaves nothing, and raises no error', async ([, slow]) => {
  const alive = watchForLeaks();
  const gate = Promise.withResolvers<void>();
  const { decode } = HTMLImageElement.prototype;
  const decodes: Promise<void>[] = [];
  override(HTMLImageElement.prototype, 'decode', function () {
    decodes.push(gate.promise.then(() => decode.call(this)));
    return decodes.at(-1);
  });
  const onProgress = vi.fn();
  const { parent, render, show } = page();
  await render(<Stage game={newGame({ sprites: slow })} onProgress={onProgress} />);
  await expect.poll(() => decodes.length).toBe(1);
  await render(null);
  onProgress.mockClear();
  gate.resolve();
  await Promise.allSettled(decodes);
  // A mount that began later and has finished shows that the abandoned one has had its time.
  await show(<Stage game={newGame({ sprites })} />);
  await render(null);
  expect([alive(), parent.innerHTML, onProgress.mock.calls]).toEqual([NOTHING, '', []]);
});

test.for([
  [<Stage key="" game={newGame({ sprites: [{ ...sprites[0], image: 'data:,' }] })} />, /"dot"/],
  [<Stage key="" game={undefined} />, /Expected a game/],
  [<Stage key="" game={newGame()} transparant />, /Did you mean "transparent"/],
  [<Score key="" />, /only inside a <Stage/],
])('an error reaches the boundary: %#', async ([tree, message]) => {
  const { render, until } = page();
  await render(tree);
  expect((await until('[role=alert]')).textContent).toMatch(message);
});

test('a new game or option mounts a new view; new children or an inline onProgress do not', async () => {
  const [first, second] = [newGame(), newGame({ globals: { score: 7 } })];
  const seen: any[] = [];
  const Probe = ({ game }) => void seen.push({ view: useView(), matches: useGame() === game });
  const tree = (game, scale = 'fit') => (
    <Stage game={game} scale={scale} run={false} onProgress={() => {}}>
      <Score />
      <Probe game={game} />
    </Stage>
  );
  const views = () => new Set(seen.map(({ view }) => view)).size;
  const { parent, show, text } = page();
  await show(tree(first));
  await show(tree(first));
  expect([views(), text()]).toEqual([1, '0']);
  await show(tree(second));
  expect([views(), text()]).toEqual([2, '7']);
  await show(tree(second, 'fill'));
  expect([views(), parent.querySelectorAll('canvas').length]).toEqual([3, 1]);
  expect(seen.every(({ matches }) => matches)).toBe(true);
});

test('a child that comes with a new option never gets the view that is going', async () => {
  const game = newGame();
  const Child = () => {
    const view = useView();
    useEffect(() => view.render(), [view]);
    return <output>here</output>;
  };
  const { show, render, until } = page();
  await show(<Stage game={game} run={false} />);
  await render(
    <Stage game={game} run={false} scale="fill">
      <Child />
    </Stage>,
  );
  expect((await until('output, [role=alert]')).textContent).toBe('here');
});

describe.for([false, true])('with transparent: %s', (transparent) => {
  test('a button and a text field keep their input from the game, which gets the rest', async () => {
    const heard: string[] = [];
    const note = (_, { type }) => void heard.push(type);
    const Ear = defineObject({
      name: 'ear',
      mask: { width: 200, height: 100 },
      on: { 'pressed.*': note, 'pointer.down': note },
    });
    const game = newGame({ objects: [Ear], input: { jump: 'Space', left: 'KeyA' } });
    game.spawn(Ear);
    const onClick = vi.fn();
    const { parent, show } = page();
    await show(
      <Stage game={game} run={false} transparent={transparent}>
        <button type="button" onClick={onClick}>
          Go
        </button>
        <input size={4} />
      </Stage>,
    );
    await userEvent.click(parent.querySelector('button')!);
    await userEvent.type(parent.querySelector('input')!, 'a a');
    step(game, 3);
    expect([onClick.mock.calls.length, parent.querySelector('input')!.value, heard]).toEqual([1, 'a a', []]);
    await userEvent.click(parent, { position: { x: 150, y: 80 } });
    await userEvent.keyboard('a');
    step(game, 3);
    expect(heard.sort()).toEqual(['pointer.down', 'pressed.left']);
  });
});

test('the stage itself puts nothing in the way of the page under a transparent view', async () => {
  const under = box('width:200px;height:100px');
  const { parent, show } = page();
  parent.style.pointerEvents = 'none';
  await show(<Stage game={newGame({ sprites })} run={false} transparent />);
  expect(parent.querySelector('canvas')!.getBoundingClientRect()).toMatchObject({ width: 200, height: 100 });
  expect(document.elementFromPoint(100, 50)).toBe(under);
});

test('an anchor follows its instance and its props, keeps its DOM, and hides with the instance', async () => {
  const game = newGame();
  const [ann, bob] = [game.spawn(Walker, { x: 50, y: 60 }), game.spawn(Walker, { x: 120, y: 40 })];
  let view: any;
  const Probe = () => {
    view = useView();
  };
  const tree = (to, offset?) => (
    <StrictMode>
      <Stage game={game} run={false}>
        <Probe />
        <div style={{ position: 'absolute', left: 30, top: 30 }}>
          <Anchor to={to} offset={offset}>
            <input style={{ display: 'block', width: 20 }} />
          </Anchor>
        </div>
      </Stage>
    </StrictMode>
  );
  const { parent, show, render } = page();
  await show(tree(ann));
  const field = parent.querySelector('input')!;
  const foot = () => {
    const { left, width, bottom } = field.getBoundingClientRect();
    return [left + width / 2, bottom];
  };
  expect(foot()).toEqual([50, 60]);
  field.focus();
  ann.hSpeed = 5;
  step(game, 2);
  view.render();
  expect(foot()).toEqual([60, 60]);
  await render(tree(bob, [3, -10]));
  expect([foot(), document.activeElement]).toEqual([[123, 30], field]);
  act(() => bob.destroy());
  view.render();
  expect(getComputedStyle(field).visibility).toBe('hidden');
  await render(tree(undefined));
  expect(view.overlay.querySelector('input')).toBe(null);
});

test('between two steps an anchor is where the picture has its instance', async () => {
  const frame = handFrames();
  const game = newGame();
  const walker = game.spawn(Walker, { x: 50, y: 60, speed: 10 });
  const { parent, show } = page();
  await show(
    <Stage game={game}>
      <Anchor to={walker}>
        <hr style={{ width: 20 }} />
      </Anchor>
    </Stage>,
  );
  act(() => frame(0));
  act(() => frame(25));
  const { left, width } = parent.querySelector('hr')!.getBoundingClientRect();
  expect(walker.x).toBe(60);
  expect(left + width / 2).toBeCloseTo(55, 1);
});
