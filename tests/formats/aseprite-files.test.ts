import { createGame } from 'tickstage';
import { loadAseprite } from 'tickstage/formats';
import { expect, test } from 'vitest';
import {
  aseprite,
  cel,
  chunk,
  FLIP_DIAGONAL,
  FLIP_X,
  FLIP_Y,
  layer,
  link,
  palette,
  pixelsOf,
  slice,
  tags,
  tileCel,
  tileSet,
  word,
} from './aseprite-writer.js';
import { fuzz } from './fuzz.js';
import { loadSheet, sheet } from './support.js';

const [R, G, B, W] = [0xff0000, 0x00ff00, 0x0000ff, 0xffffff].map((rgb) => [
  rgb >> 16,
  (rgb >> 8) & 255,
  rgb & 255,
  255,
]);
const NONE = [0, 0, 0, 0];
const load = (bytes): Promise<any[]> => loadAseprite('art/hero.aseprite', { read: () => bytes });
const flat = async (chunks, options = {}) => pixelsOf((await load(aseprite([chunks], options)))[0]);
const GROUP = { type: 1 };

test('a file gives the sprites that its exported sheet gives', async () => {
  const list = [
    { name: 'run', from: 0, to: 2, direction: 3 },
    { name: 'hit', from: 1, to: 2, repeat: 2 },
    { name: 'run', from: 2, to: 2 },
  ];
  const first = [
    layer('a'),
    tags(...list),
    slice('hitbox', 2, [0, 1, 2, 4, 4, 2, 4]),
    slice('nine', 1, [1, 0, 0, 8, 8, 1, 2, 4, 2]),
  ];
  const frames = [R, G, B].map((colour, index) => [...(index ? [] : first), cel(0, [colour])]);
  const sprites = await load(aseprite(frames, { width: 8, height: 8, durations: [10, 20] }));
  const exported = await loadSheet(
    sheet([10, 20, 70], {
      frameTags: list.map((tag) => ({ ...tag, direction: tag.direction && 'pingpong_reverse' })),
      slices: [
        { name: 'hitbox', keys: [{ frame: 0, bounds: { x: 1, y: 2, w: 4, h: 4 }, pivot: { x: 2, y: 4 } }] },
        { name: 'nine', keys: [{ frame: 1, bounds: { x: 0, y: 0, w: 8, h: 8 }, center: { x: 1, y: 2, w: 4, h: 2 } }] },
      ],
    }),
  );
  const placeless = (sprite) => ({
    ...sprite,
    image: '',
    frames: sprite.frames.map((frame) => ({ ...frame, x: 0, y: 0 })),
  });
  expect(sprites.map(placeless)).toEqual(exported.map(placeless));
  expect(sprites[0].frames.map((_, index) => pixelsOf(sprites[0], index)[0])).toEqual([B, G, R, G]);
});

test('hidden layers, hidden groups and reference layers are left out, and cels are clipped to the canvas', async () => {
  const layers = [
    layer('a'),
    layer('off', { flags: 0 }),
    layer('photo', { flags: 65 }),
    layer('group', { ...GROUP, flags: 0 }),
    layer('in', { level: 1 }),
    layer('top'),
  ];
  const cels = [
    cel(0, [W, R, G], { x: -1, raw: true }),
    ...[1, 2, 4].map((index) => cel(index, [W, W, W, W])),
    cel(5, [B, W], { x: 3 }),
  ];
  expect(await flat([...layers, ...cels], { width: 4 })).toEqual([R, G, NONE, B]);
});

test('the opacities of cel and layer multiply; an old file has none for layers', async () => {
  const chunks = [layer('a', { opacity: 128 }), cel(0, [R], { opacity: 128 })];
  expect([await flat(chunks), await flat(chunks, { flags: 0 })]).toEqual([[[255, 0, 0, 64]], [[255, 0, 0, 128]]]);
});

test("a group's opacity and blend mode count only if the file says so, and then for the group as one picture", async () => {
  const layers = [
    layer('back'),
    layer('group', { ...GROUP, opacity: 51, blend: 16 }),
    layer('a', { level: 1 }),
    layer('b', { level: 1 }),
  ];
  const chunks = [...layers, cel(0, [B]), cel(2, [G]), cel(3, [R])];
  expect([await flat(chunks), await flat(chunks, { flags: 3 })]).toEqual([[R], [[51, 0, 255, 255]]]);
});

