import { expect, test } from 'vitest';
import { csvLayer, loadMap, play, png, properties, TILES, tmj, tmx } from './support.js';

const depths = (room) => Object.fromEntries(room.layers.map(({ name, depth }) => [name, depth]));

test('a room has the name, size, colour, order and properties of its map', async () => {
  const attributes = { backgroundcolor: '#80102030', tileheight: 4, renderorder: 'left-up' };
  const room = await loadMap(tmx(properties(['music', 'drips']) + TILES + csvLayer('a'), attributes));
  expect(room).toMatchObject({ name: 'cave', width: 16, height: 8, background: 0x102030 });
  expect(room.layers[0].tiles.order).toBe('left-up');
  expect(play(room).room.properties.music).toBe('drips');
});

test('groups add their offsets, and multiply opacity, tint and parallax', async () => {
  const inner = csvLayer('a', undefined, 'offsetx="1" offsety="2" opacity="0.5" tintcolor="#80ff80" parallaxx="0.5"');
  const body = `<group offsetx="10" offsety="-20" opacity="0.5" tintcolor="#33ff8080" parallaxx="0.5" parallaxy="2">
    <group visible="0">${inner}</group>${csvLayer('b')}</group>`;
  const room = await loadMap(tmx(TILES + body, { parallaxoriginx: 5, parallaxoriginy: -6.5 }));
  expect(room.layers).toMatchObject([
    { offset: [11, -18], alpha: 0.05, tint: 0x808040, parallax: [0.25, 2], parallaxOrigin: [5, -6.5], visible: false },
    { offset: [10, -20], alpha: 0.1, tint: 0xff8080, parallax: [0.5, 2], visible: true },
    { name: 'instances' },
  ]);
});

test('a tint without its # is none, as in Tiled', async () => {
  expect((await loadMap(tmx(TILES + csvLayer('a', undefined, 'tintcolor="123456"')))).layers[0].tint).toBe(0xffffff);
});

test('image layers become backgrounds, measured from the image; one without an image is dropped', async () => {
  const layer = (name, fields = {}) => ({ type: 'imagelayer', name, image: 'sky.png', ...fields });
  const layers = [
    ...[layer('a'), layer('b', { repeatx: true }), layer('c', { repeaty: true })],
    ...[layer('d', { repeatx: true, repeaty: true }), layer('e', { image: '' })],
  ];
  const room = await loadMap(tmj(layers), { 'sky.png': png(40, 30) });
  expect(room.layers.map(({ background }) => background?.repeat)).toEqual(['none', 'x', 'y', 'both', undefined]);
  expect(room.sprites[1]).toEqual({ name: room.layers[0].background.sprite, image: 'sky.png', width: 40, height: 30 });
});

test('layers that share a name, or have none, all load', async () => {
  const names = ['walls', 'walls', 'walls 2', '', 'walls'];
  const game = play(await loadMap(tmx(TILES + names.map((name, i) => csvLayer(name, `${i + 1},0,0,0`)).join(''))));
  const found = ['walls', 'walls 2', 'walls 2 2', 'layer', 'walls 3'].map((name) => game.room.tiles(name).get(0, 0));
  expect(found).toEqual([1, 2, 3, 4, 5]);
});

test('tiles that sort by y join the object layer; "depth" sets a depth', async () => {
  const layer = (name, ...list) => csvLayer(name, undefined, '', properties(...list));
  const body = [
    layer('floor', ['depth', 5000, 'int']),
    `<group>${properties(['sort', 'y'])}${layer('trees')}</group>`,
    '<objectgroup name="marks" draworder="index"/><objectgroup name="things"/>',
    layer('posts', ['sort', 'y']),
    layer('roof'),
  ];
  const room = await loadMap(tmx(TILES + body.join('')));
  expect(depths(room)).toEqual({ floor: 5000, trees: 200, marks: 300, things: 200, posts: 200, roof: 0 });
  expect(room.layers.map(({ sort }) => sort)).toEqual(['none', 'y', 'none', 'y', 'y', 'none']);
  expect(depths(await loadMap(tmx(TILES + layer('trees', ['sort', 'y']))))).toEqual({ trees: 0, instances: 0 });
  expect(room.properties.tiled.layers.floor).toEqual({ depth: 5000 });
});

test.each([
  ['tiles', 6],
  ['boxes', 11],
])('"blocks" chooses %s', async (blocks, stop) => {
  const tile = '<tile id="0"><objectgroup><object x="5" y="0" width="3" height="8"/></objectgroup></tile></tileset>';
  const walls = csvLayer('walls', '0,1,0,0', '', properties(['blocks', blocks]));
  const things = '<objectgroup name="things"><object type="ball" x="0" y="2"/></objectgroup>';
  const room = await loadMap(tmx(TILES.replace('</tileset>', tile) + walls + things));
  const game = play(room, { name: 'ball', mask: { width: 2, height: 2 }, blockedBy: ['walls'] });
  const ball = game.first('ball');
  ball.hSpeed = 1;
  game.step(20);
  expect(ball.x).toBe(stop);
});

test('a changed tile is saved, and the map stays as it was', async () => {
  const room = await loadMap(tmx(TILES + csvLayer('a')));
  const [game, other] = [play(room), play(room)];
  game.room.tiles('a').set(0, 0, 7);
  expect(other.room.tiles('a').get(0, 0)).toBe(1);
  other.load(game.save());
  expect(other.room.tiles('a').get(0, 0)).toBe(7);
});
