import { deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { cellsOf, csvLayer, FLIP_X, loadMap, play, png, properties, TILES, tmj, tmx } from './support.js';

/** A Zstandard frame of one stored block. */
function zstd(bytes) {
  const block = (bytes.length << 3) | 1;
  return Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, bytes.length, block & 255, block >> 8, 0, ...bytes]);
}

const ALL_FLIPS = Array.from({ length: 8 }, (_, flips) => flips * 2 ** 29 + flips + 1);
const PACKERS = { '': (bytes) => bytes, zlib: deflateSync, gzip: gzipSync, zstd };
const packed = (cells, compression) =>
  PACKERS[compression](Buffer.from(Uint32Array.from(cells).buffer)).toString('base64');
const EIGHT = { width: 4, height: 2 };

describe('cells keep all eight flips', () => {
  test.each([
    ['XML', `<data>${ALL_FLIPS.map((gid) => `<tile gid="${gid}"/>`).join('')}</data>`],
    ['CSV', `<data encoding="csv">\n${ALL_FLIPS.slice(0, 4)},\n${ALL_FLIPS.slice(4)}\n</data>`],
    ...Object.keys(PACKERS).map((how) => [
      `base64 ${how}`,
      `<data encoding="base64" compression="${how}">\n   ${packed(ALL_FLIPS, how)}\n  </data>`,
    ]),
  ])('in TMX with %s', async (_, data) => {
    expect(cellsOf(await loadMap(tmx(`${TILES}<layer name="a">${data}</layer>`, EIGHT)))).toEqual(ALL_FLIPS);
  });

  test.each([
    { data: ALL_FLIPS },
    ...Object.keys(PACKERS).map((how) => ({ compression: how, encoding: 'base64', data: packed(ALL_FLIPS, how) })),
  ])('in TMJ with $encoding $compression', async (fields) => {
    expect(cellsOf(await loadMap(tmj([{ type: 'tilelayer', name: 'a', ...fields }], EIGHT)))).toEqual(ALL_FLIPS);
  });
});

test('a bare <tile/>, and flags without a tile, are empty cells', async () => {
  const data = `<data><tile/><tile gid="${FLIP_X}"/><tile gid="2"/><tile/></data>`;
  expect(cellsOf(await loadMap(tmx(`${TILES}<layer name="a">${data}</layer>`)))).toEqual([0, 0, 2, 0]);
});

test.each(Object.keys(PACKERS))('an infinite map joins its "%s" chunks, on both sides of the origin', async (how) => {
  const chunks = [
    { x: -2, y: -2, width: 2, height: 2, data: packed([1, 2, 3, 4], how) },
    { x: 4, y: 2, width: 2, height: 2, data: packed([5, 6, 7, 8], how) },
  ];
  const written = chunks.map(({ x, y, data }) => `<chunk x="${x}" y="${y}" width="2" height="2">${data}</chunk>`);
  const data = `<data encoding="base64" compression="${how}">${written.join('\n')}</data>`;
  const xml = tmx(`${TILES}<layer name="a">${data}</layer><layer name="b"><data encoding="csv"/></layer>`, {
    infinite: 1,
  });
  const layers = [
    { type: 'tilelayer', name: 'a', encoding: 'base64', compression: how, chunks },
    { type: 'tilelayer', name: 'b', chunks: [] },
  ];
  const room = await loadMap(xml);
  expect(await loadMap(tmj(layers, { infinite: true }))).toEqual(room);
  const game = play(room);
  const tiles = game.room.tiles('a');
  expect([tiles.get(-2, -2), tiles.get(-1, -1), tiles.get(0, 0), tiles.get(5, 3)]).toEqual([1, 4, 0, 8]);
  expect([room.width, room.height]).toEqual([48, 32]);
  game.room.tiles('b').set(5, -2, 1);
  expect(game.room.tiles('b').get(5, -2)).toBe(1);
});

