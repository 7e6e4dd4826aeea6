import { createGame, defineObject } from 'tickstage';
import { mount } from 'tickstage/browser';
import { createMatch, createMemoryNetwork } from 'tickstage/net';
import { describe, expect, test, vi } from 'vitest';
import { box, handFrames, override, RED, show, snapshot, sprite, WHITE } from './support.js';

const Dot = defineObject({ name: 'dot', sprite: 'dot' });
const dotGame = (options = {}) =>
  createGame({ objects: [Dot], sprites: [sprite('dot', 2, 2, () => WHITE)], width: 160, height: 90, ...options });

function setHidden(hidden) {
  override(document, 'hidden', hidden);
  document.dispatchEvent(new Event('visibilitychange'));
}

describe('the frame loop', () => {
  test.for([
    ['30 Hz', (i) => (i * 1000) / 30],
    ['60 Hz', (i) => (i * 1000) / 60],
    ['144 Hz', (i) => (i * 1000) / 144],
    ['jittering frames', (i) => i * 17 + ((i * 7919) % 13)],
  ])('at %s the game has the same speed, and moves evenly', async ([, timeOf]) => {
    const frame = handFrames();
    const game = dotGame({ width: 640, height: 4 });
    game.spawn(Dot, { x: 10, speed: 10 });
    const view = await show(game, { run: true });
    for (let i = 0; timeOf(i) < 1000; i++) {
      frame(5000 + timeOf(i));
      // The picture is one step behind the clock.
      const expected = 10 + Math.max(0, timeOf(i) * 0.06 - 1) * 10;
      expect(Math.abs(snapshot(view).extent().left - expected)).toBeLessThanOrEqual(0.51);
    }
    frame(6000);
    expect(game.stepCount).toBe(60);
  });

  test('a teleport does not glide', async () => {
    const frame = handFrames();
    const Jumper = defineObject({ name: 'jumper', sprite: 'dot', on: { step: (me) => me.teleport(100, 0) } });
    const game = dotGame({ objects: [Jumper] });
    game.spawn(Jumper);
    const view = await show(game, { run: true });
    frame(0);
    frame(25);
    expect(snapshot(view).extent().left).toBe(100);
  });

  test('ten minutes without a frame are caught up by a few steps, of which only the last is drawn', async () => {
    const frame = handFrames();
    const game = dotGame();
    await show(game, { run: true });
    const drawn: number[] = [];
    game.phase$('draw').subscribe(({ step }) => drawn.push(step));
    frame(0);
    frame(600_000);
    expect(drawn).toEqual([10]);
  });

  test('a hidden tab pauses, and owes nothing afterwards', async () => {
    const frame = handFrames();
    const game = dotGame();
    await show(game, { run: true });
    frame(0);
    setHidden(true);
    frame(100);
    setHidden(false);
    frame(600_000);
    frame(600_050);
    expect(game.stepCount).toBe(3);
  });

  test("with whenHidden: 'run' it goes on without frames", async () => {
    handFrames();
    const game = dotGame();
    await show(game, { run: true, whenHidden: 'run' });
    setHidden(true);
    await expect.poll(() => game.stepCount, { timeout: 20_000 }).toBeGreaterThan(5);
  });

  test.for(['before', 'after'])('a match goes on in a tab that was hidden %s it began', async (when) => {
    handFrames();
    const game = dotGame();
    await show(game, { run: true });
    if (when === 'before') setHidden(true);
    const match = createMatch(game, { player: 0, transport: createMemoryNetwork().connect() });
    if (when === 'after') setHidden(true);
    await expect.poll(() => match.confirmedStep, { timeout: 20_000 }).toBeGreaterThan(5);
    match.leave();
    const { stepCount } = game;
    await new Promise((resolve) => setTimeout(resolve, 60));
    expect(game.stepCount).toBe(stepCount);
  });

  test('a fault that nobody hears is reported, and the game goes on', async () => {
    const frame = handFrames();
    const reported = vi.fn();
    override(window, 'reportError', reported);
    const Broken = defineObject({ name: 'broken', on: { step: () => JSON.parse('{') } });
    const game = dotGame({ objects: [Broken] });
    game.spawn(Broken);
    await show(game, { run: true });
    for (const time of [0, 50, 100]) frame(time);
    expect(reported.mock.calls.map(([error]) => error.object)).toEqual(['broken']);
    expect(game.stepCount).toBe(6);
  });
});

describe('scaling', () => {
  test.for([
    ['fit', [0, 59, 500, 281]],
    ['integer', [10, 65, 480, 270]],
    ['fill', [0, 0, 500, 400]],
    ['none', [0, 0, 160, 90]],
  ])('%s', async ([scale, expected]) => {
    const { canvas } = await show(dotGame(), { parent: box('width:500px;height:400px'), scale });
    const { left, top, width, height } = canvas.getBoundingClientRect();
    expect([left, top, width, height]).toEqual(expected);
    expect([canvas.width, canvas.height]).toEqual([width, height]);
  });

  test('a parent without a height gets one from the width', async () => {
    const parent = box('width:320px');
    const { canvas } = await show(dotGame(), { parent, scale: 'fit' });
    expect([canvas.width, canvas.height, parent.clientHeight]).toEqual([320, 180, 180]);
  });

  test.for([1.25, 2])(
    'at pixel ratio %d and after a resize it is sharp, and the pointer lands right',
    async (ratio) => {
      override(window, 'devicePixelRatio', ratio);
      const parent = box('width:320px;height:400px');
      const game = dotGame();
      game.spawn(Dot, { x: 40.3, y: 30 });
      const view = await show(game, { parent, scale: 'fit' });
      expect(view.canvas.width).toBe(320 * ratio);
      parent.style.width = '480px';
      await expect.poll(() => view.canvas.width).toBe(480 * ratio);
      const picture = snapshot(view);
      expect(picture.extent().count).toBeGreaterThan(40);
      expect(picture.extent(([r]) => r > 0 && r < 255).count).toBe(0);
      const { left, top, width, height } = view.canvas.getBoundingClientRect();
      const place = { clientX: left + width / 4, clientY: top + height / 3 };
      view.canvas.dispatchEvent(new PointerEvent('pointermove', { ...place, bubbles: true, isPrimary: true }));
      game.step();
      expect(game.input.pointer.x).toBeCloseTo(40, 1);
      expect(game.input.pointer.y).toBeCloseTo(30, 1);
    },
  );
});

