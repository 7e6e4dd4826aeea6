import { expect, test } from 'vitest';
import { aseprite, cel, layer } from '../formats/aseprite-writer.js';
import { entities, entity, level, project, tile, tileLayer } from '../formats/ldtk-support.js';
import { filled, PATIENCE, useProjects } from './project.js';

const { make, open } = useProjects();

const imp = (rgba) => aseprite([[layer('skin'), cel(0, Array(16).fill(rgba), { width: 4 })]], { width: 4, height: 4 });
const cave = (tiles, ...more) =>
  JSON.stringify(level('Cave', [entities('Things', [entity('Imp', 'a', 0, 0), ...more]), tileLayer('Floor', tiles)]));

test('a saved Aseprite file, LDtk level or font goes into the running game', async () => {
  const { read, edit, seen, colourAt } = await open(
    make({
      'src/main.ts': `import { createGame, defineObject } from 'tickstage';
        import { mount } from 'tickstage/browser';
        import imp from './imp.aseprite';
        import font from './small.fnt';
        import rooms from './world.ldtk';
        const Imp = defineObject({ name: 'Imp', sprite: 'imp', on: { drawGui: (me, gfx) => gfx.text('AA', 0, 20, { font }) } });
        const game = createGame({ objects: [Imp], sprites: [...imp, font.sprite], rooms, width: 32, height: 24 });
        Object.assign(window, { game, view: await mount(game, { run: false }) });`,
      'src/imp.aseprite': imp([255, 0, 0, 255]),
      'src/world.ldtk': JSON.stringify(project([level('Cave', null, { externalRelPath: 'world/Cave.ldtkl' })])),
      'src/world/Cave.ldtkl': cave([]),
      'src/small.fnt':
        'common lineHeight=4\npage id=0 file="tiles.png"\nchar id=65 x=0 y=0 width=4 height=4 xadvance=4',
      'src/tiles.png': filled(0x0000ff, 32, 16),
    }),
  );
  await read('game.named("a").teleport(8, 0); game.step()');
  expect([await colourAt(10, 2), await colourAt(20, 12), await colourAt(14, 22)]).toEqual([0xff0000, 0, 0]);

  await edit('src/imp.aseprite', imp([0, 255, 0, 255]));
  expect(await colourAt(10, 2)).toBe(0x00ff00);
  await edit('src/world/Cave.ldtkl', cave([tile(16, 8, 0)], entity('Imp', 'b', 24, 0)));
  expect([await colourAt(20, 12), await colourAt(26, 2)]).toEqual([0x0000ff, 0x00ff00]);
  await edit('src/small.fnt', 'xadvance=4', 'xadvance=12');
  expect(await colourAt(14, 22)).toBe(0x0000ff);
  expect([await read('game.named("a").x'), seen.loads]).toEqual([8, 1]);
});

test('loading by room, edits reach this room and one that has been freed, and load no other', async () => {
  const { page, read, edit, write, colourAt } = await open(
    make({
      'src/main.ts': `import { createGame } from 'tickstage';
        import { mount } from 'tickstage/browser';
        const sprites = ['a', 'b', 'c', 'd'].map((name) => ({ name, image: '/' + name + '.png', width: 8, height: 8 }));
        const room = (name, sprite = name) => ({ name, layers: [{ name: 'back', background: { sprite } }] });
        const game = createGame({ objects: [], sprites, rooms: [room('a'), room('b'), room('d')], width: 8, height: 8 });
        Object.assign(window, { game, view: await mount(game, { run: false, load: 'byRoom' }) });`,
      'public/a.png': filled(0xff0000),
      'public/b.png': filled(0x00ff00),
      'public/c.png': filled(0x0000ff),
    }),
  );
  const go = (room) => page.evaluate(`game.gotoRoom('${room}'); game.step(); view.ready()`);
  await go('b');
  await edit('src/main.ts', "room('b')", "room('b', 'c')");
  expect(await colourAt(1, 1)).toBe(0x0000ff);
  await write('public/a.png', filled(0xffff00));
  await write('public/c.png', filled(0xffffff));
  await expect.poll(() => colourAt(1, 1), PATIENCE).toBe(0xffffff);
  await go('a');
  expect([await colourAt(1, 1), await read('game.stepCount')]).toEqual([0xffff00, 2]);
});
