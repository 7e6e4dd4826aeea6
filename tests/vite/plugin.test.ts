import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import { loadTiledMap } from 'tickstage/formats';
import plugin, { tickstage } from 'tickstage/vite';
import { build, createServer } from 'vite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { packageEntries } from '../../scripts/entries.js';
import { aseprite, cel, layer } from '../formats/aseprite-writer.js';
import { project as ldtk, level, tile, tileLayer } from '../formats/ldtk-support.js';
import { csvLayer, FLIP_X, png, properties, sheet, tmx } from '../formats/support.js';

const tileset = (size) =>
  `<tileset name="ground" tilewidth="${size}" tileheight="8"><image source="..\\sol é\\ground 1.png"/></tileset>`;
const EXTERNAL = '<tileset firstgid="1" source="../art/ground.tsx"/>';
const GAME = {
  'main.js': `import cave from './maps/cave.tmx'; import hero from './art/hero.json?aseprite';
    import plain from './art/hero.json'; export { cave, hero, plain };`,
  'maps/cave.tmx': tmx(
    properties(['image', 'not an asset'], ['__proto__', 'a name like any other']) +
      EXTERNAL +
      csvLayer('floor', `1,1,0,${FLIP_X + 2}`) +
      csvLayer('roof'),
  ),
  'art/ground.tsx': tileset(8),
  'sol é/ground 1.png': png(32, 16),
  'art/hero.json': JSON.stringify(sheet([100, 200], { frameTags: [{ name: 'run', from: 0, to: 1 }] })),
  'art/hero.png': png(16, 8),
};

function project(files) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'a game ')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const [name, content] of Object.entries<any>(files)) {
    if (content === undefined) continue;
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  return {
    root,
    configFile: false as const,
    logLevel: 'silent' as const,
    plugins: [tickstage()],
    resolve: { alias: packageEntries },
  };
}

async function built(files) {
  const config = project(files);
  const rollupOptions = {
    input: join(config.root, 'main.js'),
    preserveEntrySignatures: 'strict' as const,
    output: { entryFileNames: 'assets/main.mjs' },
  };
  await build({ ...config, base: './', build: { assetsInlineLimit: 0, rollupOptions } });
  const file = join(config.root, 'dist/assets/main.mjs');
  return { root: config.root, code: readFileSync(file, 'utf8'), game: await import(pathToFileURL(file).href) };
}

async function served(files) {
  const config = project(files);
  const server = await createServer({ ...config, server: { host: '127.0.0.1', port: 0 } });
  onTestFinished(() => server.close());
  await server.listen();
  const get = (path) => fetch(new URL(path, server.resolvedUrls!.local[0]));
  const imports = async (path) => [...(await (await get(path)).text()).matchAll(/from "(.+?)"/g)].map(([, url]) => url);
  return { root: config.root, server, get, imports };
}

test('the plugin is also the default export', () => {
  expect(plugin).toBe(tickstage);
});

test('a build holds what the loader gives, with images as assets beside it, and no parser', async () => {
  const { root, code, game } = await built(GAME);
  const loaded = await loadTiledMap(join(root, 'maps/cave.tmx'), { read: (file) => readFileSync(file) });
  const [{ image }] = game.cave.sprites;
  expect(game.cave).toEqual({ ...loaded, sprites: [{ ...loaded.sprites![0], image }] });
  expect(Object.keys(game.cave.properties)).toContain('__proto__');
  expect(game.cave.layers[0].tiles.sets).toBe(game.cave.layers[1].tiles.sets);
  expect(image).toContain('/dist/assets/');
  expect(readFileSync(new URL(image))).toEqual(GAME['sol é/ground 1.png']);
  expect(game.hero).toMatchObject([{ name: 'hero/run', frames: [{ duration: 100 }, { duration: 200 }] }]);
  expect(readFileSync(new URL(game.hero[0].image))).toEqual(GAME['art/hero.png']);
  expect(game.plain.meta.image).toBe('hero.png');
  expect(readdirSync(join(root, 'dist/assets'))).toHaveLength(3);
  expect(code.length).toBeLessThan(3000);
  expect(code).not.toMatch(/orthogonal|tilewidth|zlib/);
  expect(code).not.toContain(root);
});

