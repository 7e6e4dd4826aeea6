import { createGame, defineObject } from 'tickstage';
import { loadTiledMap } from 'tickstage/formats';
import { expect, test } from 'vitest';
import { BLACK, BLUE, GREEN, image, RED, show, snapshot } from '../browser/support.js';

// Tiles 1, 2 and 3 are red, green and blue, each an image of its own. Tile 4 shows red, then green.
const picture = (colour) => `<image source="${image(8, 8, () => colour)}"/>`;
const TILES = `<tileset firstgid="1" name="set" tilewidth="8" tileheight="8">
  ${[RED, GREEN, BLUE].map((colour, id) => `<tile id="${id}">${picture(colour)}</tile>`).join('')}
  <tile id="3">${picture(RED)}<animation><frame tileid="0" duration="50"/><frame tileid="1" duration="100"/></animation></tile>
</tileset>`;

async function shown(body, grid = 'orientation="orthogonal" tileheight="8"') {
  const map = `<map ${grid} width="4" height="4" tilewidth="8">${TILES}${body}</map>`;
  const room = await loadTiledMap('map.tmx', { read: () => map });
  const game = createGame({ objects: [defineObject({ name: 'thing' })], rooms: [room], width: 16, height: 16 });
  const view = await show(game);
  const row = (y, ...xs) => {
    view.render();
    const { at } = snapshot(view);
    return xs.map((x) => at(x, y));
  };
  game.step();
  return { game, row };
}

const object = (id, gid, x, y, more = '') => `<object id="${id}" gid="${gid}" x="${x}" y="${y}" ${more}/>`;
const THING = 'type="thing"';

test.each(['index', 'topdown'])(
  'scenery and instances of one y keep their order in a layer drawn by %s',
  async (order) => {
    const objects = [object(1, 1, 0, 8), object(2, 2, 2, 8, THING), object(3, 3, 4, 8), object(4, 1, 6, 8, THING)];
    const { game, row } = await shown(`<objectgroup name="a" draworder="${order}">${objects.join('')}</objectgroup>`);
    expect(row(4, 1, 3, 5, 7)).toEqual([RED, GREEN, BLUE, RED]);
    game.load(game.save());
    game.step();
    expect(row(4, 1, 3, 5, 7)).toEqual([RED, GREEN, BLUE, RED]);
  },
);

test('an instance walks behind and in front of scenery, and a flipped one sorts by its foot', async () => {
  const objects = object(1, 0x40000001, 0, 12, THING) + object(2, 3, 0, 10);
  const { game, row } = await shown(`<objectgroup name="a">${objects}</objectgroup>`);
  expect(row(6, 4)).toEqual([RED]);
  game.all()[0].y -= 3;
  game.step(2);
  expect(row(6, 4)).toEqual([BLUE]);
});

test('scenery and instances play an animation across images in step', async () => {
  const { game, row } = await shown(
    `<objectgroup name="a">${object(1, 4, 0, 8)}${object(2, 4, 8, 8, THING)}</objectgroup>`,
  );
  for (let step = 1; step < 11; step++, game.step()) {
    expect(row(4, 4, 12)).toEqual(Array(2).fill(step % 9 < 3 ? RED : GREEN));
  }
});

test("scenery has its layer's parallax, blend mode and visibility", async () => {
  const { game, row } = await shown(`<objectgroup name="a">${object(1, 1, 16, 8)}</objectgroup>
    <objectgroup name="sky" parallaxx="0" mode="add">${object(2, 3, -4, 8)}</objectgroup>`);
  game.camera.x = 16;
  game.step(2);
  expect(row(4, 2, 6, 10, 14)).toEqual([BLACK, BLUE, [255, 0, 255, 255], RED]);
  game.room.layer('sky').visible = false;
  game.step();
  expect(row(4, 6)).toEqual([BLACK]);
});

test('an isometric tile hides who stands above the middle of its cell, and nobody else', async () => {
  const { game, row } = await shown(
    `<layer name="walls"><properties><property name="sort" value="y"/></properties>
      <data encoding="csv">0,0,0,0, 0,0,0,0, 3,0,0,0, 0,0,0,0</data></layer>
    <objectgroup name="a">${object(1, 1, 2, 10, THING)}</objectgroup>`,
    'orientation="isometric" tileheight="4"',
  );
  const [me] = game.all();
  expect(me).toMatchObject(game.room.tiles('walls').pointAt(0, 2));
  expect(row(2, 8)).toEqual([RED]);
  me.y--;
  game.step(2);
  expect(row(2, 8)).toEqual([BLUE]);
});

test('an isometric block is drawn over the one that it stands on', async () => {
  const storey = (
    tile,
    offset,
  ) => `<layer name="walls" offsety="${offset}"><properties><property name="sort" value="y"/></properties>
    <data encoding="csv">0,0,0,0, 0,0,0,0, ${tile},0,0,0, 0,0,0,0</data></layer>`;
  const { row } = await shown(storey(1, 0) + storey(3, -4), 'orientation="isometric" tileheight="4"');
  expect([...row(2, 8), ...row(6, 8)]).toEqual([BLUE, RED]);
});
