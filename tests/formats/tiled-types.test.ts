import { createGame, defineObject } from 'tickstage';
import { loadTiledMap } from 'tickstage/formats';
import { expect, test } from 'vitest';
import { csvLayer, loadMap, loadObjects, play, properties, reader, TILES, tmj, tmx } from './support.js';

const member = (name, type, value, propertyType?) => ({ name, type, value, propertyType });
const PROJECT = {
  propertyTypes: [
    { name: 'Mood', type: 'enum', values: ['calm', 'cross'] },
    { name: 'Aura', type: 'class', members: [member('colour', 'color', '#ff102030'), member('size', 'int', 1)] },
    {
      name: 'Stats',
      type: 'class',
      members: [member('hp', 'int', 3), member('boss', 'object', 0), member('aura', 'class', { size: 2 }, 'Aura')],
    },
    {
      name: 'slime',
      type: 'class',
      useAs: ['object', 'tile'],
      members: [member('mood', 'string', 'calm', 'Mood'), member('stats', 'class', { hp: 5 }, 'Stats')],
    },
    { name: 'Level', type: 'class', useAs: ['map'], members: [member('dark', 'bool', true)] },
    { name: 'Trees', type: 'class', useAs: ['layer'], members: [member('sort', 'string', 'y')] },
    { name: 'ice', type: 'class', useAs: ['tile'], members: [member('grip', 'float', 0.1)] },
  ],
};
const withProject = (map, project: unknown = PROJECT, files = {}): Promise<any> =>
  loadTiledMap('cave', {
    project: 'game.tiled-project',
    read: reader({ cave: map, 'game.tiled-project': project, ...files }),
  });
const classed = (name, type, inner) =>
  `<property name="${name}" type="class" propertytype="${type}"><properties>${inner}</properties></property>`;
const int = (name, value, type = 'int') => `<property name="${name}" type="${type}" value="${value}"/>`;
const things = (objects) => `<objectgroup name="things">${objects}</objectgroup>`;

test("a project's classes give the defaults and types of members, in TMX and TMJ alike", async () => {
  const stats = classed(
    'stats',
    'Stats',
    int('boss', 2, 'object') + classed('aura', 'Aura', int('colour', '#ff0000ff', 'color')),
  );
  const xml = tmx(
    things(`<object id="1" type="slime"><properties>${stats}</properties></object><object id="2" type="slime"/>`),
  );
  const value = { boss: 2, aura: { colour: '#ff0000ff' } };
  const objects = [
    { id: 1, type: 'slime', properties: [{ name: 'stats', type: 'class', propertytype: 'Stats', value }] },
    { id: 2, type: 'slime' },
  ];
  for (const map of [xml, tmj([{ type: 'objectgroup', objects }])]) {
    const game = play(await withProject(map), 'slime');
    expect(game.all().map(({ vars }) => vars)).toEqual([
      { mood: 'calm', stats: { hp: 5, boss: '#2', aura: { colour: 0x0000ff, size: 2 } } },
      { mood: 'calm', stats: { hp: 5, boss: null, aura: { colour: 0x102030, size: 2 } } },
    ]);
    expect(game.named('#2')).toBe(game.all()[1]);
  }
});

test('maps, layers and tiles take the defaults of a class that is meant for them', async () => {
  const tiles = TILES.replace('</tileset>', '<tile id="0" type="ice"/><tile id="1" type="Level"/></tileset>');
  const loaded = await withProject(tmx(tiles + csvLayer('floor', '1,2,0,0', 'class="Trees"'), { class: 'Level' }));
  const { room } = play(loaded);
  expect(room.properties.dark).toBe(true);
  expect(loaded.layers[0].sort).toBe('y');
  expect([0, 1].map((column) => room.tiles('floor').properties(column, 0))).toEqual([{ grip: 0.1 }, {}]);
});

test.each([
  '<objecttypes><objecttype name="slime"><property name="hp" type="int" default="4"/><property name="shy" type="bool"/></objecttype></objecttypes>',
  [{ name: 'slime', properties: [member('hp', 'int', 4), member('shy', 'bool', false)] }],
])("an older project's file of object types gives defaults too", async (types) => {
  const room = await withProject(tmx(things('<object id="1" type="slime"/>')), { objectTypesFile: 'types' }, { types });
  expect(room.instances[0].vars).toEqual({ hp: 4, shy: false });
});