test('a z-index moves a cel past so many layers, hidden ones too', async () => {
  const layers = [layer('a'), layer('off', { flags: 0 }), layer('b')];
  const top = async (a, b) => (await flat([...layers, cel(0, [R], { z: a }), cel(2, [G], { z: b })]))[0];
  expect([await top(1, 0), await top(2, 0), await top(0, -1), await top(0, -2)]).toEqual([G, R, G, R]);
});

const burn = (b, s) => 1 - Math.min(1, (1 - b) / s);
const hard = (b, s) => (s <= 0.5 ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s));
const soft = (b, s) => (s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (Math.sqrt(b) - b));
const [BACK, FRONT] = [
  [200, 100, 70],
  [60, 130, 180],
];
const each = (mix) => BACK.map((b, i) => 255 * mix(b / 255, FRONT[i] / 255));
test.each([
  [1, each((b, s) => b * s)],
  [2, each((b, s) => b + s - b * s)],
  [3, each((b, s) => hard(s, b))],
  [4, each(Math.min)],
  [5, each(Math.max)],
  [6, each((b, s) => Math.min(1, b / (1 - s)))],
  [7, each(burn)],
  [8, each(hard)],
  [9, each(soft)],
  [10, each((b, s) => Math.abs(b - s))],
  [11, each((b, s) => b + s - 2 * b * s)],
  // The backdrop has a luminosity of 126.7 and a saturation of 130; the source 114.5 and 120.
  [12, [67.7, 143.5, 197.7]],
  [13, [194.4, 102.1, 74.4]],
  [14, FRONT.map((value) => value + 12.2)],
  [15, BACK.map((value) => value - 12.2)],
  [16, each((b, s) => Math.min(1, b + s))],
  [17, each((b, s) => Math.max(0, b - s))],
  [18, each((b, s) => Math.min(1, b / s))],
])('blend mode %i follows its formula, and is normal over nothing', async (blend, wanted) => {
  const front = [...FRONT, 255];
  const [over, alone] = await flat(
    [layer('a'), layer('b', { blend }), cel(0, [[...BACK, 255]]), cel(1, [front, front])],
    { width: 2 },
  );
  for (const channel of [0, 1, 2]) expect(Math.abs(over[channel] - wanted[channel])).toBeLessThan(1.1);
  expect(alone).toEqual(front);
});

test('grey pixels have alpha', async () => {
  expect(
    await flat(
      [
        layer('a'),
        cel(0, [
          [9, 255],
          [200, 7],
        ]),
      ],
      { width: 2, depth: 16 },
    ),
  ).toEqual([
    [9, 9, 9, 255],
    [200, 200, 200, 7],
  ]);
});

test('the clear index is a colour only in a background layer, and a palette can change between frames', async () => {
  const options = { width: 2, depth: 8, clear: 1 };
  const frames = (flags) => [
    [palette([R, G]), layer('a', { flags }), cel(0, [0, 1])],
    [palette([B]), link(0, 0)],
  ];
  const [[clear], [backed]] = [await load(aseprite(frames(1), options)), await load(aseprite(frames(9), options))];
  expect([pixelsOf(clear, 0), pixelsOf(clear, 1), pixelsOf(backed, 1)]).toEqual([
    [R, NONE],
    [B, NONE],
    [B, G],
  ]);
});

test.each([
  [0x0004, 255],
  [0x0011, 63],
])('the old palette chunk %i is read', async (type, full) => {
  expect(await flat([chunk(type, word(1), 2, 1, 0, full, 0), layer('a'), cel(0, [2])], { depth: 8 })).toEqual([G]);
});

test('tiles flip, the diagonal first', async () => {
  const cells = [1, FLIP_X + 1, FLIP_Y + 1, FLIP_DIAGONAL + 1, FLIP_DIAGONAL + FLIP_X + 1, 0];
  const chunks = [tileSet(2, [W, W, W, W, R, G, B, W]), layer('map', { type: 2 }), tileCel(0, cells)];
  expect(await flat(chunks, { width: 12, height: 2 })).toEqual([
    ...[R, G, G, R, B, W, R, B, B, R, NONE, NONE],
    ...[B, W, W, B, R, G, G, W, W, G, NONE, NONE],
  ]);
});