describe('tile sets', () => {
  const TSX = `<tileset name="walls" tilewidth="8" tileheight="10" margin="2" spacing="1"><tileoffset x="3" y="-4"/>
    <image source="../art/walls.png" width="21" height="25" trans="ff00ff"/></tileset>`;
  const TSJ = {
    ...{ type: 'tileset', name: 'walls', tilewidth: 8, tileheight: 10, margin: 2, spacing: 1 },
    ...{ tileoffset: { x: 3, y: -4 }, image: '../art/walls.png', imagewidth: 21, imageheight: 25 },
    transparentcolor: '#ff00ff',
  };

  test.each([
    ['sets/walls.tsx', TSX],
    ['sets/walls.tsj', TSJ],
  ])('%s has its margin, spacing, offset and clear colour', async (file, content) => {
    const map = tmx(`${TILES}<tileset firstgid="9" source="${file}"/>${csvLayer('a', '8,9,12,0')}`);
    const room = await loadMap(map, { [file]: content });
    const frames = [2, 13].flatMap((y) => [2, 11].map((x) => ({ x, y, width: 8, height: 10 })));
    expect(room.sprites).toEqual([
      { name: 'cave:ground', image: 'ground.png', width: 8, height: 8, frames: 8 },
      { name: 'cave:walls', image: 'art/walls.png', colorKey: 0xff00ff, width: 8, height: 10, frames },
    ]);
    expect(room.layers[0].tiles.sets[1]).toMatchObject({ firstId: 9, sprite: 'cave:walls', offset: [3, -4] });
    expect(play(room).room.tiles('a').get(0, 1)).toBe(12);
  });

  test("an image's real size beats the stated one", async () => {
    const room = await loadMap(tmx(TILES + csvLayer('a', '1,2,3,16')), { 'ground.png': png(32, 32) });
    expect(room.sprites[0].frames).toBe(16);
  });

  test('a collection has a sprite for each tile, with gaps in its numbers and parts of images', async () => {
    const set = `<tileset firstgid="1" name="props" tilewidth="20" tileheight="30">
      <tile id="0"><image source="tree.png" width="20" height="30"/></tile>
      <tile id="6" x="4" y="5" width="6" height="7"><image source="rocks.png" width="16" height="16"/></tile></tileset>`;
    const room = await loadMap(tmx(set + csvLayer('a', '1,7,0,0')));
    expect(room.sprites).toMatchObject([
      { name: 'cave:props/0', image: 'tree.png', width: 20, height: 30 },
      { name: 'cave:props/6', image: 'rocks.png', width: 6, height: 7, frames: [{ x: 4, y: 5 }] },
    ]);
    expect(play(room).room.tiles('a').get(1, 0)).toBe(7);
  });

  test('tiles keep their animation, properties and collision shapes', async () => {
    const tile = `<tile id="1">${properties(['damage', 2, 'int'])}
      <animation><frame tileid="1" duration="100"/><frame tileid="5" duration="250"/></animation>
      <objectgroup><object x="1" y="2" width="3" height="4"/><object x="8" y="0" width="2" height="3" rotation="90"/>
      <object x="4" y="4"><polygon points="0,0 2,-1 -1,3"/></object><object x="1" y="1"><point/></object>
      <object template="box.tx" x="6" y="6"/></objectgroup></tile>`;
    const room = await loadMap(tmx(TILES.replace('</tileset>', `${tile}</tileset>`) + csvLayer('a')), {
      'box.tx': '<template><object width="2" height="1"/></template>',
    });
    const { animation, boxes, shapes } = room.layers[0].tiles.sets[0].tiles[1];
    expect(animation.map(Object.values)).toEqual([
      [1, 100],
      [5, 250],
    ]);
    expect(boxes.map((box) => Object.values(box).join())).toEqual(['1,2,3,4', '5,0,3,2', '6,6,2,1']);
    expect(shapes.map(({ points }) => points.join(' '))).toEqual(['4,4 6,3 3,7']);
    expect(play(room).room.tiles('a').properties(1, 0)).toEqual({ damage: 2 });
  });

  test('two sets can share a name', async () => {
    const second = TILES.replace('firstgid="1"', 'firstgid="9"').replace('ground.png', 'other.png');
    const room = await loadMap(tmx(TILES + second + csvLayer('a', '1,9,0,0')));
    expect(room.sprites.map(({ name }) => name)).toEqual(['cave:ground', 'cave:ground 2']);
  });
});
