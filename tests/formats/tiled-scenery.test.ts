import { createGame } from 'tickstage';
import { expect, test } from 'vitest';
import { csvLayer, FLIP_DIAGONAL, FLIP_X, loadMap, loadObjects, play, png, TILES, tmx } from './support.js';

const layer = (attributes, objects) =>
  loadMap(tmx(`${TILES}<objectgroup name="things" ${attributes}>${objects}</objectgroup>`));
const BAT = '<object id="1" type="bat" gid="1" x="8" y="8"/>';

test('scenery is no part of the world: a map has the same hash and saves with it as without', async () => {
  const bare = play(await layer('opacity="0.5"', BAT), 'bat');
  const dressed = play(
    await layer('opacity="0.5"', `<object id="2" gid="2" y="8"/>${BAT}<object id="3" gid="2" y="8"/>`),
    'bat',
  );
  expect(dressed.all()).toHaveLength(1);
  expect(dressed.hash()).toBe(bare.hash());
  bare.first('bat').x = 3;
  dressed.load(bare.save());
  expect(dressed.hash()).toBe(bare.hash());
});

test("a tile object's mask is the box around its tile's shapes, scaled and flipped with it", async () => {
  const shapes =
    '<tile id="0"><objectgroup><object x="1" y="6" width="1" height="2"/><object x="2" y="5" width="1" height="1"/></objectgroup></tile>';
  const room = await loadObjects(
    `${BAT}<object id="2" type="bat" gid="${FLIP_X + 1}" x="0" y="16" width="16" height="16"/>
    <object id="3" type="bat" gid="${FLIP_DIAGONAL + 1}" x="0" y="8"/>`,
    {},
    TILES.replace('</tileset>', `${shapes}</tileset>`),
  );
  expect(
    play(room, 'bat')
      .all()
      .map(({ bbox }) => Object.values(bbox)),
  ).toEqual([
    [9, 5, 11, 8],
    [10, 10, 14, 16],
    [5, 1, 8, 3],
  ]);
});

test('a tile that keeps its aspect is centred in its object', async () => {
  const tiles = TILES.replace('name=', 'fillmode="preserve-aspect-fit" name=');
  const room = await loadObjects('<object id="1" type="bat" gid="1" x="0" y="16" width="40" height="16"/>', {}, tiles);
  expect({ ...play(room, 'bat').first('bat').bbox }).toEqual({ left: 12, top: 0, right: 28, bottom: 16 });
});

test("a layer's blend mode reaches its instances", async () => {
  expect(play(await layer('mode="add"', BAT), 'bat').first('bat').blend).toBe('add');
});

test('an embedded image is read', async () => {
  const data = png(16, 8).toString('base64');
  const tiles = TILES.replace(/<image.*\/>/, `<image format="png"><data encoding="base64">\n ${data}\n</data></image>`);
  expect((await loadMap(tmx(tiles))).sprites).toMatchObject([{ image: `data:image/png;base64,${data}`, frames: 2 }]);
});

const UNEVEN = `<tileset firstgid="1" name="fire" tilewidth="8" tileheight="8">
  <tile id="0"><image source="a.png" width="8" height="8"/><animation><frame tileid="1" duration="9"/></animation></tile>
  <tile id="1"><image source="b.png" width="4" height="8"/></tile></tileset>`;
test.each([
  [
    () => loadMap(tmx(TILES + csvLayer('a', '1,1,1,1', 'mode="overlay"'))),
    'layer "a": the blend mode "overlay" is not supported',
  ],
  [() => loadMap(tmx('<group name="g" mode="add"/>')), 'layer "g": a group cannot have the blend mode "add"'],
  [
    () => layer('parallaxx="0.5"', BAT),
    'layer "things", object 1: an object with a class becomes an instance, which cannot have parallax',
  ],
  [() => loadObjects(BAT, {}, UNEVEN), 'object 1: its tile 0 of "fire" is animated with tiles of other sizes'],
])('what cannot be drawn is refused by name: %#', async (load, message) => {
  await expect(load()).rejects.toThrow(message);
});

test('scenery that is written by hand is checked', () => {
  const make = (piece) => () =>
    createGame({ objects: [], rooms: [{ name: 'a', layers: [{ name: 'b', scenery: [piece] }] }] });
  expect(make({ sprite: 'tree', x: 0, y: 0 })).toThrow(/Layer "b" of room "a".*"tree"/);
  expect(make({ sprite: 'tree', x: 0 })).toThrow('the scenery of layer "b" of room "a"');
});
