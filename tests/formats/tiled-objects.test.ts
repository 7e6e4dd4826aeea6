import { expect, test } from 'vitest';
import { FLIP_X, FLIP_Y, loadMap, loadObjects, play, properties, TILES, tmj, tmx } from './support.js';

const withTile = (tile) => TILES.replace('</tileset>', `${tile}</tileset>`);

test.each(['class', 'type'])('"%s" picks the object; name, size and properties reach the instance', async (field) => {
  const room = await loadObjects(
    `<object ${field}="door" name="exit" x="3" y="4.5" width="16" height="8" rotation="30">
      ${properties(['to', 'lake'])}</object>`,
  );
  const door = play(room, { name: 'door', vars: { to: '', locked: true } }).named('exit');
  expect([door.x, door.y, door.angle, door.layer]).toEqual([3, 4.5, -30, 'things']);
  expect(door.vars).toEqual({ to: 'lake', locked: true, width: 16, height: 8 });
});

test('an unknown class is an error that names it and the map', async () => {
  const room = await loadObjects('<object type="slmie"/>');
  expect(() => play(room, 'slime')).toThrow(/"cave".*"slmie".*Did you mean "slime"/);
});

test('properties have their types, the same from TMX and TMJ', async () => {
  const list = [
    ['hp', 3, 'int'],
    ['pace', 1.5, 'float'],
    ['angry', false, 'bool'],
    ['code', '007', 'string'],
    ['glow', '#ff102030', 'color'],
    ['shade', '', 'color'],
    ['tune', 'music\\cave.ogg', 'file'],
    ['friend', 0, 'object'],
  ];
  const more = `<property name="says">one\ntwo</property>
    <property name="loot" type="class"><properties><property name="gold" type="int" value="5"/>
      <property name="key" type="class">${properties(['rusty', true, 'bool'])}</property></properties></property>
    <property name="steps" type="list"><item type="int" value="1"/>
      <item type="list"><item value="x"/></item></property></properties>`;
  const xml = await loadObjects(`<object type="a">${properties(...list).replace('</properties>', more)}</object>`);
  const loot = { gold: 5, key: { rusty: true } };
  const steps = [
    { type: 'int', value: 1 },
    { type: 'list', value: [{ type: 'string', value: 'x' }] },
  ];
  const all = [...list, ['says', 'one\ntwo', 'string'], ['loot', loot, 'class'], ['steps', steps, 'list']];
  const objects = [{ type: 'a', properties: all.map(([name, value, type]) => ({ name, value, type })) }];
  expect(await loadMap(tmj([{ type: 'objectgroup', name: 'things', objects }]))).toEqual(xml);
  expect(xml.instances[0].vars).toEqual({
    ...{ hp: 3, pace: 1.5, angry: false, code: '007', glow: 0x102030, shade: null, tune: 'music/cave.ogg' },
    ...{ friend: null, says: 'one\ntwo', loot, steps: [1, ['x']] },
  });
});

test('lines become paths, and pointers at objects become names', async () => {
  const pointers = properties(['route', 2, 'object'], ['gate', 3, 'object'], ['gone', 99, 'object']);
  const room = await loadObjects(`<object id="1" type="guard" x="10" y="20">${pointers}</object>
    <object id="2" name="beat" x="10" y="20"><polyline points="0,0 30,0"/></object>
    <object id="3" type="gate" x="5" y="5" rotation="90"><polygon points="0,0 4,0 4,2"/></object>`);
  expect(room.paths.map(({ name, closed, points }) => [name, closed, points.join(' ')])).toEqual([
    ['cave/beat', false, '10,20 40,20'],
    ['cave/#3', true, '5,5 5,9 3,9'],
  ]);
  const game = play(room, 'guard', 'gate');
  const guard = game.first('guard');
  expect(guard.vars).toEqual({ route: 'cave/beat', gate: '#3', gone: null });
  expect(game.named(guard.vars.gate).vars).toEqual({ path: 'cave/#3' });
  guard.startPath(guard.vars.route, 2);
  game.step(5);
  expect([guard.x, guard.y]).toEqual([20, 20]);
});

