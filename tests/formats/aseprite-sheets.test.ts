import { createGame } from 'tickstage';
import { loadAseprite } from 'tickstage/formats';
import { expect, test } from 'vitest';
import { fuzz } from './fuzz.js';
import { loadSheet, png, reader, sheet } from './support.js';

// Sheets whose frames are not simply those of one file, in order.

/** Each run is a label and the numbers of its frames. Each tag is written as `run 0-2`. */
function exported(runs, tags?, meta = {}, nameOf = (label, number) => `${label} ${number}.aseprite`) {
  const names = Object.entries<string>(runs).flatMap(([label, numbers]) => [...numbers].map((n) => nameOf(label, n)));
  const frameTags = tags?.map((tag) => {
    const [, name, from, to] = /(.*) (\d+)-(\d+)/.exec(tag)!;
    return { name, from: Number(from), to: Number(to) };
  });
  const data = sheet(
    names.map(() => 50),
    { frameTags, ...meta },
  );
  for (const [index, filename] of names.entries()) data.frames[index].filename = filename;
  return data;
}

/** For each sprite, the places of its frames in the sheet, or `_` for a blank. */
async function shown(data) {
  const asHash = {
    ...data,
    frames: Object.fromEntries(data.frames.map(({ filename, ...frame }) => [filename, frame])),
  };
  const sprites = await loadSheet(data);
  expect(await loadSheet(asHash)).toEqual(sprites);
  const order = ({ frames }) => frames.map(({ x, width }) => (width ? x / 8 : '_')).join('');
  return Object.fromEntries(sprites.map((sprite) => [sprite.name.replace('hero/', ''), order(sprite)]));
}

test.each([
  ['namesakes', { a: '012' }, ['hop 0-0', 'hop 1-1', 'hop 2 2-2'], { hop: '0', 'hop 3': '1', 'hop 2': '2' }],
  [
    'files',
    { cat: '01', owl: '012' },
    ['idle 0-1', 'idle 0-0', 'fly 1-2'],
    { 'cat/idle': '01', 'owl/idle': '2', 'owl/fly': '34' },
  ],
  ['files, one untagged', { cat: '01', owl: '012' }, ['fly 0-2'], { cat: '01', 'owl/fly': '234' }],
  ['files whose tags count on', { cat: '01', owl: '01' }, ['p 0-1', 'q 2-3'], { p: '01', q: '23' }],
  ['files without tags', { cat: '01', owl: '01' }, [], { cat: '01', owl: '23' }],
  ['files named in tags', { cat: '01', owl: '01' }, ['owl/fly 1-1'], { cat: '01', 'owl/fly': '3' }],
  ['layers', { 'a (body)': '01', 'a (hat)': '01' }, ['nod 1-1'], { 'body/nod': '1', 'hat/nod': '3' }],
  ['layers without tags', { 'a (body)': '01', 'a (hat)': '01' }, undefined, { body: '01', hat: '23' }],
  [
    'layers with empty frames',
    { 'a (body)': '012', 'a (hat)': '02' },
    ['nod 0-2'],
    { 'body/nod': '012', 'hat/nod': '3_4' },
  ],
  [
    'layers with empty ends',
    { 'a (body)': '012', 'a (hat)': '0' },
    ['nod 0-2'],
    { 'body/nod': '012', 'hat/nod': '3__' },
  ],
  [
    'layers of files',
    { 'a (x)': '0', 'a (y)': '0', b: '0' },
    ['p 0-0', 'q 0-0'],
    { 'a/x/p': '0', 'a/y/p': '1', 'b/q': '2' },
  ],
  ['split tags', { 'a #all': '012', 'a #end': '01' }, ['all 1-3', 'end 2-3'], { all: '012', end: '34' }],
  ['one tag of several', { 'a #run': '01' }, ['idle 0-1', 'run 2-3'], { run: '01' }],
  ['split tags and layers', { 'a (x) #p': '0', 'a (y) #p': '0' }, ['p 4-4'], { 'x/p': '0', 'y/p': '1' }],
  ['frames named by tag', { run: '01', idle: '01' }, ['run 0-1', 'idle 2-3'], { run: '01', idle: '23' }],
  ['empty frames left out', { a: '0134' }, ['p 0-2', 'q 3-5'], { p: '01_', q: '23_' }],
  ['an empty first frame', { a: '12' }, ['p 0-2'], { p: '_01' }],
  ['a count from 1', { a: '123' }, ['p 0-0', 'q 1-2'], { p: '0', q: '12' }],
])('a sheet of %s shows the right frames', async (_, runs, tags, wanted) => {
  expect(await shown(exported(runs, tags))).toEqual(wanted);
});