describe('loading', () => {
  test('reports its progress', async () => {
    const progress: number[] = [];
    const sprites = [sprite('dot', 1, 1, () => WHITE), sprite('red', 1, 1, () => RED)];
    await show(dotGame({ sprites }), { onProgress: (done) => progress.push(done) });
    expect(progress).toEqual([0, 0.5, 1]);
  });

  test.for([
    [{ image: '/no/such.png' }, /sprite "dot" could not be loaded from "\/no\/such.png": there is no such file/],
    [{ frames: 3 }, /Sprite "dot" has a 2×2 frame at \(0, 2\), outside its 2×2 image/],
  ])('a bad sprite is named, and leaves the page as it was (%j)', async ([changes, message]) => {
    const parent = box();
    await expect(mount(dotGame({ sprites: [sprite('dot', 2, 2, () => RED, changes)] }), { parent })).rejects.toThrow(
      message,
    );
    expect(parent.children).toHaveLength(0);
  });

  test('missing WebGL is named, but a game that draws nothing needs none', async () => {
    const { getContext } = HTMLCanvasElement.prototype;
    override(HTMLCanvasElement.prototype, 'getContext', function (this: any, type) {
      return type === 'webgl2' ? null : getContext.call(this, type);
    });
    await expect(mount(dotGame(), { parent: box() })).rejects.toThrow(/no WebGL 2/);
    const frame = handFrames();
    const game = createGame({ objects: [] });
    await show(game, { run: true });
    frame(0);
    frame(50);
    expect(game.stepCount).toBe(3);
  });

  test('can be abandoned', async () => {
    const [parent, abandon] = [box(), new AbortController()];
    const mounting = mount(dotGame(), { parent, signal: abandon.signal });
    abandon.abort();
    await expect(mounting).rejects.toMatchObject({ name: 'AbortError' });
    expect(parent.children).toHaveLength(0);
  });
});

describe('dispose', () => {
  test('leaves no element, frame, listener, held key or WebGL context behind', async () => {
    const frame = handFrames();
    const game = dotGame({ input: { fire: 'Space' } });
    const parent = box();
    const spies = [window, document, document.fonts, document.documentElement].map((each) =>
      vi.spyOn(each, 'addEventListener'),
    );
    const view = await mount(game, { parent });
    const signals = spies.flatMap((spy) => spy.mock.calls.map(([, , options]) => options?.signal));
    vi.restoreAllMocks();
    window.dispatchEvent(new KeyboardEvent('keydown', { code: 'Space' }));
    game.step();
    expect(game.input.held('fire')).toBe(true);
    view.dispose();
    view.dispose();
    game.step();
    expect(game.input.held('fire')).toBe(false);
    expect(signals.length).toBeGreaterThan(5);
    expect(signals.filter((signal) => !signal?.aborted)).toEqual([]);
    expect([parent.children.length, frame.waiting.size]).toEqual([0, 0]);
    expect(view.canvas.getContext('webgl2')!.isContextLost()).toBe(true);
  });

  test('a view stays alive while forty others come and go', async () => {
    const game = dotGame();
    game.spawn(Dot);
    const view = await show(game);
    for (let i = 0; i < 40; i++) (await mount(game, { parent: box() })).dispose();
    view.render();
    expect(snapshot(view).at(0, 0)).toEqual(WHITE);
  });

  test('disposing the game takes its view away', async () => {
    const game = dotGame();
    const { canvas } = await show(game);
    game.dispose();
    expect(canvas.isConnected).toBe(false);
  });
});

test('a new anchor stands where the picture shows its instance, and moves no other', async () => {
  const game = dotGame();
  const dot = game.spawn(Dot, { x: 20, y: 40, speed: 20 });
  const frame = handFrames();
  const view = await show(game, { run: true });
  const [first, second] = [0, 1].map(() => document.createElement('div'));
  view.anchor(first, dot);
  frame(0);
  frame(25);
  view.anchor(second, dot);
  expect(dot.x).toBe(40);
  for (const label of [first, second]) expect(label.getBoundingClientRect().left).toBeCloseTo(30, 1);
});

test('an anchor follows its instance through camera, zoom and scale, and hides when that is gone', async () => {
  const game = dotGame();
  const dot = game.spawn(Dot, { x: 510, y: 205 });
  const view = await show(game, { parent: box('width:320px;height:180px'), scale: 'fit' });
  const label = Object.assign(document.createElement('div'), { textContent: 'name' });
  view.anchor(label, dot, { offset: [0, -10] });
  Object.assign(game.camera, { x: 500, y: 200, zoom: 2 });
  view.render();
  const { left, width, bottom } = label.getBoundingClientRect();
  expect(left + width / 2).toBeCloseTo((80 + 20) * 2, 1);
  expect(bottom).toBeCloseTo((45 - 10) * 2, 1);
  dot.destroy();
  view.render();
  expect(label.checkVisibility({ visibilityProperty: true })).toBe(false);
});
