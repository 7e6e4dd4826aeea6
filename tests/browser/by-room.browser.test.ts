import { createGame, defineObject, record } from 'tickstage';
import { mount } from 'tickstage/browser';
import { defineSurface } from 'tickstage/effects';
import { expect, onTestFinished, test, vi } from 'vitest';
import { network } from './network.js';
import { BLUE, box, GREEN, handFrames, override, RED, show, snapshot, sprite, WHITE } from './support.js';

const YELLOW = [255, 255, 0, 255];
const PINK = [255, 0, 255, 255];
const plain = (name, colour) => sprite(name, 4, 4, () => colour);
const [red, green, blue] = [plain('red', RED), plain('green', GREEN), plain('blue', BLUE)];
const [spark, coat, tile] = [plain('spark', WHITE), plain('coat', YELLOW), plain('tile', PINK)];
const roomOf = (name, rest = {}) => ({ name, layers: [{ name: 'back', background: { sprite: name } }], ...rest });

const Hero = defineObject({
  name: 'hero',
  persistent: true,
  vars: { sparkIn: -1 },
  on: {
    step(me) {
      me.x += me.game.random.int(0, 3);
    },
    drawGui(me, gfx) {
      if (me.game.stepCount === me.vars.sparkIn) gfx.sprite('spark', 0, 0);
    },
  },
});
const Guard = defineObject({ name: 'guard', sprite: 'coat' });

function makeGame(options = {}) {
  const floor = {
    name: 'floor',
    tiles: { sets: [{ sprite: 'tile' }], cells: [1], columns: 1, tileWidth: 4, tileHeight: 4 },
  };
  return createGame({
    width: 16,
    height: 16,
    seed: 1,
    objects: [Hero, Guard],
    sprites: [red, green, blue, spark, coat, tile],
    rooms: [
      roomOf('red', { instances: [{ object: Hero }] }),
      roomOf('green'),
      roomOf('blue', { instances: [{ object: Guard, x: 500 }] }),
      { name: 'tiled', layers: [floor] },
    ],
    ...options,
  });
}

async function start(options = {}, game = makeGame()) {
  const net = network();
  const view = await show(game, { load: 'byRoom', ...options });
  const go = (room) => {
    game.gotoRoom(room);
    game.step();
    view.render();
  };
  return { net, game, view, go, colour: () => snapshot(view).at(1, 1) };
}

/** With a frame loop. `frames(n)` runs that many frames, each a step long. */
async function startRunning(options = {}) {
  const frame = handFrames();
  const started = await start({ run: true, ...options });
  let shown = 0;
  frame(0);
  const frames = (count) => {
    for (let left = count; left > 0; left--) frame((++shown * 1000) / 60);
  };
  return { ...started, frames };
}

test('thirty rooms with a 1080p background each: one is fetched for the title, and one is on the GPU', async () => {
  const gl = WebGL2RenderingContext.prototype;
  const { texStorage3D, deleteTexture } = gl;
  const texels = new Map();
  let most = 0;
  override(gl, 'texStorage3D', function (this: WebGL2RenderingContext, ...args: Parameters<typeof texStorage3D>) {
    texels.set(this.getParameter(this.TEXTURE_BINDING_2D_ARRAY), args[3] * args[4] * args[5]);
    most = Math.max(
      most,
      [...texels.values()].reduce((a, b) => a + b),
    );
    texStorage3D.apply(this, args);
  });
  override(gl, 'deleteTexture', function (this: WebGL2RenderingContext, texture) {
    texels.delete(texture);
    deleteTexture.call(this, texture);
  });
  const colours = [RED, GREEN, BLUE];
  const files = await Promise.all(
    colours.map((colour) => {
      const context = new OffscreenCanvas(1920, 1080).getContext('2d', { willReadFrequently: true })!;
      Object.assign(context, { fillStyle: `rgb(${colour.slice(0, 3)})` }).fillRect(0, 0, 1920, 1080);
      return context.canvas.convertToBlob();
    }),
  );
  const sprites = Array.from({ length: 30 }, (_, i) => ({
    name: `r${i}`,
    width: 1920,
    height: 1080,
    image: URL.createObjectURL(files[i % 3]),
  }));
  const game = createGame({
    width: 16,
    height: 9,
    objects: [],
    sprites,
    rooms: sprites.map(({ name }) => roomOf(name)),
  });
  const { net, view, go, colour } = await start({}, game);
  expect(net.asked).toEqual([sprites[0].image]);
  for (let i = 1; i < 30; i++) {
    go(`r${i}`);
    await view.ready();
    expect(colour()).toEqual(colours[i % 3]);
  }
  expect(net.asked).toEqual(sprites.map(({ image }) => image));
  expect(Math.round(most / (1920 * 1080))).toBe(1);
});

