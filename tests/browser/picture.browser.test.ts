import { createGame, defineObject } from 'tickstage';
import { describe, expect, test } from 'vitest';
import {
  BLACK,
  BLUE,
  CLEAR,
  GREEN,
  handFrames,
  image,
  RED,
  show,
  showDrawing,
  snapshot,
  sprite,
  WHITE,
} from './support.js';

const Thing = defineObject({ name: 'thing' });
const is = (colour) => (pixel) => pixel.join() === colour.join();
const quarters = (rest) => sprite('quarters', 4, 4, (x, y) => [RED, GREEN, BLUE, WHITE][(x >> 1) + (y >> 1) * 2], rest);
const corners = (picture, x, y, size) =>
  [0, size - 1].flatMap((down) => [0, size - 1].map((across) => picture.at(x + across, y + down)));

async function scene(options, mountOptions = {}) {
  const game = createGame({ objects: [Thing], width: 64, height: 48, ...options });
  const view = await show(game, mountOptions);
  const look = () => {
    game.step();
    view.render();
    return snapshot(view);
  };
  return { game, view, look };
}

describe('sprites', () => {
  test.for([true, false])('an image keeps its exact colours (pixelArt %s)', async (pixelArt) => {
    const texel = (x, y) => [x * 16 + 1, y * 16 + 2, (x * y) % 256, 255];
    const { game, look } = await scene({ sprites: [sprite('art', 16, 16, texel)] }, { pixelArt });
    game.spawn(Thing, { sprite: 'art', x: 5, y: 7 });
    const picture = look();
    for (let i = 0; i < 256; i++) expect(picture.at(5 + (i % 16), 7 + (i >> 4))).toEqual(texel(i % 16, i >> 4));
  });

  test('origin, scale and a counterclockwise angle', async () => {
    const { game, look } = await scene({ sprites: [quarters({ origin: [2, 4] })] });
    const me = game.spawn(Thing, { sprite: 'quarters', x: 20, y: 20, xScale: 2, yScale: 2 });
    expect(look().extent()).toMatchObject({ left: 16, top: 12, right: 24, bottom: 20 });
    me.angle = 90;
    expect(corners(look(), 12, 16, 8)).toEqual([GREEN, WHITE, RED, BLUE]);
  });

  test('frames run in rows through a sheet', async () => {
    const { game, look } = await scene({ sprites: [quarters({ width: 2, height: 2, frames: 4, fps: 60 })] });
    game.spawn(Thing, { sprite: 'quarters' });
    expect([1, 2, 3, 4].map(() => look().at(1, 1))).toEqual([GREEN, BLUE, WHITE, RED]);
  });

  test('half alpha on a transparent canvas has no dark fringe, even when filtered', async () => {
    const sprites = [sprite('mist', 4, 4, (x) => (x < 2 ? [255, 255, 255, 128] : CLEAR))];
    const { game, look } = await scene({ sprites }, { transparent: true, pixelArt: false });
    game.spawn(Thing, { sprite: 'mist', xScale: 8, yScale: 8 });
    const picture = look();
    expect(picture.at(2, 2)).toEqual([255, 255, 255, 128]);
    expect(picture.at(40, 40)).toEqual(CLEAR);
    expect(picture.extent(([, , , a]) => a > 0 && a < 120).count).toBeGreaterThan(100);
    expect(picture.extent(([r, , , a]) => a > 0 && r < 255).count).toBe(0);
  });

  test('a lost and restored context shows the same picture', async () => {
    const draw = (_, gfx) => {
      gfx.sprite('quarters', 4, 4, { xScale: 5, yScale: 5 });
      gfx.text('Hello', 40, 10);
    };
    const { view } = await showDrawing({ draw }, { sprites: [quarters()] });
    const before = snapshot(view);
    const losing = view.canvas.getContext('webgl2')!.getExtension('WEBGL_lose_context')!;
    const heard = (type) => new Promise((resolve) => view.canvas.addEventListener(type, () => setTimeout(resolve)));
    losing.loseContext();
    await heard('webglcontextlost');
    view.render();
    losing.restoreContext();
    await heard('webglcontextrestored');
    expect(before.extent().count).toBeGreaterThan(450);
    expect(snapshot(view).data.join()).toBe(before.data.join());
  });
});