test('equal frames share their pixels, and large ones spread over several images', async () => {
  const frames = [[layer('a'), cel(0, [R])], [link(0, 0)], [cel(0, [G])]];
  const [sprite] = await load(aseprite(frames, { width: 1100, height: 1100 }));
  expect(sprite.frames[1]).toEqual(sprite.frames[0]);
  expect(sprite.frames[2].image).not.toBe(undefined);
  expect(pixelsOf({ ...sprite, frames: [{ ...sprite.frames[2], width: 2, height: 1 }] })).toEqual([G, NONE]);
});

test('a tag that reaches past the last frame ends there', async () => {
  const [sprite] = await load(aseprite([[tags({ name: 'run', from: 1, to: 5 })], []]));
  expect(sprite.frames).toHaveLength(1);
});

const GOOD = aseprite([[layer('skin'), cel(0, [R])]]);
const manyLinked = Array.from({ length: 17 }, (_, index) => [
  layer(`${index}`, { type: 2 }),
  tileCel(index, [0]),
]).flat();
const hugeTiles = chunk(0x2023, [0, 0, 2, 0, 0, 0, 4096, 4096, ...Array(9).fill(0), 0, 0].map(word));
test.each([
  [new Uint8Array(0), ': it is empty.'],
  [Buffer.from('version https://git-lfs.github.com/spec/v1'), ': it is not an Aseprite file.'],
  [GOOD.slice(0, -3), ', frame 1, byte 132: it is cut short or damaged'],
  [GOOD.with(-1, GOOD.at(-1)! ^ 1), ', frame 1, layer "skin", byte 198: its pixels are damaged: their checksum'],
  [aseprite([[layer('skin'), cel(0, [R], { height: 2 })]]), 'its pixels are damaged: there are 4 bytes of 8'],
  [aseprite([[layer('skin'), cel(0, [R, R], { width: 1, height: 1 })]]), 'its pixels are damaged: it inflates to more'],
  [aseprite([[layer('skin')], [link(0, 0)]]), 'its cel is linked to frame 1, which has none'],
  [aseprite([[cel(3, [R])]]), 'a cel is in layer 3'],
  [aseprite([[layer('skin', { blend: 40 })]]), 'its blend mode, 40, is unknown'],
  [aseprite([[layer('skin', { level: 1 })]]), 'it is 1 groups deep'],
  [aseprite([[tags({ name: 'run', from: 1, to: 1 })]]), ', tag "run": it starts at frame 2, but there are only 1'],
  [
    aseprite([[tileSet(1, [R], 1), layer('map', { type: 2 }), tileCel(0, [0])]]),
    'another file holds its tile set "bricks"',
  ],
  [aseprite([[]], { width: 20_000 }), "a side's limit is 16384"],
  [aseprite([[], []], { width: 8192, height: 8192 }), 'the limit is 67108864 pixels'],
  [aseprite([[layer('a'), cel(0, [R], { width: 60_000, height: 60_000 })]]), 'the cels pass the limit of 67108864'],
  [aseprite([[hugeTiles, ...manyLinked]], { width: 4096, height: 4096 }), 'the limit is 268435456'],
])('a bad file is refused with its place and cause (%#)', async (bytes, message) => {
  await expect(load(bytes)).rejects.toThrow(/^art\/hero\.aseprite/);
  await expect(load(bytes)).rejects.toThrow(message);
});

test('damage never gives anything but sprites or a clear error', async () => {
  const first = [
    ...[
      palette([R, G, B]),
      tileSet(1, [0, 1, 2]),
      layer('group', GROUP),
      layer('a', { level: 1, blend: 12 }),
      layer('map', { type: 2 }),
    ],
    ...[tags({ name: 'run', from: 0, to: 1, direction: 2 }), slice('mask', 3, [0, 0, 0, 2, 2, 1, 1, 1, 1, 0, 0])],
    ...[cel(1, [1, 2, 1, 2], { width: 2 }), tileCel(2, [1, 2])],
  ];
  const file = aseprite([first, [link(1, 0), cel(1, [1], { raw: true })]], { width: 2, height: 2, depth: 8, flags: 3 });
  await fuzz('art/hero.ase', file, loadAseprite, (sprites) => createGame({ objects: [], sprites }));
});