test('a room brings its tiles and the sprites of its instances, also out of sight, and they are freed after it', async () => {
  const { net, view, go, colour } = await start();
  for (const [room, shown] of [
    ['blue', BLUE],
    ['tiled', PINK],
    ['red', RED],
  ]) {
    const before = colour();
    go(room);
    expect([view.loading, colour()]).toEqual([true, before]);
    await view.ready();
    expect([view.loading, colour()]).toEqual([false, shown]);
  }
  expect(net.asked).toEqual([red, blue, coat, tile, red].map(({ image }) => image));
});

test('the clock stands while a room loads, and the world is the same as without a view', async () => {
  const progress: number[] = [];
  const { net, game, view, frames } = await startRunning({ onProgress: (done) => progress.push(done) });
  const release = net.hold(coat.image);
  frames(3);
  game.gotoRoom('blue');
  frames(20);
  await vi.waitFor(() => expect(progress).toEqual([0, 1, 0, 0.5]));
  expect(game.stepCount).toBe(4);
  release();
  await view.ready();
  frames(6);
  expect([game.stepCount, progress.at(-1)]).toEqual([9, 1]);
  const headless = makeGame();
  headless.step(3);
  headless.gotoRoom('blue');
  headless.step(6);
  expect(game.save()).toBe(headless.save());
});

test('a sprite that code draws for a single step gets its frame, and is kept for later rooms', async () => {
  const { net, game, view, frames, colour } = await startRunning();
  game.first(Hero)!.vars.sparkIn = 2;
  frames(5);
  expect(game.stepCount).toBe(2);
  expect(view.root.querySelector('progress')).not.toBeNull();
  await view.ready();
  frames(1);
  expect([colour(), view.root.querySelector('progress')]).toEqual([WHITE, null]);
  frames(1);
  expect(colour()).toEqual(RED);
  game.gotoRoom('green');
  frames(1);
  await view.ready();
  game.first(Hero)!.vars.sparkIn = game.stepCount + 1;
  frames(2);
  expect([colour(), net.asked.length]).toEqual([WHITE, 3]);
});

test('mount waits for what the first picture draws, and rejects if that fails', async () => {
  const net = network();
  const game = makeGame();
  game.step();
  game.first(Hero)!.vars.sparkIn = 2;
  game.step();
  const parent = box();
  net.broken.add(spark.image);
  await expect(mount(game, { parent, load: 'byRoom' })).rejects.toThrow('sprite "spark"');
  expect(parent.innerHTML).toBe('');
  net.broken.clear();
  expect(snapshot(await show(game, { load: 'byRoom' })).at(1, 1)).toEqual(WHITE);
  await expect(mount(game, { load: 'lazy' as never })).rejects.toThrow('byRoom');
});

test('a preloaded room holds nothing up, and a transition preloads its own', async () => {
  const { net, game, view, frames, colour } = await startRunning();
  await Promise.all([view.preload('green'), view.preload('green'), view.preload('blue')]);
  game.gotoRoom('green');
  frames(3);
  expect([game.stepCount, colour(), net.asked.length]).toEqual([3, GREEN, 4]);
  game.gotoRoom('blue', { fade: 20 });
  frames(2);
  expect([game.room.name, view.loading, net.asked.slice(4)]).toEqual(['green', false, [blue.image, coat.image]]);
  await expect(view.preload('gren')).rejects.toThrow('"green"');
});

