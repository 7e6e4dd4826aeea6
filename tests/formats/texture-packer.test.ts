import { createGame } from 'tickstage';
import { loadTexturePacker } from 'tickstage/formats';
import { expect, test } from 'vitest';
import { fuzz } from './fuzz.js';
import { reader } from './support.js';

const box = (x, y, w, h) => ({ x, y, w, h });
const frame = (filename, x = 0, fields = {}) => ({ filename, frame: box(x, 0, 4, 6), ...fields });
const page = (frames, meta = {}, rest = {}) => ({
  frames,
  meta: { image: 'page.png', size: { w: 32, h: 8 }, ...meta },
  ...rest,
});
const load = (data, files = {}, name = 'art/pack.json'): Promise<any[]> =>
  loadTexturePacker(name, { read: reader({ [name]: data, ...files }) });
const places = (sprites) => Object.fromEntries(sprites.map(({ name, frames }) => [name, frames.map(({ x }) => x)]));
const TRIMMED = {
  rotated: true,
  spriteSourceSize: box(3, 1, 4, 6),
  sourceSize: { w: 48, h: 10 },
  pivot: { x: 0.333333, y: 1 },
};

test('a frame keeps its trim, turn and pivot, in a hash as in an array', async () => {
  const { filename, ...data } = frame('props/key.png', 26, TRIMMED);
  const sprites = await load(page([{ filename, ...data }]));
  const frames = [{ x: 26, y: 0, width: 4, height: 6, offsetX: 3, offsetY: 1, rotated: true }];
  expect(sprites).toEqual([
    { name: 'pack/props/key', image: 'art/page.png', width: 48, height: 10, origin: [16, 10], frames },
  ]);
  expect(await load(page({ [filename]: data }))).toEqual(sprites);
});

test('numbered frames are an animation too, in the order of their numbers', async () => {
  const names = ['run_10.png', 'run_9.png', 'hop/1.png', 'hop/2.png', 'only1.png', 'a.png', 'a.jpg'];
  expect(places(await load(page(names.map((name, x) => frame(name, x)))))).toEqual({
    ...{ 'pack/run_10': [0], 'pack/run_9': [1], 'pack/hop/1': [2], 'pack/hop/2': [3], 'pack/only1': [4] },
    ...{ 'pack/a.png': [5], 'pack/a.jpg': [6], 'pack/run': [1, 0], 'pack/hop': [2, 3] },
  });
});

test('the pivots of an animation meet', async () => {
  const frames = [frame('a', 0, { anchor: { x: 0, y: 1 } }), frame('b', 4, { anchor: { x: 0.5, y: 0.5 } })];
  const sprites = await load(page(frames, {}, { animations: { swing: ['a', 'b', 'a'] } }));
  const [a, b] = [
    { x: 0, offsetX: 2, offsetY: 0 },
    { x: 4, offsetX: 0, offsetY: 3 },
  ];
  expect(sprites[2]).toMatchObject({ name: 'pack/swing', width: 6, height: 9, origin: [2, 6], frames: [a, b, a] });
});

test('nine slices are read in both spellings', async () => {
  const frames = [
    frame('a', 0, { borders: { left: 1, top: 2, right: 2, bottom: 3 } }),
    frame('b', 0, { scale9Borders: box(1, 2, 1, 1) }),
  ];
  expect((await load(page(frames))).map(({ border }) => border)).toEqual([
    [1, 2, 2, 3],
    [1, 2, 2, 3],
  ]);
});

test('a multipack is one list, whether its files name each other or it is one file', async () => {
  const [first, second] = [[frame('run1'), frame('run3', 8)], [frame('run2', 4)]];
  const part = (frames, image, other) =>
    page(
      frames,
      { image, related_multi_packs: [other] },
      { animations: { run: frames.map(({ filename }) => filename) } },
    );
  const linked = await load(
    part(first, '0.png', 'pack-1.json'),
    { 'art/pack-1.json': part(second, '1.png', 'pack-0.json') },
    'art/pack-0.json',
  );
  expect(linked.at(-1)).toMatchObject({
    name: 'pack/run',
    image: 'art/0.png',
    frames: [{ x: 0 }, { x: 4, image: 'art/1.png' }, { x: 8 }],
  });
  expect(
    await load({
      textures: [
        { image: '0.png', frames: first },
        { image: '1.png', frames: second },
      ],
    }),
  ).toEqual(linked);
});

test.each([
  [page([frame('a', 27, { rotated: true })]), 'pack.json, frame "a": its 6×4 pixels at (27, 0) leave the image.'],
  [page([frame('a', 0, { triangles: [[0, 1, 2]] })]), 'frame "a": it is packed as a polygon'],
  [page([frame('a'), frame('a')]), 'frame "a": another has the same name'],
  [page({ a: { frame: { x: 0 } } }), 'pack.json, frame "a", frame: "y" is missing.'],
  [page([frame('a')], {}, { animations: { run: ['b'] } }), 'animation "run": the atlas has no frame "b"'],
  [
    page([frame('a')], { related_multi_packs: ['lost.json'] }),
    'art/lost.json, named in art/pack.json: it could not be read',
  ],
  [page([frame('a')], {}, { animations: { run: Array(100_000).fill('a') } }), 'the limit of 100000 frames'],
  [{ textures: Array(257).fill({ frames: [] }) }, 'the limit of 256 images'],
  [page([]), 'it has no frames'],
])('a bad atlas is refused with its place and cause (%#)', async (data, message) => {
  await expect(load(data)).rejects.toThrow(message);
});

test('damage never gives anything but sprites or a clear error', async () => {
  const data = page(
    [frame('a1', 0, TRIMMED), frame('a2', 8, { scale9Borders: box(1, 1, 1, 1) })],
    {},
    { animations: { a: ['a1', 'a2'] } },
  );
  await fuzz('art/pack.json', data, loadTexturePacker, (sprites) => createGame({ objects: [], sprites }));
});