describe('shapes', () => {
  test('rectangles, outlines, lines and circles cover what they should', async () => {
    const { view } = await showDrawing({
      draw(_, gfx) {
        gfx.rect(10, 10, 20, 10, { color: 0xff0000, outline: 2 });
        gfx.line(50, 10, 50, 40, { color: 0x00ff00, width: 4 });
        gfx.circle(120, 60, 30, { color: 0x0000ff, outline: 10 });
      },
    });
    const picture = snapshot(view);
    expect(picture.extent(is(RED))).toEqual({ left: 10, top: 10, right: 30, bottom: 20, count: 200 - 16 * 6 });
    expect(picture.extent(is(GREEN))).toEqual({ left: 48, top: 10, right: 52, bottom: 40, count: 120 });
    const ring = picture.extent(([, , b]) => b > 127);
    expect(ring).toMatchObject({ left: 90, top: 30, right: 150, bottom: 90 });
    expect(ring.count / (Math.PI * (900 - 400))).toBeCloseTo(1, 1);
  });

  test('a nine-slice keeps its corners and edges', async () => {
    const rim = (value) => value < 2 || value > 3;
    const sprites = [sprite('panel', 6, 6, (x, y) => (rim(x) && rim(y) ? RED : rim(x) || rim(y) ? GREEN : BLUE))];
    const { view } = await showDrawing({ drawGui: (_, gfx) => gfx.nineSlice('panel', 10, 10, 50, 30) }, { sprites });
    const picture = snapshot(view);
    expect(picture.extent(is(RED))).toEqual({ left: 10, top: 10, right: 60, bottom: 40, count: 16 });
    expect(picture.extent(is(BLUE))).toEqual({ left: 12, top: 12, right: 58, bottom: 38, count: 46 * 26 });
  });

  test.for(['circle', 'line', 'text'])('a %s sorts with sprites', async (shape) => {
    const args = { circle: [20, 20, 10], line: [10, 20, 30, 20, { width: 8 }], text: ['███', 10, 10] }[shape];
    const Artist = defineObject({ name: 'artist', on: { draw: (_, gfx) => gfx[shape](...args) } });
    const { game, look } = await scene({ objects: [Thing, Artist], sprites: [sprite('wall', 64, 48, () => RED)] });
    const artist = game.spawn(Artist, { y: -1 });
    game.spawn(Thing, { sprite: 'wall' });
    expect(look().extent(is(WHITE)).count).toBe(0);
    artist.teleport(0, 1);
    expect(look().extent(is(WHITE)).count).toBeGreaterThan(100);
  });
});

describe('passes', () => {
  test('drawBegin lies between the ground and all instances, and drawEnd and the GUI over them', async () => {
    const bar = (y, color) => (_, gfx) => gfx.rect(0, y, 64, 48, { color });
    const Front = defineObject({
      name: 'front',
      depth: -5,
      on: { drawBegin: bar(8, 0x00ff00), draw: bar(16, 0x0000ff) },
    });
    const Back = defineObject({ name: 'back', on: { drawEnd: bar(24, 0xffffff), drawGui: bar(32, 0) } });
    const rooms = [{ name: 'room', layers: [{ name: 'ground', background: { sprite: 'red' } }] }];
    const { game, look } = await scene({ objects: [Front, Back], rooms, sprites: [sprite('red', 1, 1, () => RED)] });
    game.spawn(Front);
    game.spawn(Back);
    const picture = look();
    expect([4, 12, 20, 28, 36].map((y) => picture.at(9, y))).toEqual([RED, GREEN, BLUE, WHITE, BLACK]);
  });

  test('the GUI ignores the camera', async () => {
    const { game, view } = await showDrawing({ drawGui: (_, gfx) => gfx.rect(3, 4, 5, 6) });
    Object.assign(game.camera, { x: 999, zoom: 3, angle: 30 });
    view.render();
    expect(snapshot(view).extent()).toEqual({ left: 3, top: 4, right: 8, bottom: 10, count: 30 });
  });
});