test.each([
  ['all 0', 'mid 0', 'all 2'],
  ['a #all 0.aseprite', 'a #mid 1.aseprite', 'a #all 2.aseprite'],
  ['a #all 0.aseprite', 'a #mid 0.aseprite', 'a #all 2.aseprite'],
])('frames named by their innermost tag count through the sheet (%#)', async (...names) => {
  const data = exported({ a: '012' }, ['all 0-2', 'mid 1-1']);
  for (const [index, name] of names.entries()) data.frames[index].filename = name;
  expect(await shown(data)).toEqual({ all: '012', mid: '1' });
});

test('files whose item names have title and tag go by those names', async () => {
  const data = exported(
    { cat_idle: '01', owl_idle: '01' },
    ['cat_idle 0-1', 'owl_idle 0-1'],
    {},
    (label, n) => `${label}:${n}`,
  );
  expect(await shown(data)).toEqual({ cat_idle: '01', owl_idle: '23' });
});

test('each file gets its own slice, and what cannot be placed is refused', async () => {
  const origin = (x) => ({ name: 'origin', keys: [{ frame: 0, bounds: { x, y: 0, w: 1, h: 1 } }] });
  const files = { cat: '01', owl: '01' };
  expect(await loadSheet(exported(files, [], { slices: [origin(2), origin(5)] }))).toMatchObject([
    { origin: [2, 0] },
    { origin: [5, 0] },
  ]);
  await expect(loadSheet(exported(files, [], { slices: [origin(2)] }))).rejects.toThrow(
    'slice "origin": the sheet was made from several files',
  );
  await expect(loadSheet(exported(files, ['fly 0-1']))).rejects.toThrow(
    'several files, and does not say whose each tag is',
  );
});

test.each([
  [undefined, 'art/hero.png'],
  ['', 'art/hero.png'],
  ['C:\\Users\\ann\\out\\sheet.png', 'art/sheet.png'],
  ['/Users/ann/sheet.png', 'art/sheet.png'],
  ['art/sheet.png', 'art/sheet.png'],
  ['/home/me/there.png', '/home/me/there.png'],
  ['/images/sheet.png', '/images/sheet.png'],
])('the image %j is %s', async (image, wanted) => {
  const read = reader({ 'art/hero.json': sheet([10], { image }), '/home/me/there.png': png(8, 8) });
  expect(await loadAseprite('art/hero.json', { read })).toMatchObject([{ image: wanted }]);
});

test('a frame needs only its rectangle', async () => {
  const sprites = await loadSheet({ frames: [{ frame: { x: 2, y: 0, w: 4, h: 6 } }], meta: {} });
  expect(sprites).toMatchObject([{ width: 4, height: 6, frames: [{ x: 2, offsetX: 0, duration: 100 }] }]);
});

test('damage never gives anything but sprites or a clear error', async () => {
  const data = exported({ 'a (x)': '02', 'a (y)': '0', 'b #q': '0' }, ['p 0-2', 'r 0-0']);
  await fuzz('art/hero.json', data, loadAseprite, (sprites) => createGame({ objects: [], sprites }));
});