test('a build holds Aseprite files, atlases, fonts and LDtk projects, with every image as an asset', async () => {
  const frames = (filename) => [{ filename, frame: { x: 0, y: 0, w: 1, h: 1 } }];
  const { root, code, game } = await built({
    'main.js': `export { default as imp } from './imp.aseprite'; export { default as rooms } from './world.ldtk';
      export { default as pack } from './pack.json?texturepacker'; export { default as font } from './small.fnt';`,
    'imp.aseprite': aseprite([[layer('a'), cel(0, [[1, 2, 3, 255]])]]),
    'world.ldtk': JSON.stringify(
      ldtk([level('A', [tileLayer('Floor', [tile(0, 0, 1)])]), level('B', [tileLayer('Floor', [])])]),
    ),
    'pack.json': JSON.stringify({ textures: [1, 2].map((n) => ({ image: `${n}.png`, frames: frames(`run${n}`) })) }),
    'small.fnt': 'common lineHeight=5\npage id=0 file="1.png"\nchar id=65 x=0 y=0 width=1 height=1 xadvance=3',
    'tiles.png': png(32, 16),
    '1.png': png(1, 1),
    '2.png': png(2, 1),
  });
  const image = (url) => PNG.sync.read(readFileSync(new URL(url)));
  expect([...image(game.imp[0].image).data]).toEqual([1, 2, 3, 255]);
  expect(game.rooms.map(({ name, sprites }) => [name, image(sprites[0].image).width])).toEqual([
    ['A', 32],
    ['B', 32],
  ]);
  expect(game.rooms[0].sprites[0]).toBe(game.rooms[1].sprites[0]);
  expect(image(game.pack[2].frames[1].image).width).toBe(2);
  expect([image(game.font.sprite.image).width, game.font.measure('AA').width]).toEqual([1, 6]);
  expect(code).not.toMatch(/base64|layerInstances|xadvance/);
  expect(code).not.toContain(root);
});

test('a million cells stay small in a build', async () => {
  const cells = Uint32Array.from({ length: 1e6 }, (_, i) => (i % 1000 < 2 ? 2 : 1));
  const map = tmx(EXTERNAL + csvLayer('floor', cells.join()), { width: 1000, height: 1000 });
  const { code, game } = await built({ ...GAME, 'maps/cave.tmx': map });
  expect(Buffer.from(game.cave.layers[0].tiles.cells.buffer).equals(Buffer.from(cells.buffer))).toBe(true);
  expect(code.length).toBeLessThan(15_000);
});

test('a bad map or a lost image fails the build by name', async () => {
  await expect(built({ ...GAME, 'maps/cave.tmx': tmx(EXTERNAL + csvLayer('floor', '1,2,3')) })).rejects.toThrow(
    'cave.tmx, layer "floor": bad csv data: it has 3 cells',
  );
  await expect(built({ ...GAME, 'art/hero.png': undefined })).rejects.toThrow(/hero\.json: its image .*hero\.png/);
});

test('the dev server serves the images of a map and a sheet', async () => {
  const { get, imports } = await served(GAME);
  const [map, sprites] = await imports('/main.js');
  for (const [module, file] of [
    [map, 'sol é/ground 1.png'],
    [sprites, 'art/hero.png'],
  ]) {
    const [asset] = await imports(module);
    const url = /export default "(.+?)"/.exec(await (await get(asset)).text())![1];
    expect(Buffer.from(await (await get(url)).arrayBuffer())).toEqual(GAME[file]);
  }
});

test.each([
  ['art/ground.tsx', tileset(4), '"width":4'],
  ['maps/cave.tmx', tmx(EXTERNAL + csvLayer('cellar')), 'cellar'],
])('the dev server follows a change to %s', async (file, content, sign) => {
  const { root, server, get, imports } = await served(GAME);
  const [map] = await imports('/main.js');
  const code = async () => (await get(map)).text();
  expect(await code()).not.toContain(sign);
  await vi.waitFor(() => expect(server.watcher.getWatched()[dirname(join(root, file))]?.length).toBeTruthy(), 20_000);
  writeFileSync(join(root, file), content);
  await vi.waitFor(async () => expect(await code()).toContain(sign), 20_000);
});

test('an imported map takes the defaults of the nearest project, and the images of all its frames', async () => {
  const projectWith = (value) =>
    JSON.stringify({
      propertyTypes: [{ name: 'fire', type: 'class', members: [{ name: 'heat', type: 'int', value }] }],
    });
  const files = {
    'main.js': `export { default } from './art/maps/cave.tmx';`,
    'far.tiled-project': projectWith(1),
    'art/near.tiled-project': projectWith(2),
    'art/maps/a.png': png(8, 8),
    'art/maps/b.png': png(8, 8),
    'art/maps/cave.tmx': tmx(`<tileset firstgid="1" name="set" tilewidth="8" tileheight="8">
      <tile id="0"><image source="a.png"/><animation><frame tileid="1" duration="9"/></animation></tile>
      <tile id="1"><image source="b.png"/></tile></tileset><objectgroup><object id="1" gid="1" type="fire"/></objectgroup>`),
  };
  const { instances, sprites } = (await built(files)).game.default;
  expect(instances[0].vars).toEqual({ heat: 2 });
  expect(sprites.at(-1).frames[0].image).toContain('/dist/assets/');
  await expect(built({ ...files, 'art/other.tiled-project': '{}' })).rejects.toThrow('could each be its project');
});