describe('cameras', () => {
  test.for([0, 90, 33])('a point is drawn where worldToScreen says, at zoom 2 and angle %i', async (angle) => {
    const { game, view } = await showDrawing({ draw: (_, gfx) => gfx.circle(320, 210, 3) });
    Object.assign(game.camera, { x: 300, y: 200, zoom: 2, angle });
    view.render();
    const { left, top, right, bottom } = snapshot(view).extent();
    const expected = game.camera.worldToScreen(320, 210);
    expect(Math.hypot((left + right) / 2 - expected.x, (top + bottom) / 2 - expected.y)).toBeLessThan(1);
  });

  test('each viewport shows its own part of the room, and no more', async () => {
    const cameras = [0, 1].map((i) => ({ viewport: { x: i * 32, y: 0, width: 32, height: 48 }, x: i * 1000, y: 0 }));
    const { game, look } = await scene({
      rooms: [{ name: 'room', cameras }],
      sprites: [sprite('white', 200, 200, () => WHITE, { origin: [100, 100] })],
    });
    game.spawn(Thing, { sprite: 'white' }).tint = 0xff0000;
    game.spawn(Thing, { sprite: 'white', x: 1100 }).tint = 0x0000ff;
    const picture = look();
    expect(picture.extent(is(RED))).toMatchObject({ left: 0, right: 32 });
    expect(picture.extent(is(BLUE))).toMatchObject({ left: 48, right: 64 });
  });

  test('what no camera sees is not drawn', async () => {
    const { game, view, look } = await scene({ sprites: [quarters()] });
    for (let x = -2; x < 5000; x += 50) game.spawn(Thing, { sprite: 'quarters', x });
    expect(look().at(0, 0)).toEqual(GREEN);
    expect(view.stats.draws).toBe(2);
  });

  test('a shake moves the picture, and then stops', async () => {
    const { game, look } = await scene({ sprites: [quarters()] });
    game.spawn(Thing, { sprite: 'quarters', x: 30, y: 20 });
    game.camera.shake(8, 4);
    const places = [1, 2, 3, 4, 5].map(() => look().extent()).map(({ left, top }) => `${left},${top}`);
    expect(new Set(places).size).toBe(4);
    expect(places.slice(3)).toEqual(['30,20', '30,20']);
  });

  test('a followed instance stays on its pixel, and the ground never steps back', async () => {
    const frame = handFrames();
    const sprites = [sprite('hero', 4, 4, () => RED), sprite('post', 4, 4, () => BLUE)];
    const rooms = [{ name: 'room', width: 1000, height: 48, cameras: [{ zoom: 2.3 }] }];
    const { game, view } = await scene({ sprites, rooms }, { run: true });
    game.camera.follow(game.spawn(Thing, { sprite: 'hero', x: 100.3, y: 20, speed: 0.37 }));
    game.spawn(Thing, { sprite: 'post', x: 106, y: 25 });
    game.step(2);
    const seen = Array.from({ length: 60 }, (_, i) => {
      frame(i * 6.94);
      const picture = snapshot(view);
      return { hero: JSON.stringify(picture.extent(is(RED))), post: picture.extent(is(BLUE)) };
    });
    expect(new Set(seen.map(({ hero }) => hero)).size).toBe(1);
    expect(new Set(seen.map(({ post }) => post.count)).size).toBe(1);
    const lefts = seen.map(({ post }) => post.left);
    expect(lefts).toEqual(lefts.toSorted((a, b) => b - a));
    expect(new Set(lefts).size).toBeGreaterThan(15);
  });
});