test('objects without a class make no instance, and are listed', async () => {
  const game = play(
    await loadObjects(`<object name="pond" x="1" y="2" width="3" height="4"><ellipse/></object>
      <object><text>Hello</text></object><object><point/></object><object gid="2"/><object/>`),
  );
  const { objects } = game.room.properties.tiled;
  expect(game.count()).toBe(0);
  expect(objects.map(({ shape }) => shape)).toEqual(['ellipse', 'text', 'point', 'tile', 'rectangle']);
  expect(objects[0]).toMatchObject({ name: 'pond', layer: 'things', x: 1, y: 2, vars: { width: 3, height: 4 } });
  expect(objects[1].vars).toEqual({ text: 'Hello' });
});

test('instances take the offset and look of their layer and groups', async () => {
  const body = `<group offsetx="10" offsety="20" opacity="0.5" tintcolor="#ff0000" visible="0">
    <objectgroup name="things" offsetx="1" offsety="2"><object type="a" x="100" y="200"/></objectgroup></group>`;
  const { x, y, alpha, tint, visible } = play(await loadMap(tmx(body)), 'a').first('a');
  expect({ x, y, alpha, tint, visible }).toEqual({ x: 111, y: 222, alpha: 0.5, tint: 0xff0000, visible: false });
});

test.each([
  ['unspecified', 0, 0, [100, 76, 116, 100]],
  ['unspecified', FLIP_X + FLIP_Y, 0, [100, 76, 116, 100]],
  ['unspecified', FLIP_X, 90, [100, 100, 124, 116]],
  ['topleft', FLIP_Y, 0, [100, 100, 116, 124]],
  ['center', 0, 0, [92, 88, 108, 112]],
  ['bottom', FLIP_X, 0, [92, 76, 108, 100]],
  ['right', 0, 0, [84, 88, 100, 112]],
])('a tile object aligned %s with flags %d, turned %d°, lies as in Tiled', async (alignment, flags, turn, box) => {
  const object = `<object type="a" gid="${flags + 2}" x="100" y="100" width="16" height="24" rotation="${turn}"/>`;
  const room = await loadObjects(object, {}, TILES.replace('name=', `objectalignment="${alignment}" name=`));
  const { bbox, xScale, yScale } = play(room, 'a').first('a');
  expect([bbox.left, bbox.top, bbox.right, bbox.bottom]).toEqual(box);
  expect([xScale, yScale]).toEqual([flags & FLIP_X ? -2 : 2, flags & FLIP_Y ? -3 : 3]);
});

test('a tile object takes the class, properties and animation of its tile', async () => {
  const tile = `<tile id="1" type="coin">${properties(['worth', 1, 'int'], ['metal', 'gold'])}
    <animation><frame tileid="1" duration="50"/><frame tileid="4" duration="150"/></animation></tile>`;
  const room = await loadObjects(`<object gid="2">${properties(['worth', 5, 'int'])}</object>`, {}, withTile(tile));
  const coin = play(room, 'coin').first('coin');
  expect(coin.vars).toEqual({ worth: 5, metal: 'gold' });
  expect(room.sprites.find(({ name }) => name === coin.sprite).frames).toMatchObject([
    { x: 8, y: 0, duration: 50 },
    { x: 0, y: 8, duration: 150 },
  ]);
});

test.each([
  `<template><tileset firstgid="1" source="bats.tsx"/><object type="bat" name="flap" gid="2" width="8" height="8">
    ${properties(['hp', 1, 'int'], ['wings', 2, 'int'])}</object></template>`,
  {
    type: 'template',
    tileset: { firstgid: 1, source: 'bats.tsx' },
    object: {
      ...{ type: 'bat', name: 'flap', gid: 2, width: 8, height: 8 },
      properties: Object.entries({ hp: 1, wings: 2 }).map(([name, value]) => ({ name, type: 'int', value })),
    },
  },
])('a template, with a tile set of its own, gives what an object leaves out (%#)', async (template) => {
  const room = await loadObjects(
    `<object template="foes/bat.tx" x="1" y="2"/>
    <object template="foes/bat.tx" name="big" width="16" gid="3">${properties(['hp', 9, 'int'])}</object>`,
    { 'foes/bat.tx': template, 'foes/bats.tsx': TILES.replaceAll('ground', 'bats') },
  );
  expect(room.instances).toMatchObject([
    { object: 'bat', name: 'flap', x: 1, y: 2, sprite: 'cave:bats/1/object', xScale: 1, vars: { hp: 1, wings: 2 } },
    { object: 'bat', name: 'big', sprite: 'cave:ground/2/object', xScale: 2, vars: { hp: 9, wings: 2 } },
  ]);
  expect(room.sprites.map(({ image }) => image)).toContain('foes/bats.png');
  expect(play(room, 'bat').count()).toBe(2);
});
