import { defineGridFont } from 'tickstage';
import { expect, test } from 'vitest';
import { BLUE, GREEN, image, RED, showDrawing, snapshot, sprite, WHITE } from './support.js';

const texel = (x, y) => [40 + x * 30, 40 + y * 50, 200, 255];

async function pictureOf(sprites, drawGui, rooms?) {
  const { game, view } = await showDrawing({ drawGui: (_, gfx) => drawGui(gfx) }, { sprites, rooms });
  game.step();
  view.render();
  return snapshot(view);
}

test('a rotated frame on another image draws as the upright one: turned, stretched, nine-sliced and repeated', async () => {
  const shared = { name: 'art', width: 8, height: 6, border: [2, 2, 3, 2], origin: [1, 2] };
  const frame = { x: 0, y: 0, width: 6, height: 4, offsetX: 1, offsetY: 1 };
  const upright = { ...shared, image: image(6, 4, texel), frames: [frame] };
  const page = image(5, 8, (x, y) => (x < 1 || y < 2 ? RED : texel(y - 2, 4 - x)));
  const rotated = {
    ...shared,
    image: image(1, 1, () => RED),
    frames: [{ ...frame, x: 1, y: 2, rotated: true, image: page }],
  };
  const draw = (gfx) => {
    gfx.sprite('art', 10, 10);
    gfx.sprite('art', 40, 30, { angle: 90, xScale: -2, yScale: 3, alpha: 0.5 });
    gfx.nineSlice('art', 60, 10, 23, 18);
  };
  const rooms = [
    { name: 'room', layers: [{ name: 'back', offset: [0, 80], background: { sprite: 'art', repeat: 'x' } }] },
  ];
  const [wanted, got] = [await pictureOf([upright], draw, rooms), await pictureOf([rotated], draw, rooms)];
  expect(wanted.at(10, 9)).toEqual(texel(0, 0));
  expect(got.data.findIndex((value, at) => value !== wanted.data[at])).toBe(-1);
});

test('gfx.text draws a bitmap font where measure says', async () => {
  const glyphs = sprite('font', 2, 3, () => RED, { image: image(6, 3, (x) => [RED, GREEN, WHITE][x >> 1]) });
  const font = defineGridFont({ sprite: glyphs, characters: 'rgw', kerning: { rg: 1 } });
  const options = { font, width: 6, scale: 2 };
  const picture = await pictureOf([font.sprite], (gfx) => gfx.text('rg w', 10, 20, options));
  const { width, height } = font.measure('rg w', options);
  expect(picture.extent()).toMatchObject({ left: 10, top: 20, right: 10 + width, bottom: 20 + height });
  expect([picture.at(10, 20), picture.at(16, 20), picture.at(10, 26)]).toEqual([RED, GREEN, WHITE]);
  const tinted = await pictureOf([font.sprite], (gfx) => gfx.text('ww', 50, 50, { font, color: 0xff, angle: 90 }));
  expect(tinted.extent()).toMatchObject({ left: 50, top: 46, right: 53, bottom: 50 });
  expect(tinted.at(50, 46)).toEqual(BLUE);
});
