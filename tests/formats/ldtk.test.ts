import { createGame, defineObject } from 'tickstage';
import { loadLdtk } from 'tickstage/formats';
import { expect, test } from 'vitest';
import { layer as aseLayer, aseprite, cel, pixelsOf } from './aseprite-writer.js';
import { fuzz } from './fuzz.js';
import { entities, entity, fields, intGrid, level, project, tile, tileLayer } from './ldtk-support.js';
import { play, reader } from './support.js';

const load = (data, files = {}): Promise<any[]> =>
  loadLdtk('maps/world.ldtk', { read: reader({ 'maps/world.ldtk': data, ...files }) });
const one = async (layers, options = {}, rest = {}) => (await load(project([level('Cave', layers, rest)], options)))[0];
const SLOPE = {
  shapes: [
    {
      points: [
        [0, 8],
        [8, 0],
        [8, 8],
      ],
    },
  ],
};
const VALUES = {
  layerDef: {
    intGridValues: [
      { value: 3, identifier: 'ledge', groupUid: 2 },
      { value: 1, identifier: 'rock', color: '#102030' },
      { value: 2, identifier: 'ladder', groupUid: 1 },
      { value: 4, identifier: 'slope', tile: { tilesetUid: 1, x: 8, y: 0, w: 8, h: 8 } },
    ],
    intGridValuesGroups: [
      { uid: 1, identifier: 'passable' },
      { uid: 2, identifier: 'One_way' },
    ],
  },
  tileSet: { customData: [{ tileId: 1, data: JSON.stringify(SLOPE) }] },
};

test('each level is a room of its name, size and colour, whether or not it has a file of its own', async () => {
  const levels = [level('Cave', [tileLayer('Floor', [tile(8, 0, 5)])], { __bgColor: '#102030' }), level('Den', [])];
  const rooms = await load(project(levels));
  expect(rooms).toMatchObject([
    {
      name: 'Cave',
      width: 32,
      height: 24,
      background: 0x102030,
      sprites: [{ name: 'world/Ground', image: 'maps/tiles.png' }],
    },
    { name: 'Den', sprites: [] },
  ]);
  expect(play(rooms[0]).room.tiles('Floor').get(1, 0)).toBe(6);
  const listed = levels.map((each, index) => ({
    ...each,
    layerInstances: null,
    externalRelPath: `world/${index}.ldtkl`,
  }));
  expect(await load(project(listed), { 'maps/world/0.ldtkl': levels[0], 'maps/world/1.ldtkl': levels[1] })).toEqual(
    rooms,
  );
});

test('of several worlds, only levels that share a name get that of their world', async () => {
  const worlds = [
    { identifier: 'Up', levels: [level('A', []), level('B', [])] },
    { identifier: 'Down', levels: [level('A', [])] },
  ];
  expect((await load(project([], { worlds }))).map(({ name }) => name)).toEqual(['Up/A', 'B', 'Down/A']);
});

test('an IntGrid layer has its values as tiles, and blocks as each value says', async () => {
  const room = await one(
    [intGrid('Walls', '000012340001', { __tilesetDefUid: 1, autoLayerTiles: [tile(0, 0, 7)] })],
    VALUES,
  );
  const game = play(room, { name: 'ball', mask: { x: -1, y: -2, width: 2, height: 2 }, blockedBy: ['Walls'] });
  const walls = game.room.tiles('Walls');
  expect([walls.get(0, 0), walls.get(1, 1), walls.properties(1, 1)]).toEqual([
    0,
    2,
    { name: 'ladder', group: 'passable' },
  ]);
  expect(game.room.layers.map(({ name, visible }) => [name, visible]).slice(0, 2)).toEqual([
    ['Walls', false],
    ['Walls/tiles', true],
  ]);
  const ends = (y, direction) => {
    const balls = [4, 12, 20, 28].map((x) => game.spawn('ball', { x, y, speed: 20, direction }));
    game.step();
    return balls.map((ball) => Math.round(ball.y));
  };
  const [rock, ladder, ledge, slope] = ends(4, 270);
  expect([rock, ladder, ledge, slope > 8]).toEqual([8, 24, 8, true]);
  expect(ends(22, 90).slice(0, 3)).toEqual([18, 2, 2]);
  expect(pixelsOf(room.sprites[0])[0]).toEqual([16, 32, 48, 255]);
});

