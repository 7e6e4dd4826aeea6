import { createGame, defineObject } from 'tickstage';
import { describe, expect, test, vi } from 'vitest';
import { show, snapshot, sprite } from './support.js';

const [WIDTH, HEIGHT, SIZE] = [160, 120, 12];
const BACKGROUND = [40, 60, 80];
const LAYERS = [
  { name: 'floor', depth: 50, sort: 'none' },
  { name: 'things', depth: 0, sort: 'y' },
  { name: 'sky', depth: -50.5, sort: 'y' },
];
const distance = (x, y) => Math.hypot(x - 5.5, y - 5.5);
const TEXELS = {
  disc: (x, y) => (distance(x, y) < 6 ? [x * 20, y * 20, 200, 255] : [0, 0, 0, 0]),
  ring: (x, y) => (distance(x, y) < 6 && distance(x, y) > 3 ? [250, x * 20, y * 10, 255] : [0, 0, 0, 0]),
  block: (x, y) => [30 + y * 15, 220, x * 20, 255],
  shadow: (x, y) => [0, 0, 0, Math.max(0, Math.round(160 - distance(x, y) * 25))],
  glow: (x, y) => [255, 255, 0, Math.max(0, Math.min(255, Math.round(380 - distance(x, y) * 62)))],
};
const MIX = {
  normal: (source, alpha, behind) => source + behind * (1 - alpha),
  add: (source, _, behind) => source + behind,
  multiply: (source, alpha, behind) => (source * behind) / 255 + behind * (1 - alpha),
  screen: (source, _, behind) => source + behind * (1 - source / 255),
  subtract: (source, _, behind) => behind - source,
};

const Thing = defineObject({ name: 'thing' });
const Shadowed = defineObject({
  name: 'shadowed',
  on: {
    draw(me, gfx) {
      gfx.sprite('shadow', me.x + 1, me.y + 2);
      gfx.self();
      gfx.rect(me.x + 2, me.y + 2, 3, 2, { color: 0xff00ff });
    },
  },
});

/** The painter's algorithm, written from the rules alone. */
function paint(instances, top) {
  const picture = Array.from({ length: WIDTH * HEIGHT }, () => [...BACKGROUND]);
  const stamp = (texel, left, y0, width, height, { tint = 0xffffff, alpha = 1, blend = 'normal', xScale = 1 }) => {
    for (let i = 0; i < width * height; i++) {
      const [u, v] = [i % width, Math.floor(i / width)];
      const [x, y] = [xScale < 0 ? left - 1 - u : left + u, y0 - top + v];
      if (x < 0 || y < 0 || x >= WIDTH || y >= HEIGHT) continue;
      const colour = texel(u, v);
      const cover = (colour[3] / 255) * alpha;
      picture[y * WIDTH + x] = picture[y * WIDTH + x].map((behind, channel) => {
        const source = ((colour[channel] * ((tint >> (16 - 8 * channel)) & 255)) / 255) * cover;
        return Math.round(Math.max(0, Math.min(255, MIX[blend](source, cover, behind))));
      });
    }
  };
  const sortY = (me) => (me.layer === 'floor' || me.vars.lifted ? 0 : me.y + me.sortOffset);
  for (const me of instances.toSorted((a, b) => b.depth - a.depth || sortY(a) - sortY(b) || a.id - b.id)) {
    if (me.is(Shadowed)) stamp(TEXELS.shadow, me.x + 1, me.y + 2, SIZE, SIZE, {});
    stamp(TEXELS[me.sprite], me.x, me.y, SIZE, SIZE, me);
    if (me.is(Shadowed)) stamp(() => [255, 0, 255, 255], me.x + 2, me.y + 2, 3, 2, {});
  }
  return picture;
}

