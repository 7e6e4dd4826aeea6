import fc from 'fast-check';
import { TickstageError } from 'tickstage';
import { loadTiledMap } from 'tickstage/formats';
import { expect, test } from 'vitest';
import { SEEDED } from '../support/games.js';
import { csvLayer, play, properties, reader, tmj, tmx } from './support.js';

const SET = `<tileset name="set" tilewidth="8" tileheight="8" margin="0" spacing="0" fillmode="preserve-aspect-fit">
  <tileoffset x="1" y="2"/><image source="set.png" width="32" height="16"/>
  <tile id="0" type="bat"><objectgroup><object x="1" y="1" width="4" height="4" rotation="10"/></objectgroup>
  <animation><frame tileid="1" duration="50"/></animation></tile></tileset>`;
const BODY = `<tileset firstgid="1" source="set"/><group offsetx="2" opacity="0.5">${csvLayer('floor', '1,2,3,4', 'x="0" mode="add" parallaxx="1"')}
  <imagelayer name="sky" x="1"><image source="sky.png" width="4" height="4"/></imagelayer></group>
  <objectgroup name="things" draworder="topdown" offsety="1">
  <object id="1" template="template" x="3" y="4" rotation="30">${properties(['friend', 2, 'object'])}</object>
  <object id="2" gid="3" x="3" y="4" width="9" height="9" opacity="1"/>
  <object id="3" name="road" x="1" y="1"><polygon points="0,0 4,4 0,8"/></object></objectgroup>`;
const stats = { name: 'stats', type: 'class', propertytype: 'bat', value: { hp: 2 } };
const FILES = {
  hexagonal: tmx(BODY, { orientation: 'hexagonal', hexsidelength: 4, staggeraxis: 'x' }),
  isometric: tmx(BODY, { orientation: 'isometric' }),
  json: JSON.stringify(
    tmj(
      [
        {
          type: 'tilelayer',
          name: 'floor',
          data: [1, 2, 3, 4],
          properties: { dark: 1 },
          propertytypes: { dark: 'int' },
        },
        { type: 'objectgroup', objects: [{ id: 1, gid: 1, x: 1, y: 1, type: 'bat', properties: [stats] }] },
      ],
      { orientation: 'staggered' },
    ),
  ),
  set: SET,
  template: '<template><tileset firstgid="1" source="set"/><object gid="1" width="8" height="16"/></template>',
  project: JSON.stringify({
    propertyTypes: [{ name: 'bat', type: 'class', members: [{ name: 'hp', type: 'int', value: 1 }] }],
  }),
};
const VALUES = [
  '0',
  '-1',
  '1',
  '7',
  '0.5',
  '1e9',
  '1e308',
  '-1e308',
  '4294967295',
  '',
  'null',
  '[]',
  '{}',
  'constructor',
  'class',
];

test('a damaged map gives a room that plays, or an error that names a file', async () => {
  const edit = fc.record({
    file: fc.constantFrom(...Object.keys(FILES)),
    token: fc.nat(10_000),
    value: fc.constantFrom(...VALUES),
  });
  const seen = { played: 0, refused: 0 };
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 3 }), fc.nat(2), async (edits, pick) => {
      const files = Object.assign(Object.create(null), FILES);
      for (const { file, token, value } of edits) {
        const parts = files[file].split(/((?<=[":,[])-?[\w.]+(?=[",}\]])(?!":))/);
        parts[1 + 2 * (token % (parts.length >> 1))] = value;
        files[file] = parts.join('');
      }
      const maps = Object.keys(FILES).slice(0, 3);
      const map = maps.includes(edits[0].file) ? edits[0].file : maps[pick];
      const room = await loadTiledMap(map, { project: 'project', read: reader(files) }).catch((error) => {
        expect(error).toBeInstanceOf(TickstageError);
        expect(error.message).toMatch(new RegExp(`^(${Object.keys(FILES).join('|')})[,:]|named in`));
        seen.refused++;
      });
      if (!room) return;
      const game = play(room, ...new Set(room.instances?.map(({ object }) => object)));
      game.step();
      game.load(game.save());
      seen.played++;
    }),
    { ...SEEDED, numRuns: Number(process.env.SEEDS ?? 200) },
  );
  expect(Math.min(seen.played, seen.refused)).toBeGreaterThan(20);
});
