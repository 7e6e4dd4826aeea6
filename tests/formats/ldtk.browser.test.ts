import fc from 'fast-check';
import { createGame } from 'tickstage';
import { mount } from 'tickstage/browser';
import { loadLdtk } from 'tickstage/formats';
import { expect, test } from 'vitest';
import { box, image, snapshot } from '../browser/support.js';
import { level, project, tileLayer } from './ldtk-support.js';

const [WIDTH, HEIGHT] = [32, 24];
/** Every texel differs, and some are clear. */
const texel = (x, y) => [x * 5, y * 9, 255 - x - y, (x + 2 * y) % 5 === 0 ? 0 : 255];

async function pictureOf(data, cameraX = WIDTH / 2) {
  const [room] = await loadLdtk('world.ldtk', { read: () => JSON.stringify(data) });
  const cameras = [{ x: cameraX, y: HEIGHT / 2, bounded: false }];
  const game = createGame({ objects: [], rooms: [{ ...room, cameras }], width: WIDTH, height: HEIGHT });
  const view = await mount(game, { parent: box(), scale: 'none', run: false });
  view.render();
  const picture = snapshot(view);
  view.dispose();
  return picture;
}

function composite(tiles, size, [left, top]) {
  const data = Array.from({ length: WIDTH * HEIGHT * 4 }, (_, at) => (at % 4 === 3 ? 255 : 0) as number);
  for (const { px, src, f, a } of tiles) {
    for (let at = 0; at < size * size; at++) {
      const [u, v] = [at % size, Math.floor(at / size)];
      const [x, y] = [left + px[0] + u, top + px[1] + v];
      const colour = texel(src[0] + (f & 1 ? size - 1 - u : u), src[1] + (f & 2 ? size - 1 - v : v));
      if (x < 0 || y < 0 || x >= WIDTH || y >= HEIGHT || colour[3] === 0) continue;
      for (let i = 0, to = (y * WIDTH + x) * 4; i < 3; i++, to++)
        data[to] = Math.round(data[to] + (colour[i] - data[to]) * a);
    }
  }
  return data;
}

test.for([4, 8, 12])(
  'stacked, shifted, flipped and faded tiles of %i pixels show as painted in order',
  async (size) => {
    const place = fc.oneof(fc.constantFrom(0, 8, 16), fc.integer({ min: -6, max: 28 }));
    const cell = fc.constantFrom(1, 3 + size);
    const tile = fc.record({
      px: fc.tuple(place, place),
      src: fc.tuple(cell, cell),
      f: fc.nat(3),
      a: fc.constantFrom(1, 1, 1, 0.5),
    });
    const tiles = fc.sample(tile, { seed: size, numRuns: 40 });
    const side = 2 * size + 4;
    const tileSet = {
      relPath: image(side, side, texel),
      pxWid: side,
      pxHei: side,
      tileGridSize: size,
      padding: 1,
      spacing: 2,
    };
    const layer = tileLayer('Floor', tiles, { __pxTotalOffsetX: 2, __pxTotalOffsetY: -1 });
    const { data } = await pictureOf(project([level('A', [layer])], { tileSet, layerDef: { tilePivotY: 1 } }));
    const wanted = composite(tiles, size, [2, -1 + 8 - size]);
    expect(Math.max(...wanted.map((value, at) => Math.abs(value - data[at])))).toBeLessThanOrEqual(2);
  },
);

test('parallax shifts a layer as the editor does, and scales it if asked', async () => {
  const tileSet = { relPath: image(32, 16, () => [255, 0, 0, 255]) };
  const levels = [level('A', [tileLayer('Far', [{ px: [8, 8], src: [0, 0], f: 1 }])])];
  const extent = async (parallaxScaling) =>
    (await pictureOf(project(levels, { tileSet, layerDef: { parallaxFactorX: 0.5, parallaxScaling } }), 20)).extent();
  expect(await extent(false)).toMatchObject({ left: 6, right: 14, top: 8, bottom: 16 });
  expect(await extent(true)).toMatchObject({ left: 10, right: 14, top: 4, bottom: 8 });
});

test('a background image is cropped and scaled, or repeated', async () => {
  const bgRelPath = image(8, 8, (x, y) => [x * 30 + 10, y * 30, 0, 255]);
  const show = (bgPos, __bgPos) =>
    pictureOf(project([level('A', [], { bgRelPath, bgPos, __bgPos, bgPivotX: 0, bgPivotY: 0 })]));
  const covered = await show('Cover', { topLeftPx: [0, 0], scale: [4, 4], cropRect: [0, 1, 8, 6] });
  expect([covered.at(0, 0), covered.at(31, 23)]).toEqual([
    [10, 30, 0, 255],
    [220, 180, 0, 255],
  ]);
  const repeated = await show('Repeat', { topLeftPx: [0, 0], scale: [1, 1], cropRect: [0, 0, 8, 8] });
  expect(repeated.at(25, 18)).toEqual([40, 60, 0, 255]);
});