async function wrongPixels({ seed, count, top = 0, rows = 30, varied = true, plain = false, depths = [] as number[] }) {
  const sprites = Object.entries(TEXELS).map(([name, texel]) => sprite(name, SIZE, SIZE, texel));
  const room = {
    name: 'room',
    width: WIDTH,
    height: 2e6,
    background: 0x283c50,
    layers: LAYERS,
    cameras: [{ y: top + HEIGHT / 2 }],
  };
  const game = createGame({ objects: [Thing, Shadowed], sprites, rooms: [room], seed, width: WIDTH, height: HEIGHT });
  const { random } = game;
  for (let i = 0; i < count; i++) {
    const me = game.spawn(random.chance(0.3) && !plain ? Shadowed : Thing, {
      x: random.int(-8, WIDTH),
      y: top + (rows === 1 ? 50 : random.int(-1, rows) * 4),
      sprite: random.pick(plain ? sprites.slice(0, 3) : sprites).name,
      layer: varied && random.chance(0.2) ? random.pick(['floor', 'sky']) : 'things',
      xScale: random.pick([1, -1]),
    });
    if (random.chance(0.25) && !plain) me.alpha = random.float(0.2, 1);
    if (random.chance(0.5)) me.tint = random.int(0xffffff);
    if (random.chance(0.2) && !plain) me.blend = random.pick(Object.keys(MIX));
    if (varied && random.chance(0.2)) me.sortOffset = random.int(-40, 40) / 8;
    if (varied && random.chance(0.1)) {
      me.depth = random.pick(depths.length > 0 ? depths : [-me.y - 0.25, random.float(-80, 80)]);
      me.vars.lifted = true;
    }
  }
  const view = await show(game);
  game.step();
  view.render();
  const actual = snapshot(view);
  // Each blend rounds to 8 bits, and the GPU may round the other way.
  const isWrong = (colour, i) => colour.some((value, channel) => Math.abs(value - actual.data[i * 4 + channel]) > 4);
  return paint(game.all(), top).filter(isWrong).length;
}

describe("the picture equals the painter's algorithm", () => {
  test.for([1, 2, 3, 4])('with shadows, fades, blend modes, layers and equal y (seed %i)', async (seed) => {
    expect(await wrongPixels({ seed, count: 400 })).toBe(0);
  });

  test('with only a few depths, far apart', async () => {
    expect(await wrongPixels({ seed: 9, count: 400, depths: [-1e300, 0.25, 7e9] })).toBe(0);
  });

  test('with only a few draws', async () => {
    expect(await wrongPixels({ seed: 5, count: 14, rows: 3 })).toBe(0);
  });

  test('near y = 1,000,000', async () => {
    expect(await wrongPixels({ seed: 6, count: 400, top: 1_000_000 })).toBe(0);
  });

  test.for([0, 1_000_000])('with only hard edges at one depth, near y = %i', async (top) => {
    expect(await wrongPixels({ seed: 8, count: 600, top, varied: false, plain: true })).toBe(0);
  });

  test('with 10,000 instances at one y', async () => {
    expect(await wrongPixels({ seed: 7, count: 10_000, rows: 1, varied: false })).toBe(0);
  });
});

describe('10,000 hard-edged sprites from 50 images', () => {
  const Drawn = defineObject({ name: 'drawn', on: { draw: (_, gfx) => gfx.self() } });

  test.for([
    ['in a layer sorted by y', Thing, false],
    ['with depth = -y', Thing, true],
    ['with draw handlers and depth = -y', Drawn, true],
  ])('take one draw call and no comparison sort %s', async ([, object, ownDepth]) => {
    const sprites = Array.from({ length: 50 }, (_, i) => sprite(`s${i}`, 4, 4, (x) => [i * 5, 0, 99, x ? 255 : 0]));
    const game = createGame({ objects: [object], sprites });
    for (let i = 0; i < 10_000; i++) {
      const y = game.random.float(470);
      game.spawn(object, { x: game.random.float(630), y, sprite: `s${i % 50}`, depth: ownDepth ? -y : undefined });
    }
    const view = await show(game);
    const sorts = [Array.prototype, Object.getPrototypeOf(Uint32Array.prototype)].flatMap((prototype) =>
      ['sort', 'toSorted'].map((name) => vi.spyOn(prototype, name)),
    );
    game.step();
    view.render();
    // Three.js sorts its empty list of lights, which compares nothing.
    const compared = sorts
      .flatMap((spy) => spy.mock.contexts.map((list) => list.length))
      .filter((length) => length > 1);
    vi.restoreAllMocks();
    expect(compared).toEqual([]);
    expect(view.stats).toMatchObject({ drawCalls: 1, draws: 10_000 });
  });
});
