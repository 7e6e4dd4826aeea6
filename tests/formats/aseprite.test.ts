import { createGame, defineObject } from 'tickstage';
import { expect, test } from 'vitest';
import { loadSheet, sheet } from './support.js';

const order = (sprite) => sprite.frames.map(({ x }) => x / 8).join('');
const tagged = (...tags) => sheet([10, 10, 10, 10, 10], { frameTags: tags.map((tag) => ({ name: 'run', ...tag })) });
const changed = (fields) => ({ ...sheet([10]), frames: [{ ...sheet([10]).frames[0], ...fields }] });
const rectangle = (x, y, w, h) => ({ x, y, w, h });

test('without tags there is one sprite, named after the file', async () => {
  const sprites = await loadSheet(sheet([10, 20], { image: '..\\sheets\\héros 1.png' }));
  expect(sprites).toMatchObject([{ name: 'hero', image: 'sheets/héros 1.png', width: 8, height: 8 }]);
  expect(order(sprites[0])).toBe('01');
});

test.each([(i) => `hero ${i}.aseprite`, (i) => `${i}`, (i) => `${i}`.padStart(2, '0')])(
  'a hash gives what an array gives (%#)',
  async (nameOf) => {
    const array = sheet(Array(12).fill(10));
    const entries = array.frames.map((frame, index) => `"${nameOf(index)}": ${JSON.stringify(frame)}`);
    const hash = `{ "frames": { ${entries} }, "meta": ${JSON.stringify(array.meta)} }`;
    expect(await loadSheet(hash)).toEqual(await loadSheet(array));
  },
);

test('a hash keeps its order when a tool has sorted its keys; other names go by the order of the file', async () => {
  const array = sheet(Array(12).fill(10));
  const hash = (names) => ({ ...array, frames: Object.fromEntries(names.map(([name, i]) => [name, array.frames[i]])) });
  const sorted = array.frames.map(({ filename }, index) => [filename, index]).sort();
  const byTag = array.frames.map((_, index) => [`${index < 6 ? 'run' : 'idle'} ${index % 6}.aseprite`, index]);
  for (const names of [sorted, byTag]) expect(await loadSheet(hash(names))).toEqual(await loadSheet(array));
});

test.each([
  ['forward', undefined, '123', true],
  ['reverse', undefined, '321', true],
  ['pingpong', undefined, '1232', true],
  ['pingpong_reverse', undefined, '3212', true],
  ['forward', '0', '123', true],
  ['forward', '1', '123', false],
  ['reverse', '2', '321321', false],
  ['pingpong', '1', '123', false],
  ['pingpong', '2', '12321', false],
  ['pingpong_reverse', 3, '3212321', false],
])('%s with repeat %j plays %s', async (direction, repeat, frames, loop) => {
  const [sprite] = await loadSheet(tagged({ from: 1, to: 3, direction, repeat }));
  expect([sprite.name, order(sprite), sprite.loop]).toEqual(['hero/run', frames, loop]);
});

test('a ping-pong of one or two frames shows each once', async () => {
  const direction = 'pingpong';
  const sprites = await loadSheet(tagged({ from: 1, to: 1, direction }, { name: 'b', from: 1, to: 2, direction }));
  expect(sprites.map(order)).toEqual(['1', '12']);
});

test('each frame shows for its own time, and a tag with repeats stops', async () => {
  const sprites = await loadSheet(sheet([100, 300, 200], { frameTags: [{ name: 'a', from: 0, to: 2, repeat: '1' }] }));
  const Hero = defineObject({ name: 'hero', sprite: 'hero/a' });
  const game = createGame({ objects: [Hero], sprites, stepsPerSecond: 10 });
  const hero = game.spawn(Hero);
  let shown = '';
  for (let step = 0; step < 8; step++, game.step()) shown += Math.floor(hero.imageIndex);
  expect(shown).toBe('01112222');
});

test.each([
  ['trimmed', rectangle(2, 1, 3, 4)],
  ['trimmed and padded', rectangle(1, 0, 5, 6)],
])('a %s frame keeps its place in the sprite', async (_, frame) => {
  const data = changed({ frame, spriteSourceSize: rectangle(10, 20, 3, 4), sourceSize: { w: 32, h: 24 } });
  expect(await loadSheet(data)).toMatchObject([
    { width: 32, height: 24, frames: [{ x: 2, y: 1, width: 3, height: 4, offsetX: 10, offsetY: 20 }] },
  ]);
});

test('slices give origin, mask and border, as they are at the first frame of each tag', async () => {
  const data = tagged({ from: 0, to: 1 }, { name: 'b', from: 3, to: 3 }, { name: 'c', from: 4, to: 4 });
  const masks = { 0: rectangle(2, 4, 4, 3), 2: rectangle(0, 0, 8, 2), 4: rectangle(0, 0, 0, 0) };
  data.meta.slices = [
    { name: 'panel', keys: [{ frame: 0, bounds: rectangle(0, 0, 8, 8), center: rectangle(1, 2, 4, 2) }] },
    { name: 'Origin', keys: [{ frame: 0, bounds: rectangle(4, 7, 1, 1) }] },
    { name: 'mask', keys: Object.entries(masks).map(([frame, bounds]) => ({ frame: Number(frame), bounds })) },
  ];
  const [a, b, c] = await loadSheet(data);
  expect(a).toMatchObject({ origin: [4, 7], mask: { x: -2, y: -3, width: 4, height: 3 }, border: [1, 2, 3, 4] });
  expect([b.mask, c.mask]).toEqual([{ x: -4, y: -7, width: 8, height: 2 }, undefined]);
});

test('any pivot is the origin when no slice has that name', async () => {
  const slices = [{ name: 'hitbox', keys: [{ frame: 0, bounds: rectangle(1, 2, 4, 4), pivot: { x: 2, y: 4 } }] }];
  expect(await loadSheet(sheet([10], { slices }))).toMatchObject([{ origin: [3, 6], mask: { x: -2, y: -4 } }]);
});

test.each([
  [tagged({ from: 3, to: 5 }), ', tag "run": it ends at frame 5, but the sheet has only frames 0 to 4. Export all'],
  [tagged({ from: 3, to: 2 }), ', tag "run": it starts at frame 3, after its end'],
  [tagged({ from: 0, to: 4, repeat: '65535' }), ', tag "run": with their repeats, the tags pass the limit of 100000'],
  [tagged({ from: 0, to: 1, direction: 'up' }), ', meta, frameTag "run": "direction" must be "forward" or'],
  [tagged({ from: 0, to: 1, repeat: 'often' }), ', meta, frameTag "run": "repeat" must be a number, not "often".'],
  [changed({ duration: 0 }), ', frame 0: "duration" must be at least 1, not 0.'],
  [changed({ rotated: true }), ', frame 0: "rotated" must be false'],
  [changed({ frame: rectangle(4, 0, 8, 8) }), ', frame 0: its 8×8 pixels at (4, 0) leave the image.'],
  [sheet([]), ': "frames" must be at least one frame'],
  ['{"frames": ', ': it is not valid JSON'],
])('a bad sheet is refused with its place and cause (%#)', async (data, message) => {
  await expect(loadSheet(data)).rejects.toThrow(`art/hero.json${message}`);
});