describe('scenery', () => {
  const tiles = (cells, columns) => ({ tileWidth: 4, tileHeight: 4, columns, cells, sets: [{ sprite: 'tiles' }] });

  test.for([true, false])(
    'fractional zoom and position leave no seam and no bleeding (pixelArt %s)',
    async (pixelArt) => {
      const sheet = image(12, 12, (x, y) => (x >> 2 === 1 && y >> 2 === 1 ? GREEN : RED));
      const layers = [{ name: 'ground', tiles: tiles(Array(10_000).fill(5), 100), parallax: [0.7, 1] }];
      const sprites = [{ name: 'tiles', image: sheet, width: 4, height: 4, frames: 9 }];
      const { game, look } = await scene({ sprites, rooms: [{ name: 'room', layers }] }, { pixelArt });
      for (let i = 0; i < 25; i++) {
        const { random } = game;
        Object.assign(game.camera, {
          x: random.float(150, 250),
          y: random.float(150, 250),
          zoom: random.float(0.6, 4),
        });
        game.camera.angle = i % 5 === 0 ? random.float(360) : 0;
        expect(look().extent(is(GREEN)).count).toBe(64 * 48);
      }
    },
  );

  test('tiles flip in all eight ways', async () => {
    const cells = Array.from({ length: 8 }, (_, flips) => 1 + flips * 0x20000000);
    const rooms = [{ name: 'room', layers: [{ name: 'ground', tiles: tiles(cells, 8) }] }];
    const picture = (await scene({ sprites: [quarters({ name: 'tiles', origin: [1, 3] })], rooms })).look();
    for (let flips = 0; flips < 8; flips++) {
      let [a, b, c, d] = [RED, GREEN, BLUE, WHITE];
      if (flips & 1) [b, c] = [c, b];
      if (flips & 4) [a, b, c, d] = [b, a, d, c];
      if (flips & 2) [a, b, c, d] = [c, d, a, b];
      expect(corners(picture, flips * 4, 0, 4), `flips ${flips}`).toEqual([a, b, c, d]);
    }
  });

  test('a background repeats, drifts and lags behind the camera, in one draw', async () => {
    const layers = [{ name: 'sky', parallax: [0.5, 1], background: { sprite: 'stripe', repeat: 'x', speed: [1, 0] } }];
    const sprites = [sprite('stripe', 16, 8, (x) => (x === 0 ? WHITE : BLUE))];
    const { game, view, look } = await scene({ sprites, rooms: [{ name: 'room', layers }] });
    expect(look().extent(is(WHITE))).toEqual({ left: 1, top: 0, right: 50, bottom: 8, count: 32 });
    game.camera.x += 20;
    expect(look().extent(is(WHITE))).toMatchObject({ left: 16 + 2 - 10, count: 32 });
    expect(view.stats.draws).toBe(1);
  });

  test('a trimmed background repeats at its full size, and each of its frames lasts as long as it says', async () => {
    const frames = [
      { x: 0, y: 0, width: 2, height: 2, offsetX: 5, offsetY: 3, duration: 50 },
      { x: 2, y: 0, width: 2, height: 2, offsetX: 1, offsetY: 1, duration: 1000 },
    ];
    const sprites = [{ ...quarters(), width: 16, height: 8, origin: [8, 4], frames }];
    const layers = [{ name: 'sky', background: { sprite: 'quarters', repeat: 'x' } }];
    const { game, look } = await scene({ sprites, rooms: [{ name: 'room', layers }] });
    expect(look().extent(is(RED))).toEqual({ left: 5, top: 3, right: 55, bottom: 5, count: 16 });
    game.step(3);
    expect(look().extent(is(GREEN))).toEqual({ left: 1, top: 1, right: 51, bottom: 3, count: 16 });
  });
});
