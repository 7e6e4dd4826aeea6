import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { loadAseprite, loadTiledMap } from 'tickstage/formats';
import { expect, onTestFinished, test, vi } from 'vitest';
import { csvLayer, loadMap, loadSheet, reader, sheet, TILES, tmj, tmx } from './support.js';

const MAP = tmx(`<properties><property name="sign">é\nb</property></properties>${TILES}${csvLayer('a', '1,2,\n3,4')}`);
const WINDOWS_MAP = tmx(`<tileset firstgid="1" source="..\\jeux d'été\\100% #1.tsx"/>`);
const fromWindows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;

test.each<[string, (text: string) => any]>([
  ['text', (text) => text],
  ['bytes', (text) => Buffer.from(text)],
  ['an ArrayBuffer', async (text) => new TextEncoder().encode(text).buffer],
  ['a Response', (text) => new Response(text)],
])('a byte-order mark and CRLF change nothing in %s', async (_, give) => {
  const reading = (text) => ({ read: () => give(fromWindows(text)) });
  const [json, sprites] = [tmj([]), sheet([100])].map((data) => JSON.stringify(data, null, 1));
  expect(await loadTiledMap('cave.tmx', reading(MAP))).toEqual(await loadMap(MAP));
  expect(await loadTiledMap('cave.tmj', reading(json))).toEqual(await loadMap(json));
  expect(await loadAseprite('art/hero.json', reading(sprites))).toEqual(await loadSheet(sprites));
});

test('spaces, accents and backslashes work in paths and in file URLs', async () => {
  const root = mkdtempSync(join(tmpdir(), 'tickstage-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const folder of ['my maps', "jeux d'été"]) mkdirSync(join(root, folder));
  const file = join(root, 'my maps/forêt 2.tmx');
  writeFileSync(file, WINDOWS_MAP);
  writeFileSync(join(root, "jeux d'été/100% #1.tsx"), TILES);
  const image = join(root, "jeux d'été/ground.png");
  const byPath = await loadTiledMap(file.replaceAll('/', '\\'), { read: readFile });
  expect(byPath).toMatchObject({ name: 'forêt 2', sprites: [{ image }] });
  const byUrl = await loadTiledMap(pathToFileURL(file), { read: readFile });
  expect(byUrl).toMatchObject({ name: 'forêt 2', sprites: [{ image: pathToFileURL(image).href }] });
});

test.each([
  ['C:\\game\\cave.tmx', 'C:/game/cave.tmx', 'art\\a.png', 'C:/game/art/a.png'],
  ['C:\\game\\cave.tmx', 'C:/game/cave.tmx', 'D:\\art\\a.png', 'D:/art/a.png'],
  ['../cave.tmx', '../cave.tmx', '../a.png', '../../a.png'],
  ['/maps/cave.tmx', '/maps/cave.tmx', './../a.png', '/a.png'],
])('from %s (read as %s), %s is %s', async (given, file, written, image) => {
  const room = await loadTiledMap(given, { read: reader({ [file]: tmx(TILES.replace('ground.png', written)) }) });
  expect(room.sprites![0].image).toBe(image);
});

test('by default files are fetched, by escaped URLs', async () => {
  const files = { 'maps/cave.tmx?v=2': WINDOWS_MAP, "jeux%20d'%C3%A9t%C3%A9/100%25%20%231.tsx": TILES };
  vi.stubGlobal('fetch', async (url) => new Response(files[url], { status: url in files ? 200 : 404 }));
  onTestFinished(() => void vi.unstubAllGlobals());
  expect(await loadTiledMap('maps/cave.tmx?v=2')).toMatchObject({ name: 'cave', sprites: [{ frames: 8 }] });
  await expect(loadAseprite('hero.json')).rejects.toThrow('hero.json: it could not be read: the server answered 404.');
});

test('"name" names the room and the sprites', async () => {
  expect(await loadTiledMap('a.tmx', { read: () => MAP, name: 'den' })).toMatchObject({ name: 'den' });
  const read = () => JSON.stringify(sheet([1]));
  expect(await loadAseprite('a.json', { read, name: 'bat' })).toMatchObject([{ name: 'bat' }]);
});

test('a file past the limit is refused', async () => {
  await expect(loadTiledMap('a.tmx', { read: () => new Uint8Array(2 ** 26 + 1) })).rejects.toThrow(
    'a.tmx: it has 67108865 bytes; the limit is 67108864.',
  );
});
