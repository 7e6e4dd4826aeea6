import { createGame, defineGrid, defineSprite } from 'tickstage';
import { describe, expect, test } from 'vitest';
import { csvLayer, loadMap, play, properties, TILES, tmx } from './support.js';

const STAGGERS = ['x', 'y'].flatMap((staggeraxis) =>
  ['odd', 'even'].map((staggerindex) => ({ staggeraxis, staggerindex })),
);
const GRIDS = [
  { orientation: 'isometric' },
  ...STAGGERS.map((stagger) => ({ orientation: 'staggered', ...stagger })),
  ...STAGGERS.map((stagger) => ({ orientation: 'hexagonal', hexsidelength: 6, ...stagger })),
  { orientation: 'hexagonal', hexsidelength: 5 },
];
const SIZE = { width: 4, height: 3, tilewidth: 16, tileheight: 12 };
const FULL = Array(12).fill(1).join();

async function floorOf(grid) {
  const room = await loadMap(tmx(TILES + csvLayer('floor', FULL, 'offsetx="3" offsety="-7"'), { ...SIZE, ...grid }));
  return play(room).room.tiles('floor');
}

const cornersOf = (tiles, column, row) => {
  const middle = tiles.pointAt(column, row);
  return tiles.grid.outline.map(({ x, y }) => [middle.x + x, middle.y + y]);
};
const AROUND = Array.from({ length: 121 }, (_, i): [number, number] => [(i % 11) - 5, Math.floor(i / 11) - 5]);

describe.each(GRIDS)('%j', (grid) => {
  test('every point is picked as the cell whose outline holds it', async () => {
    const tiles = await floorOf(grid);
    const wrong = [];
    for (let x = -30.3; x < 30; x += 1.37) {
      for (let y = -30.1; y < 30; y += 1.13) {
        const { column, row } = tiles.cellAt(x, y);
        const inside = cornersOf(tiles, column, row).every(([ax, ay], i, all) => {
          const [bx, by] = all[(i + 1) % all.length];
          return (bx - ax) * (y - ay) - (by - ay) * (x - ax) > -1e-9;
        });
        if (!inside) wrong.push([x, y]);
      }
    }
    expect(wrong).toEqual([]);
  });

  test('neighbours share a side, diagonal ones a corner, and distance counts the moves', async () => {
    const tiles = await floorOf(grid);
    for (const from of [
      [0, 0],
      [-1, 1],
      [1, 0],
      [0, -1],
    ]) {
      const own = cornersOf(tiles, from[0], from[1]).map(String);
      const shared = ([column, row]) => cornersOf(tiles, column, row).filter((at) => own.includes(String(at))).length;
      for (const diagonal of [false, true]) {
        const touching = AROUND.filter((cell) => shared(cell) === 2 || (diagonal && shared(cell) === 1));
        expect(
          tiles.grid
            .neighbours(...from, diagonal)
            .map(String)
            .sort(),
        ).toEqual(touching.map(String).sort());
        const moves = new Map([[String(from), { cell: from, count: 0 }]]);
        for (const { cell, count } of moves.values()) {
          expect(tiles.grid.distance(from, cell, diagonal)).toBe(count);
          for (const next of count < 3 ? tiles.grid.neighbours(...cell, diagonal) : []) {
            if (!moves.has(String(next))) moves.set(String(next), { cell: next, count: count + 1 });
          }
        }
      }
    }
  });
});

test.each([
  [{ orientation: 'isometric' }, [56, 42], [24, 6]],
  [{ orientation: 'staggered' }, [72, 24], [8, 6]],
  [{ orientation: 'staggered', staggeraxis: 'x', staggerindex: 'even' }, [40, 42], [8, 12]],
  [{ orientation: 'hexagonal', hexsidelength: 6 }, [72, 30], [8, 6]],
])('the room of %j holds all its cells', async (grid, size, [x, y]) => {
  const { room } = play(await loadMap(tmx(TILES + csvLayer('floor', FULL), { ...SIZE, ...grid })));
  expect([room.width, room.height]).toEqual(size);
  expect(room.tiles('floor').pointAt(0, 0)).toEqual({ x, y });
});