const holding = (name, ...inner) => ({
  name,
  type: 'class',
  members: inner.map((type, i) => member(`m${i}`, 'class', {}, type)),
});
test.each([
  ['is no JSON', '{', /^game.tiled-project.*not valid JSON/],
  [
    'has a bad default',
    { propertyTypes: [{ name: 'slime', type: 'class', members: [member('hp', 'int', 'x')] }] },
    /^game.tiled-project, class "slime": .*must be a number/,
  ],
  [
    'has a class within itself',
    { propertyTypes: [holding('slime', 'slime')] },
    'object 1, property "m0": class "slime" holds itself',
  ],
  [
    'has classes that multiply',
    {
      propertyTypes: [
        holding('slime', ...Array(1100).fill('wide')),
        { name: 'wide', type: 'class', members: Array.from({ length: 1000 }, (_, i) => member(`n${i}`, 'int', 0)) },
      ],
    },
    'pass the limit of 1048576 members',
  ],
])('a project that %s is refused', async (_, project, message) => {
  await expect(withProject(tmx(things('<object id="1" type="slime"/>')), project)).rejects.toThrow(message);
});

test("without a project, a class merges with the template's and then with the object's vars, and lists replace", async () => {
  const list =
    '<property name="drops" type="list"><item type="int" value="7"/><item type="object" value="1"/></property>';
  const own = classed('stats', 'Stats', int('speed', 5) + list + classed('aura', 'Aura', int('size', 9)));
  const template = `<template><object type="slime"><properties>${classed('stats', 'Stats', int('armour', 2))}</properties></object></template>`;
  const room = await loadObjects(`<object id="1" template="slime.tx"><properties>${own}</properties></object>`, {
    'slime.tx': template,
  });
  const stats = { hp: 3, speed: 1, armour: 0, drops: [1, 2, 3], aura: { size: 1, colour: 4 } };
  const game = play(room, { name: 'slime', vars: { stats } });
  expect(game.first('slime').vars.stats).toEqual({
    hp: 3,
    speed: 5,
    armour: 2,
    drops: [7, '#1'],
    aura: { size: 9, colour: 4 },
  });
  expect(stats.aura.size).toBe(1);
});

test('the vars of a placing that is written by hand still replace', () => {
  const Slime = defineObject({ name: 'slime', vars: { stats: { hp: 3 } as object } });
  const game = createGame({
    objects: [Slime],
    rooms: [{ name: 'a', instances: [{ object: Slime, vars: { stats: { mp: 1 } } }] }],
  });
  game.start();
  expect(game.first(Slime)?.vars.stats).toEqual({ mp: 1 });
});

test('a reference finds its own object among namesakes, also after a load, and nothing once that is gone', async () => {
  const pointers = properties(['first', 1, 'object'], ['second', 2, 'object'], ['mark', 3, 'object']);
  const room =
    await loadObjects(`<object id="1" name="door" type="door" x="10"/><object id="2" name="door" type="door" x="20"/>
    <object id="3" name="door"/><object id="4" type="lever">${pointers}</object>`);
  const game = play(room, 'door', 'lever');
  const found = () => ['first', 'second', 'mark'].map((key) => game.named(game.first('lever').vars[key])?.x);
  game.load(game.save());
  expect(found()).toEqual([10, 20, undefined]);
  game.named('door').destroy();
  expect(found()).toEqual([undefined, 20, undefined]);
  expect(game.named('door').x).toBe(20);
});

test('JSON from before Tiled 1.2 keeps its properties, tiles and paths', async () => {
  const old = { properties: { glow: '#ff0000ff', note: 'hi' }, propertytypes: { glow: 'color', note: 'string' } };
  const line = {
    polyline: [
      { x: 0, y: 0 },
      { x: 1, y: 1 },
    ],
  };
  const map = tmj(
    [
      { type: 'tilelayer', name: 'floor', data: [1, 2, 0, 0], ...old },
      { type: 'objectgroup', objects: [{ gid: 2, ...old }, line, line] },
    ],
    old,
  );
  Object.assign(map.tilesets[0], {
    tiles: { 1: { type: 'bat', objectgroup: { properties: { hangs: true }, objects: [] } } },
    tileproperties: { 0: { grip: '0.5' }, 1: { wings: 2 } },
    tilepropertytypes: { 0: { grip: 'float' } },
  });
  const loaded = await loadMap(map);
  const game = play(loaded, 'bat');
  const now = { glow: 0xff, note: 'hi' };
  expect(game.room.properties).toMatchObject({ ...now, tiled: { layers: { floor: now } } });
  expect(game.room.tiles('floor').properties(0, 0)).toEqual({ grip: 0.5 });
  expect(game.first('bat').vars).toEqual({ ...now, wings: 2, hangs: true });
  expect(loaded.paths.map(({ name }) => name)).toEqual(['cave/#2', 'cave/#3']);
});

test('the x and y of old layers place them', async () => {
  const picture = '<imagelayer name="sky" x="5" y="9"><image source="sky.png" width="4" height="4"/></imagelayer>';
  const loaded = await loadMap(tmx(TILES + picture + csvLayer('floor', '3', 'x="1" y="1" width="1" height="1"')));
  expect(loaded.layers[0].offset).toEqual([5, 9]);
  expect(play(loaded).room.tiles('floor').get(1, 1)).toBe(3);
});