test('a load, a restore and a seek each bring the room that they lead to', async () => {
  const { game, view, go, colour } = await start();
  const recording = record(game);
  game.step(2);
  const [save, copy] = [game.save(), game.snapshot()];
  for (const back of [() => recording.seek(1), () => game.load(save), () => game.restore(copy)]) {
    go('green');
    await view.ready();
    back();
    await view.ready();
    expect(colour()).toEqual(RED);
  }
});

test('a failed download is reported and tried again, by itself or at once, and only it', async () => {
  const onLoadError = vi.fn();
  const { net, game, view, frames, colour } = await startRunning({ onLoadError });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  net.broken.add(blue.image);
  await expect(view.preload('blue')).rejects.toThrow('sprite "blue"');
  game.gotoRoom('blue');
  frames(5);
  await new Promise((resolve) => onLoadError.mockImplementation(resolve));
  frames(5);
  await expect(view.ready()).rejects.toThrow('sprite "blue"');
  expect([game.stepCount, view.loading, onLoadError.mock.calls.length]).toEqual([1, true, 1]);
  net.broken.clear();
  vi.advanceTimersByTime(2000);
  vi.useRealTimers();
  await vi.waitFor(() => expect(view.loading).toBe(false));
  frames(2);
  view.render();
  expect([game.stepCount, colour()]).toEqual([2, BLUE]);
  expect([blue, coat].map(({ image }) => net.asked.filter((url) => url === image).length)).toEqual([4, 1]);
});

test('a load leads out of a room that does not come, and disposing ends the wait', async () => {
  const onProgress = vi.fn();
  const { net, game, view, go, colour } = await start({ onProgress });
  const save = game.save();
  net.hold(green.image);
  go('green');
  const waiting = view.ready();
  game.load(save);
  view.render();
  await waiting;
  expect([view.loading, colour(), onProgress.mock.lastCall]).toEqual([false, RED, [1]]);
  go('green');
  const abandoned = view.ready();
  view.dispose();
  await expect(abandoned).rejects.toThrow('disposed');
});

test('a frame outside its image is named when its room is entered', async () => {
  const { view, go } = await start({}, makeGame({ sprites: [red, { ...green, width: 9 }, blue, spark, coat, tile] }));
  go('green');
  await expect(view.ready()).rejects.toThrow('Sprite "green" has a 9×4 frame');
  go('red');
  expect(view.loading).toBe(false);
});

test('a surface waits for its sprites, also when a lost context needs those of a room that has gone', async () => {
  const marks = defineSurface({ name: 'marks', width: 4, height: 4, persistent: true });
  const Board = defineObject({
    name: 'board',
    persistent: true,
    on: { drawGui: (me, gfx) => me.game.plugin(marks).draw(gfx, 0, 0) },
  });
  const { game, view, go, colour } = await start({}, makeGame({ objects: [Hero, Guard, Board], plugins: [marks] }));
  game.spawn(Board);
  game.plugin(marks).paint((gfx) => gfx.sprite('red', 0, 0));
  game.plugin(marks).paint((gfx) => gfx.sprite('spark', 2, 2));
  const seen = async () => {
    await view.ready();
    return [colour(), snapshot(view).at(3, 3), snapshot(view).at(9, 9)];
  };
  game.step();
  expect(await seen()).toEqual([RED, WHITE, RED]);
  go('green');
  expect(await seen()).toEqual([RED, WHITE, GREEN]);
  const extension = view.canvas.getContext('webgl2')!.getExtension('WEBGL_lose_context')!;
  const event = (name) => new Promise((resolve) => view.canvas.addEventListener(name, () => setTimeout(resolve)));
  extension.loseContext();
  await event('webglcontextlost');
  go('blue');
  await view.ready();
  extension.restoreContext();
  await event('webglcontextrestored');
  expect(await seen()).toEqual([RED, WHITE, BLUE]);
});