test('an entity is an instance of the object of its name, with its fields as vars', async () => {
  const chest = entity(
    ...(['Chest', 'c1', 4, 8] as const),
    ['gold', 'Int', 5],
    ['loot', 'Array<LocalEnum.Item>', ['Key', null]],
    ['glow', 'Color', '#ff8000'],
    ['route', 'Array<Point>', [{ cx: 1, cy: 2 }]],
    ['note', 'FilePath', 'a\\b.txt'],
    ['icon', 'Tile', { tilesetUid: 1, x: 8, y: 0, w: 16, h: 8 }],
    ['owner', 'EntityRef', null],
  );
  const things = entities('Things', [{ ...chest, defUid: 9, __pivot: [0.5, 1] }], { __pxTotalOffsetX: 100 });
  const room = await one(
    [things],
    { entityDefs: [{ uid: 9, resizableX: true }] },
    { fieldInstances: fields(['dark', 'Bool', true]) },
  );
  const game = play(room, { name: 'Chest', vars: { open: false, gold: 0 } });
  const me = game.named('c1');
  expect([me.x, me.y, me.layer, game.room.properties.dark]).toEqual([104, 8, 'Things', true]);
  expect(me.vars).toEqual({
    ...{ open: false, width: 8, height: 8, pivot: [0.5, 1], gold: 5, loot: ['Key', null], glow: 0xff8000 },
    ...{ route: [{ x: 112, y: 20, cx: 1, cy: 2 }], note: 'a/b.txt', icon: 'world/Ground/8,0,16,8', owner: null },
  });
  me.sprite = me.vars.icon;
  expect(me.bbox.right - me.bbox.left).toBe(16);
});

test('references find their entity in this level or another, and neighbours say where they are', async () => {
  const to = (entityIid) => ({ entityIid });
  const door = entity('Door', 'd1', 0, 0, ['to', 'Array<EntityRef>', [to('d2'), to('d3'), to('deleted')]]);
  const rooms = await load(
    project([
      level('A', [entities('E', [door, entity('Door', 'd2', 8, 0)])], {
        worldX: 10,
        __neighbours: [{ dir: 'e', levelIid: 'iid-B' }],
      }),
      level('B', [entities('E', [entity('Door', 'd3', 16, 0)])], { worldX: 42, worldY: -8 }),
    ]),
  );
  const game: any = createGame({ objects: [defineObject({ name: 'Door' })], rooms });
  game.start();
  const [near, far, lost] = game.named('d1').vars.to;
  const { neighbours, roomOf } = game.room.properties.ldtk;
  expect([game.named(near).x, lost, neighbours]).toEqual([8, null, [{ room: 'B', direction: 'e', x: 32, y: -8 }]]);
  game.gotoRoom(roomOf[far]);
  game.step();
  expect(game.named(far).x).toBe(16);
});

test('a save follows its entities and changed cells into an edited level', async () => {
  const make = async (list) => play(await one([entities('E', list), intGrid('Walls', '000000001111')], VALUES), 'Imp');
  const before = await make([entity('Imp', 'a', 0, 0), entity('Imp', 'b', 8, 0)]);
  before.named('a').destroy();
  before.room.tiles('Walls').set(0, 2, 2);
  before.step();
  const after = await make([entity('Imp', 'c', 16, 0), entity('Imp', 'b', 8, 0), entity('Imp', 'a', 0, 0)]);
  after.load(before.save());
  expect([
    after
      .all()
      .map(({ name }) => name)
      .sort(),
    after.room.tiles('Walls').get(0, 2),
  ]).toEqual([['b', 'c'], 2]);
});

test('custom data and enum tags are the properties of tiles', async () => {
  const customData = [
    { tileId: 0, data: 'slippery' },
    { tileId: 1, data: '{ "damage": 2 }' },
  ];
  const tileSet = { customData, enumTags: [{ enumValueId: 'Hot', tileIds: [1] }] };
  const floor = play(await one([tileLayer('Floor', [tile(0, 0, 0), tile(8, 0, 1)])], { tileSet })).room.tiles('Floor');
  expect([floor.properties(0, 0), floor.properties(1, 0)]).toEqual([
    { data: 'slippery' },
    { damage: 2, tags: ['Hot'] },
  ]);
});

test('spawn uses the lowest entity layer, or one on top, and never the background', async () => {
  const picture = { bgRelPath: 'sky.png', __bgPos: { topLeftPx: [0, 0], scale: [1, 1], cropRect: [0, 0, 32, 24] } };
  const depthOfSpawned = async (layers) => {
    const game = play(await one(layers, {}, picture), 'imp');
    return game.room.layer(game.spawn('imp').layer).depth;
  };
  expect(await depthOfSpawned([tileLayer('Roof', []), entities('E', []), tileLayer('Floor', [])])).toBe(100);
  expect(await depthOfSpawned([tileLayer('Floor', [])])).toBe(-100);
});

