import { deflateSync, gzipSync } from 'node:zlib';
import { TickstageError } from 'tickstage';
import { expect, test } from 'vitest';
import { csvLayer, loadMap, properties, TILES, tmj, tmx } from './support.js';

const base64 = (bytes, compression = '') =>
  tmx(`${TILES}<layer name="a"><data encoding="base64" compression="${compression}">
    ${Buffer.from(bytes).toString('base64')}</data></layer>`);
const objects = (xml) => tmx(`${TILES}<objectgroup name="things">${xml}</objectgroup>`);
const groups = (levels) => tmx('<group>'.repeat(levels) + '</group>'.repeat(levels));
const chunk = (x, size = 1) => ({ x, y: x, width: size, height: size, data: [1] });
const infinite = (...chunks) => tmj([{ type: 'tilelayer', name: 'a', chunks }], { infinite: true });
const ZSTD = [0x28, 0xb5, 0x2f, 0xfd];
/** Each repeats one byte 128 Ki times: 12 GiB in all. */
const ZSTD_RUNS = Array(100_000).fill([0x02, 0x00, 0x10, 0x00]).flat();

test.each<[string, unknown, string | RegExp]>([
  ['an empty file', '', 'cave.tmx: it is empty.'],
  ['broken XML', tmx('<layer>\n</group>'), /^cave\.tmx, line 4, column \d+: it is not valid XML: Missing end tag/],
  ['broken XML after blank lines', '\n\n<map>\n<', /^cave\.tmx, line 4, /],
  ['broken JSON', '{\n"width": 1,,\n}', 'cave.tmx, line 2: it is not valid JSON'],
  ['a web page', '<html></html>', 'cave.tmx: it holds <html>, not a Tiled <map>.'],
  ['a tile set', { type: 'tileset' }, 'cave.tmj: it holds a "tileset", not a Tiled map.'],
  ['a missing field', tmj([], { tilewidth: undefined }), 'cave.tmj: "tilewidth" is missing.'],
  ['a size of 0', tmx('', { tileheight: 0 }), 'cave.tmx: "tileheight" must be at least 1, not 0.'],
  ['an oblique map', tmx('', { orientation: 'oblique' }), 'or "hexagonal", not "oblique".'],
  [
    'sides longer than the tile',
    tmx('', { orientation: 'hexagonal', hexsidelength: 9 }),
    'cave.tmx: Tiles of 8×8 are too small for a hexagonal grid with sides of 9.',
  ],
  ['a huge number', objects('<object id="7" x="1e308"/>'), 'object 7: "x" must be within the limit of ±1000000000'],
  ['a bad number', objects('<object id="7" x="1,5"/>'), 'layer "things", object 7: "x" must be a number, not "1,5".'],
  [
    'a bad property',
    objects(`<object name="bob">${properties(['hp', 'lots', 'int'])}</object>`),
    'cave.tmx, layer "things", object "bob", property "hp": "value" must be a number, not "lots".',
  ],
  [
    'a bad setting',
    tmx(TILES + csvLayer('a', undefined, '', properties(['sort', 'x']))),
    'cave.tmx, layer "a": "sort" must be "y" or "none" or "tilt", not "x".',
  ],
  ['too few cells', tmx(TILES + csvLayer('a', '1,2,3')), 'layer "a": bad csv data: it has 3 cells, but 2×2 needs 4.'],
  ['a bad cell', tmx(TILES + csvLayer('a', '1,2,-3,4')), '"-3" at column 0, row 1 is no tile number.'],
  ['a bad chunk', infinite(chunk(4, 2)), 'layer "a", chunk at (4, 4): bad tile data: it has 1 cells'],
  ['an unknown tile', tmx(TILES + csvLayer('a', '1,9,3,4')), 'layer "a", column 1, row 0: tile 9 is in no tile set.'],
  ['an unknown tile object', objects('<object id="3" gid="9"/>'), 'object 3: it shows tile 9, which no tile set has.'],
  [
    'an animation of an unknown tile',
    tmx(TILES.replace('</t', '<tile id="0"><animation><frame tileid="8" duration="1"/></animation></tile></t')),
    'tileset "ground", tile 0: its animation shows tile 8',
  ],
  [
    'tiles scaled to the grid',
    tmx(TILES.replace('name=', 'tilerendersize="grid" name=') + csvLayer('a'), { tilewidth: 4 }),
    'tile 1 would be scaled to the grid',
  ],
  [
    'an image without a file',
    tmx(TILES.replace('source="ground.png"', '')),
    'tileset "ground": it names no image file',
  ],
  ['an unknown compression', base64([], 'lzma'), /layer "a": "compression" must be .*, not "lzma"/],
  ['half a cell', base64([1, 0]), 'layer "a": bad base64 data: its 2 bytes are not a whole number of cells.'],
  ['cut zlib', base64(deflateSync(Buffer.alloc(16)).subarray(0, 4), 'zlib'), 'layer "a": bad zlib data'],
  ['wrong gzip', base64(Buffer.alloc(30, 7), 'gzip'), 'layer "a": bad gzip data'],
  ['wrong zstd', base64(Buffer.alloc(30, 7), 'zstd'), 'layer "a": bad zstd data'],
  ['a lost tile set', tmx('<tileset firstgid="1" source="a.tsx"/>'), 'a.tsx, named in cave.tmx: it could not be read'],
  ['a lost template', objects('<object template="b.tx"/>'), 'b.tx, named in cave.tmx: it could not be read'],
  ['a map as its own tile set', tmx('<tileset firstgid="1" source="cave.tmx"/>'), 'not a Tiled <tileset>'],

  ['too many cells', tmx(csvLayer('a'), { width: 1e6, height: 1e6 }), 'cells in all; the limit is 33554432.'],
  ['too many layers', tmx(csvLayer('a').repeat(3), { width: 4096, height: 4096 }), 'have 50331648 cells in all'],
  ['chunks far apart', infinite(chunk(-1e6), chunk(1e6)), 'the limit is 33554432.'],
  ['too many tiles', tmx(TILES.replace('width="32"', 'width="99999999"')), 'the limit of 262144 tiles'],
  ['zlib that inflates too far', base64(deflateSync(Buffer.alloc(2e7)), 'zlib'), 'more than the 16 bytes of its cells'],
  ['gzip that inflates too far', base64(gzipSync(Buffer.alloc(2e7)), 'gzip'), 'more than the 16 bytes of its cells'],
  ['zstd that inflates too far', base64([...ZSTD, 0, 0x38, ...ZSTD_RUNS], 'zstd'), 'more than the 16 bytes'],
  ['zstd with a huge window', base64([...ZSTD, 0, 0xa0, 1, 0, 0], 'zstd'), 'the limit of 134217728 bytes'],
  ['zstd with a huge segment', base64([...ZSTD, 0xa0, 0, 0, 0, 0x40], 'zstd'), 'the limit of 134217728 bytes'],
  ['deep XML', groups(100), 'cave.tmx: it nests deeper than the limit of 100 levels.'],
  ['very deep XML', groups(100_000), 'cave.tmx: it nests deeper than the limit of 100 levels.'],
  ['very deep JSON', '['.repeat(100_000) + ']'.repeat(100_000), 'it nests deeper than the limit of 100 levels.'],
])('%s is refused', async (_, map, message) => {
  const loading = loadMap(map);
  await expect(loading).rejects.toThrow(message);
  await expect(loading).rejects.toBeInstanceOf(TickstageError);
});

test('nesting up to the limit loads', async () => {
  await expect(loadMap(groups(99))).resolves.toMatchObject({ name: 'cave' });
});

test('an error in a tile set names that file', async () => {
  const files = { 'sets/a.tsx': '<tileset tilewidth="wide"/>' };
  await expect(loadMap(tmx('<tileset firstgid="1" source="sets/a.tsx"/>'), files)).rejects.toThrow(
    'sets/a.tsx: "tilewidth" must be a number, not "wide".',
  );
});