test('objects of an isometric map stand where Tiled shows them', async () => {
  const objects = `<objectgroup name="things">
    <object id="1" type="unit" x="30" y="18"><point/></object>
    <object id="2" type="tree" gid="1" x="12" y="12"/>
    <object id="3" name="road" x="6" y="6"><polyline points="0,0 24,0"/></object></objectgroup>`;
  const room = await loadMap(tmx(TILES + csvLayer('floor', FULL) + objects, { ...SIZE, orientation: 'isometric' }));
  const game = play(room, 'unit', 'tree');
  const floor = game.room.tiles('floor');
  expect(game.first('unit')).toMatchObject(floor.pointAt(2, 1));
  expect({ ...game.first('tree').bbox }).toEqual({ left: 20, top: 4, right: 28, bottom: 12 });
  expect(room.paths[0].points).toEqual([floor.pointAt(0, 0), floor.pointAt(2, 0)].map(({ x, y }) => [x, y]));
});

test('a grid can be written by hand, and a wrong one is refused', () => {
  const sprites = [defineSprite({ name: 'stone', image: 'stone.png', width: 16, height: 8 })];
  const make = (grid) => {
    const tiles = { tileWidth: 16, tileHeight: 8, columns: 1, cells: [1, 1], sets: [{ sprite: 'stone' }], grid };
    return createGame({ objects: [], sprites, rooms: [{ name: 'yard', layers: [{ name: 'floor', tiles }] }] });
  };
  expect(
    make(defineGrid({ orientation: 'isometric' }))
      .room.tiles('floor')
      .pointAt(0, 1),
  ).toEqual({ x: 8, y: 8 });
  expect(make(undefined).room.tiles('floor').pointAt(0, 1)).toEqual({ x: 8, y: 12 });
  expect(() => make({ orientation: 'isometric' })).toThrow('its grid must come from defineGrid');
  expect(() => defineGrid({ orientation: 'isometric', sideLength: 3 })).toThrow('sideLength');
  expect(() => defineGrid({ orientation: 'round' as any })).toThrow('orientation');
});

test('a rectangle of an isometric map has the corners of the cells that it covers', async () => {
  const zone = '<objectgroup><object id="1" type="zone" x="12" y="0" width="24" height="12"/></objectgroup>';
  const me = play(await loadMap(tmx(zone, { ...SIZE, orientation: 'isometric' })), 'zone').first('zone');
  me.mask = { points: me.vars.points };
  expect({ ...me.bbox }).toEqual({ left: 24, top: 6, right: 48, bottom: 24 });
  const round = await loadMap(
    tmx(zone.replace('/></o', '><ellipse/></object></o'), { ...SIZE, orientation: 'isometric' }),
  );
  me.mask = { points: round.instances[0].vars.points };
  expect([me.bbox.left + me.bbox.right, me.bbox.top + me.bbox.bottom]).toEqual(
    [72, 30].map((sum) => expect.closeTo(sum)),
  );
});

test("a hexagon's collision shapes turn with it", async () => {
  const dot =
    '<tile id="0"><objectgroup><object x="6" y="3" width="2" height="2"><ellipse/></object></objectgroup></tile>';
  const turnedHalfWay = 0x30000001;
  const body = TILES.replace('</tileset>', `${dot}</tileset>`) + csvLayer('walls', `${turnedHalfWay},0,0,0`);
  const game = play(await loadMap(tmx(body, { orientation: 'hexagonal', hexsidelength: 4 })), {
    name: 'probe',
    mask: { radius: 0.5 },
  });
  const probe = game.spawn('probe');
  expect([1, 7].map((x) => probe.placeMeeting(x, 4, 'walls'))).toEqual([true, false]);
});

test('layers can tilt, and one that is stacked by its offset has that height', async () => {
  const layers =
    csvLayer('floor', FULL, '', properties(['flat', true, 'bool'])) +
    csvLayer('roof', FULL, 'offsety="-8"') +
    '<objectgroup/>';
  const own = csvLayer('sky', FULL, '', properties(['z', 'far']));
  const body = `${TILES}<group>${properties(['sort', 'tilt'])}${layers}</group>${own}`;
  const room = await loadMap(tmx(body, { ...SIZE, orientation: 'isometric' }));
  expect(room.layers.map(({ sort, depth, z, flat }) => [sort, depth, z, flat])).toEqual([
    ['tilt', 100, undefined, true],
    ['tilt', 100, 8, undefined],
    ['tilt', 100, undefined, undefined],
    ['none', 0, undefined, undefined],
  ]);
});