test("a tile set's image can be an Aseprite file", async () => {
  const file = aseprite([[aseLayer('a'), cel(0, [[1, 2, 3, 255]])]], { width: 32, height: 16 });
  const data = project([level('A', [tileLayer('Floor', [])])], { tileSet: { relPath: 'tiles.aseprite' } });
  const [{ sprites }] = await load(data, { 'maps/tiles.aseprite': file });
  expect(pixelsOf({ ...sprites[0], frames: [{ x: 0, y: 0, width: 1, height: 1 }] })).toEqual([[1, 2, 3, 255]]);
});

test('a file from before version 1.0 loads', async () => {
  const walls = intGrid('Walls', '', { intGridCsv: undefined, intGrid: [{ coordId: 5, v: 0 }] });
  const old = { iid: undefined, uid: 4, __neighbours: [{ dir: 'n', levelUid: 4 }] };
  const room = await one(
    [entities('E', [{ __identifier: 'Imp', px: [1, 2] }]), walls],
    { layerDef: { intGridValues: [{ identifier: 'rock' }] } },
    old,
  );
  const game = play(room, 'Imp');
  expect([
    game.room.tiles('Walls').properties(1, 1).name,
    game.count(),
    room.properties.ldtk.neighbours[0].room,
  ]).toEqual(['rock', 1, 'Cave']);
});

const bad = (layer, options = {}) => project([level('Cave', [layer])], options);
const FLOOR = tileLayer('Floor', [tile(0, 0, 0)]);
test.each([
  [bad(intGrid('Walls', '12')), ', level "Cave", layer "Walls": it has 2 values for 4×3 cells.'],
  [bad(intGrid('Walls', '00000x000000')), 'the value at column 1, row 1 must be from 0 to 4096, not null'],
  [
    bad(tileLayer('Floor', [tile(8, 0, 9)])),
    'layer "Floor": the tile at (8, 0) is from (8, 16), where "Ground" has none.',
  ],
  [bad({ ...FLOOR, __gridSize: 0 }), ', level "Cave", layerInstance "Floor": "__gridSize" must be at least 1, not 0.'],
  [bad({ ...FLOOR, __tilesetDefUid: 7 }), 'the project has no tile set 7'],
  [bad(FLOOR, { tileSet: { relPath: null, embedAtlas: 'LdtkIcons' } }), 'its tile set "Ground" is built into LDtk'],
  [
    bad(FLOOR, { tileSet: { customData: [{ tileId: 0, data: '{ "shapes": [ }' }] } }),
    'custom data of tile 0: it is not valid JSON',
  ],
  [
    bad(entities('E', [entity('Imp', 'a', 1, 2, ['glow', 'Color', 'red'])])),
    'entity "Imp" at (1, 2), field "glow": it must be a colour',
  ],
  [
    project([level('Cave', null, { externalRelPath: 'lost.ldtkl' })]),
    'maps/lost.ldtkl, named in maps/world.ldtk: it could not be read',
  ],
  [level('Cave', []), "it is one level's file"],
  [project([]), 'it has no levels'],
  [bad({ ...FLOOR, __cWid: 1e5, __cHei: 1e5 }), 'the project passes the limit of 33554432'],
  [bad(FLOOR, { tileSet: { pxWid: 1e6, pxHei: 1e6 } }), 'the limit of 262144 tiles'],
  [bad(tileLayer('Floor', Array(1025).fill(tile(0, 0, 0)))), 'the limit of 1024 on each other'],
  [bad(intGrid('Walls', '000000000000', { __gridSize: 8000 })), 'the limit of 16777216 pixels'],
])('a bad project is refused with its place and cause (%#)', async (data, message) => {
  await expect(load(data)).rejects.toThrow(message);
});

test('damage never gives anything but rooms or a clear error', async () => {
  const imp = entity(
    'Imp',
    'a',
    1,
    2,
    ['to', 'EntityRef', { entityIid: 'a' }],
    ['at', 'Array<Point>', [{ cx: 1, cy: 1 }]],
  );
  const layers = [
    entities('E', [imp]),
    intGrid('Walls', '000012340001'),
    tileLayer('Floor', [tile(0, 0, 1), tile(3, 0, 2, { a: 0.5 })]),
  ];
  const picture = { bgRelPath: 'sky.png', __bgPos: { topLeftPx: [0, 0], scale: [1, 1], cropRect: [0, 0, 32, 24] } };
  const data = project([level('A', layers, picture)], {
    ...VALUES,
    layerDef: { ...VALUES.layerDef, parallaxFactorX: 0 },
  });
  await fuzz('maps/world.ldtk', data, loadLdtk, ([room]) => {
    play(room, ...new Set(room.instances.map(({ object }) => object))).step();
  });
});
