import { createGame, defineObject } from 'tickstage';
import { silhouette } from 'tickstage/effects';
import { expect, test } from 'vitest';
import { channels, expectPicture, inside } from '../browser/reference.js';
import { show, snapshot, sprite } from '../browser/support.js';

const SIZE = { width: 64, height: 64 };
const isClear = (x, y) => (x + y * 3) % 7 === 0;
const sprites = [
  sprite('post', 8, 24, (x, y) => [255, 255, 255, isClear(x, y) ? 0 : 255], { origin: [0, 24] }),
  sprite('tile', 8, 8, () => [255, 255, 255, 255]),
];
const Thing = defineObject({ name: 'thing', sprite: 'post' });

function tileLayer(name, tint, places, rest, properties = {}) {
  const cells = Array(64).fill(0);
  for (const [column, row] of places) cells[row * 8 + column] = 1;
  const tiles = {
    tileWidth: 8,
    tileHeight: 8,
    columns: 8,
    cells,
    sets: [{ sprite: 'tile', tiles: { 0: { properties } } }],
  };
  return { name, tint, tiles, depth: 0, sort: 'tilt', ...rest };
}
const row = (at) => Array.from({ length: 8 }, (_, column) => [column, at]);

test.each([0, 1_000_000])('each pixel shows what is nearest in three dimensions, near y = %i', async (top) => {
  const { random } = createGame({ objects: [], seed: top + 3 });
  const places = () => Array.from({ length: 9 }, () => [random.int(7), random.int(7)]);
  const surfaces = [
    { tint: 0x004000, places: places(), flat: true, z: 0 },
    { tint: 0x008000, places: places(), flat: true, z: 12 },
    { tint: 0x00c000, places: places(), flat: true, z: 20 },
    { tint: 0x404000, places: places(), flat: false, z: 6 },
  ];
  const layers = surfaces.map(({ tint, places, flat, z }, i) =>
    tileLayer(`tiles ${i}`, tint, places, { offset: [0, top], z: i % 2 ? z : 0 }, { flat, z: i % 2 ? 0 : z }),
  );
  const rooms = [
    { name: 'a', height: 2e6, layers: [...layers, { name: 'instances', sort: 'tilt' }], cameras: [{ y: top + 32 }] },
  ];
  const game = createGame({ ...SIZE, sprites, objects: [Thing], rooms });
  const things = Array.from({ length: 30 }, () =>
    game.spawn(Thing, {
      x: random.int(60),
      y: top + 16 + random.int(16) * 4 + 1,
      z: random.pick([0, 0, 12, 20]),
      tint: 0x800080 + random.int(0x7f) * 0x10101,
      alpha: random.pick([1, 1, 0.5]),
    }),
  );
  expectPicture(
    await show(game),
    (x, y) => {
      // A ray through the pixel meets each thing at some y on the ground. The greater that is, the nearer.
      const hits = things
        .map((me) => ({ me, u: x - me.x, v: y - (me.y - top - me.z - 24) }))
        .filter(({ u, v }) => inside(u, v, 0, 0, 8, 24) && !isClear(u, v))
        .map(({ me }) => ({ ground: me.y - top, z: me.z, tint: me.tint, alpha: me.alpha, flat: false }));
      for (const { tint, places, flat, z } of surfaces) {
        if (!places.some(([column, row]) => inside(x, y, column * 8, row * 8, 8, 8))) continue;
        hits.push({ ground: (flat ? y + 0.5 : (y | 7) + 1) + z, z: 0, tint, alpha: 1, flat });
      }
      // The ground gives way by a pixel, so as not to cut off feet.
      if (hits.some((a) => a.flat && hits.some((b) => !b.flat && a.ground > b.ground && a.ground < b.ground + 1.1)))
        return undefined;
      return hits
        .sort((a, b) => a.ground - b.ground || a.z - b.z)
        .reduce(
          (behind, { tint, alpha }) => channels(tint).map((own, c) => own * alpha + behind[c] * (1 - alpha)),
          [0, 0, 0],
        );
    },
    2,
  );
});

test('a canyon hides a hero to the waist, a bridge carries one over another, and the hidden have silhouettes', async () => {
  const Hero = defineObject({
    name: 'hero',
    on: {
      draw(me, gfx) {
        gfx.rect(me.x - 1, me.y - 2, 10, 4, { color: 0x0000ff, flat: true, z: me.z });
        gfx.self();
        gfx.self({ material: silhouette.with({ color: 0xffffff, alpha: 1 }) });
      },
    },
  });
  const bridge = [2, 3, 4].flatMap((at) => [4, 5, 6].map((column) => [column, at]));
  const layers = [
    tileLayer('rim', 0x00ff00, [...row(5), ...row(6)], { flat: true, z: 16 }),
    tileLayer('bridge', 0xffff00, bridge, { flat: true, z: 16 }),
    { name: 'instances', sort: 'tilt' },
  ];
  const game = createGame({ ...SIZE, sprites, objects: [Hero], rooms: [{ name: 'a', layers }] });
  const place = (x, y, z, tint) => game.spawn(Hero, { x, y, z, tint, sprite: 'tile', yScale: -2 });
  place(4, 48, 0, 0xff0000);
  place(34, 44, 16, 0xff0000);
  place(46, 46, 0, 0xff00ff);
  const { at } = snapshot(await show(game));
  const seen = (x, y) =>
    at(x, y)
      .slice(0, 3)
      .reduce((sum, channel) => sum * 256 + channel);
  expect([seen(6, 33), seen(6, 39), seen(6, 40), seen(6, 47), seen(6, 48)]).toEqual([
    0xff0000, 0xff0000, 0xffffff, 0xffffff, 0x00ff00,
  ]);
  expect([seen(36, 12), seen(36, 27), seen(33, 27), seen(36, 29), seen(36, 31)]).toEqual([
    0xff0000, 0xff0000, 0x0000ff, 0x0000ff, 0xffff00,
  ]);
  expect([seen(48, 29), seen(48, 35), seen(45, 45)]).toEqual([0xffff00, 0xffffff, 0x00ff00]);
});

test('z lifts a sprite in any layer, and it still sorts by y', async () => {
  const game = createGame({ ...SIZE, sprites, objects: [Thing] });
  const lifted = game.spawn(Thing, { sprite: 'tile', y: 100, tint: 0xff0000 });
  game.spawn(Thing, { sprite: 'tile', x: 4, y: 24, tint: 0x0000ff });
  game.step(2);
  lifted.z = 80;
  expectPicture(await show(game), (x, y) => [
    inside(x, y, 0, 20, 8, 8) ? 255 : 0,
    0,
    inside(x, y, 4, 24, 8, 8) && (x > 7 || y > 27) ? 255 : 0,
  ]);
});
