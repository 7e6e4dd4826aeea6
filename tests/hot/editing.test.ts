import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tickstage } from 'tickstage/vite';
import { build } from 'vite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { packageEntries } from '../../scripts/entries.js';
import { csvLayer, sheet, tmx } from '../formats/support.js';
import { filled, PATIENCE, REPO, useProjects } from './project.js';

const { make, open } = useProjects();
const [RED, GREEN, BLUE] = [0xff0000, 0x00ff00, 0x0000ff];
const TILES = `<tileset firstgid="1" name="ground" tilewidth="8" tileheight="8">
  <image source="ground.png" width="16" height="8"/></tileset>`;

const GAME = {
  'src/main.ts': `import { mount } from 'tickstage/browser';
    import { storyOf } from 'tickstage/ink';
    import { makeGame } from './game.js';
    import { Hero } from './hero.js';
    import { Tale } from './tale.js';
    const game = makeGame(7);
    game.spawn(Hero, { x: 20, y: 20 });
    document.body.append(document.createElement('aside'));
    const story = storyOf(game, Tale);
    Object.assign(window, { game, Hero, story, view: await mount(game, { run: false }) });`,
  'src/game.ts': `import { createGame, defineSprite } from 'tickstage';
    import badge from './badge.png';
    import cave from './cave.tmx';
    import sheet from './hero.json?aseprite';
    import { Hero, Signs } from './hero.js';
    import { Tale } from './tale.js';
    export function makeGame(seed: number) {
      const objects = [Hero, Signs, Tale];
      const sprites = [...sheet, defineSprite({ name: 'badge', image: badge, width: 8, height: 8 })];
      sprites.push(defineSprite({ name: 'flag', image: '/flag.png', width: 8, height: 8 }));
      const game = createGame({ objects, sprites, rooms: [cave], seed, width: 64, height: 48, globals: { gold: 1 } });
      game.spawn(Signs);
      game.spawn(Tale);
      return game;
    }`,
  'src/hero.ts': `import { defineObject } from 'tickstage';
    import { machine } from './machine.js';
    import { PACE } from './tuning.js';
    export const Hero = defineObject({
      name: 'hero', machine, vars: { hp: 3 },
      on: { create: (me) => me.setAlarm('bell', 500) },
      during: { walking: { step: (me) => { me.x += PACE; } } },
    });
    export const Signs = defineObject({ name: 'signs', on: { drawGui(me, gfx) {
      gfx.sprite('badge', 0, 40); gfx.sprite('flag', 16, 40); gfx.sprite('hero/run', 32, 40);
    } } });`,
  'src/machine.ts': `import { createMachine } from 'xstate';
    export const machine = createMachine({ initial: 'waking', states: {
      waking: { after: { 50: 'walking' } },
      walking: { after: { 1000: 'resting' } },
      resting: {},
      dancing: {},
    } });`,
  'src/tuning.ts': 'export const PACE: number = 1;',
  'src/tale.ts': `import { defineInkStory } from 'tickstage/ink';
    import source from './tale.ink';
    export const Tale = defineInkStory({ name: 'tale', source });`,
  'src/tale.ink': 'VAR coins = 0\nHello.\n-> inn\n== inn\nA fire.\nA cat.\n-> road\n== road\nRain.\n-> END\n',
  'src/cave.tmx': tmx(TILES + csvLayer('floor', '1,1,1,1')),
  'src/ground.png': filled(RED, 16),
  'src/badge.png': filled(RED),
  'src/hero.json': JSON.stringify(sheet([100, 100], { frameTags: [{ name: 'run', from: 0, to: 1 }] })),
  'src/hero.png': filled(RED, 16),
  'public/flag.png': filled(RED),
};
const HERO = '{ const me = game.first(Hero); [me.x, me.state, me.getAlarm("bell")] }';
const COUNTS = '[game.count(), ...["canvas", "aside"].map((tag) => document.querySelectorAll(tag).length)]';

test('edits to an object, its constants and its machine keep position, state and timers', async () => {
  const { read, edit, seen, hears } = await open(make(GAME));
  await read(
    'game.step(13); window.held = game.first(Hero); window.xs = []; game.select(() => held.x).subscribe((x) => xs.push(x)); 0',
  );
  const [x, state, bell] = await read(HERO);
  expect([state, x > 20]).toEqual(['walking', true]);

  await edit('src/hero.ts', 'me.x += PACE', 'me.x += 10 * PACE');
  expect(await read(HERO)).toEqual([x, 'walking', bell]);
  await read('game.step()');
  await edit('src/tuning.ts', '= 1', '= 2');
  await read('game.step()');
  expect(await read('xs')).toEqual([x, x + 10, x + 30]);

  await edit('src/machine.ts', "1000: 'resting'", "1000: 'dancing'");
  expect(await read('game.stepUntil(() => held.state !== "walking"); [game.stepCount, held.state]')).toEqual([
    63,
    'dancing',
  ]);

  const [stopped] = await read(HERO);
  await edit('src/machine.ts', GAME['src/machine.ts'].replace('dancing: {},', ''));
  await hears('Object "hero" no longer has the state "dancing", so the machine of "hero" restarts.');
  expect(await read(HERO)).toEqual([stopped, 'waking', bell - 50]);

  expect(await read('game.step(3); held.state')).toBe('walking');

  await edit('src/game.ts', 'gold: 1', 'gold: 5');
  expect(await read('[game.globals.gold, held.is(Hero), held.exists]')).toEqual([5, true, true]);
  expect(await read(COUNTS)).toEqual([3, 1, 1]);
  expect(seen.loads).toBe(1);
});

test('edits to images, a sheet, a map and a story show in the running game', async () => {
  const { read, edit, write, seen, hears, colourAt } = await open(make(GAME));
  await read(
    'game.step(13); game.room.tiles("floor").set(0, 0, 2); story.advance(); story.advance(); story.variables.coins = 4',
  );
  const before = await read(HERO);
  expect([await colourAt(4, 44), await colourAt(20, 44), await colourAt(36, 44)]).toEqual([RED, RED, RED]);

  await edit('src/badge.png', filled(GREEN));
  expect(await colourAt(4, 44)).toBe(GREEN);
  await write('public/flag.png', filled(BLUE));
  await expect.poll(() => colourAt(20, 44), PATIENCE).toBe(BLUE);
  await edit('src/hero.png', filled(GREEN, 16));
  expect([await colourAt(4, 44), await colourAt(20, 44), await colourAt(36, 44)]).toEqual([GREEN, BLUE, GREEN]);
  await edit('src/hero.json', '"x":0,"y":0,"w":8,"h":8', '"x":0,"y":0,"w":2,"h":8');
  expect(await colourAt(36, 44)).toBe(0);

  await edit('src/cave.tmx', '1,1,1,1', '1,0,1,2');
  expect(await read('Array.from(game.room.tiles("floor").cells)')).toEqual([2, 0, 1, 2]);

  await edit('src/tale.ink', 'Hello.', 'Good day.\nWell met.');
  expect(await read('story.line')).toBe('A cat.');
  await edit('src/tale.ink', 'A fire.', 'A hearth and {coins} coins.');
  await hears('Story "tale" was edited where it stood, so it goes on from the start of the knot "inn".');
  expect(await read('story.line')).toBe('A hearth and 4 coins.');

  expect(await read(HERO)).toEqual(before);
  expect(await read(COUNTS)).toEqual([3, 1, 1]);
  expect(seen.loads).toBe(1);
});

test('a tile set in a .tsx file takes edits, and is not taken for TypeScript', async () => {
  const { edit, seen, colourAt } = await open(
    make({
      ...GAME,
      'src/cave.tmx': tmx(`<tileset firstgid="1" source="ground.tsx"/>${csvLayer('floor', '1,1,1,1')}`),
      'src/ground.tsx': `<?xml version="1.0"?>${TILES.replace(' firstgid="1"', '')}`,
      'src/moss.png': filled(GREEN, 16),
    }),
  );
  expect(await colourAt(4, 4)).toBe(RED);
  await edit('src/ground.tsx', 'ground.png', 'moss.png');
  expect([await colourAt(4, 4), seen.loads]).toEqual([GREEN, 1]);
});

test('an open inspector keeps its pick and its pause through an edit, and shows the new chart', async () => {
  const main = `import { mountInspector } from 'tickstage/inspector'; ${GAME['src/main.ts']} mountInspector(view);`;
  const { page, read, edit, seen } = await open(make({ ...GAME, 'src/main.ts': main.replace('run: false', '') }));
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const shows = (selector) => expect.poll(() => page.locator(selector).allTextContents(), PATIENCE);
  await press('Pause');
  await read('game.first(Hero).destroy(); game.spawn(Hero); 0');
  await press(await read('"hero " + game.first(Hero).id'));
  const step = await read('game.step(10); game.stepCount');
  await shows('.arrow.taken').toEqual(['after 50 ms']);

  await edit('src/machine.ts', 'dancing: {}', 'singing: {}');
  await shows('.leaf .name').toEqual(['waking', 'walking', 'resting', 'singing']);
  await shows('.leaf.active .name, .arrow.taken').toEqual(['walking', 'after 50 ms']);
  await press('Step');
  await press('Step back');
  expect([await read('game.stepCount'), seen.loads]).toEqual([step, 1]);
  await shows('.problem').toEqual(['']);
});

test('a broken edit leaves the game running, and the next good one is taken', async () => {
  const { page, read, edit, write, seen, hears, colourAt } = await open(make(GAME));
  const pace = () => read('{ const me = game.first(Hero), { x } = me; game.step(); me.x - x }');
  await read('game.step(5)');
  const breakages = [
    ['src/hero.ts', 'vars: {', 'vars: {{', 'Failed to reload'],
    ['src/game.ts', 'const objects', 'const const objects', 'Failed to reload'],
    ['src/tuning.ts', 'export', 'throw new Error("not yet"); export', 'not yet'],
    ['src/hero.ts', 'walking:', 'wlaking:', 'has no state "wlaking"'],
    ['src/tale.ink', '-> road', '-> nowhere', 'Failed to reload'],
    ['src/cave.tmx', '1,1,1,1', '1,1,1', 'Failed to reload'],
    ['src/game.ts', 'badge, width: 8', 'badge, width: 80', 'outside its 8×8 image'],
    ['src/game.ts', '/flag.png', '/lost.png', 'could not be loaded'],
  ];
  for (const [file, good, bad, complaint] of breakages) {
    await write(file, good, bad);
    await hears(complaint);
    expect([await pace(), await colourAt(4, 44)]).toEqual([1, RED]);
    await edit(file, bad, good);
  }
  await edit('src/tuning.ts', '= 1', '= 3');
  expect(await pace()).toBe(3);
  expect(await page.locator('vite-error-overlay').count()).toBe(0);
  expect(seen.loads).toBe(1);
});

const ONE_FILE = `import { createGame, defineObject } from 'tickstage';
  import { mount } from 'tickstage/browser';
  import { makeLabel } from './label.js';
  const PACE = 1;
  const label = makeLabel();
  let steps = 0;
  const Hero = defineObject({ name: 'hero', on: {
    step(me) { me.x += PACE; steps++; label.textContent = 'heroes: ' + game.count(Hero); },
    draw: (me, gfx) => gfx.circle(me.x, me.y, 12),
  } });
  const game = createGame({ objects: [Hero] });
  game.spawn(Hero, { x: 320, y: 240 });
  addEventListener('click', () => game.spawn(Hero));
  Object.assign(window, { game, steps: () => steps, view: await mount(game, { run: false }) });`;
const LABEL = `export const makeLabel = () => document.body.appendChild(document.createElement('aside'));`;

test('in a game of one file nothing is doubled, and an edit to the rest of it reloads the page', async () => {
  const { page, read, edit, write, seen, started } = await open(
    make({ 'src/main.ts': ONE_FILE, 'src/label.ts': LABEL }),
  );
  await read('game.step(5)');
  await edit('src/main.ts', 'PACE = 1', 'PACE = 10');
  await edit('src/main.ts', 'heroes: ', 'crowd: ');
  await read('document.body.click(); game.step()');
  expect(await read('[game.all().map((me) => me.x), steps()]')).toEqual([[335, 10], 7]);
  expect(await read(COUNTS)).toEqual([2, 1, 1]);
  expect(await page.locator('aside').textContent()).toBe('crowd: 2');
  expect(seen.loads).toBe(1);

  await write('src/main.ts', 'x: 320', 'x: 100');
  await expect.poll(() => read('window.game?.get(1).x').catch(() => 0), PATIENCE).toBe(100);
  await started();
  await edit('src/main.ts', 'PACE = 10', 'PACE = 2');
  expect(await read('game.step(); game.get(1).x')).toBe(102);
  expect(seen.loads).toBe(2);
});

test('a game that outlives a run of its module, as under Fast Refresh, keeps every edit', async () => {
  const { read, edit, write, seen } = await open(
    make({
      'src/main.ts': `import { createGame, defineObject } from 'tickstage'; import { mount } from 'tickstage/browser';
        const Hero = defineObject({ name: 'hero', on: { step: (me) => { me.x += 1; } } });
        const makeGame = () => createGame({ objects: [Hero], width: 64, globals: { gold: 1 } });
        window.game ??= makeGame();
        if (!window.view) { game.spawn(Hero); mount(game, { run: false }).then((view) => { window.view = view; }); }
        window.title = 'one';
        import.meta.hot.accept();`,
    }),
  );
  await edit('src/main.ts', 'x += 1', 'x += 2');
  await edit('src/main.ts', "'one'", "'two'");
  await edit('src/main.ts', 'gold: 1', 'gold: 5');
  expect(await read('game.step(); [game.get(1).x, game.globals.gold, title]')).toEqual([2, 5, 'two']);
  expect(seen.loads).toBe(1);
  await write('src/main.ts', 'width: 64', 'width: 80');
  await expect.poll(() => read('window.game?.width').catch(() => 0), PATIENCE).toBe(80);
});

test('an object may import the game from the module that makes it', async () => {
  const { read, edit, seen } = await open(
    make({
      'src/main.ts': `import { createGame } from 'tickstage'; import { mount } from 'tickstage/browser';
        import { Hero } from './hero.js';
        export const game = createGame({ objects: [Hero], globals: { n: 0 } });
        game.spawn(Hero);
        Object.assign(window, { game, view: await mount(game) });`,
      'src/hero.ts': `import { defineObject } from 'tickstage'; import { game } from './main.js';
        export const Hero = defineObject({ name: 'hero', on: { step() { game.globals.n = 1; } } });`,
    }),
  );
  await edit('src/hero.ts', 'n = 1', 'n = 2');
  await expect.poll(() => read('game.globals.n'), PATIENCE).toBe(2);
  expect(await read(COUNTS)).toEqual([1, 1, 0]);
  expect(seen.loads).toBe(1);
});

test.each([
  ['a module throws', 'src/tuning.ts', 'export', 'throw new Error("not yet"); export', 'not yet'],
  ['an image is lost', 'src/game.ts', '/flag.png', '/lost.png', 'could not be loaded'],
])('a page that never started because %s starts after the fix', async (_, file, good, bad, complaint) => {
  const root = make({ ...GAME, [file]: GAME[file].replace(good, bad) });
  const { read, write, hears, started } = await open(root, { starts: false });
  await hears(complaint);
  await write(file, bad, good);
  await started();
  expect(await read(COUNTS)).toEqual([3, 1, 1]);
});

test('a story of the gallery takes an edit, and keeps it when it is restarted', async () => {
  const root = make({});
  cpSync(join(REPO, 'stories'), root, { recursive: true });
  const server = { host: '127.0.0.1', port: 0, fs: { allow: [root, REPO] } };
  const config = { configFile: false, plugins: [tickstage()], resolve: { alias: packageEntries }, server };
  const { page, read, edit, seen } = await open(root, { config, path: '#glade' });
  const mark = 'playing.game.named("hero").vars.mark';
  await read('window.before = playing.game; 0');
  await edit('glade/hero.ts', 'vars: {', 'vars: { mark: 7,');
  expect(await read(mark)).toBe(7);
  await read('document.getElementById("restart").click()');
  await page.waitForFunction('window.playing && playing.game !== before', null, PATIENCE);
  expect(await read(mark)).toBe(7);
  expect(seen.loads).toBe(1);
});

test('none of it reaches a build, and nor does an inspector for development', async () => {
  const main = `import { mountInspector } from 'tickstage/inspector'; ${GAME['src/main.ts']}
    if (import.meta.env.DEV) mountInspector(view);`;
  // Under Vitest's own NODE_ENV, a build counts as development.
  vi.stubEnv('NODE_ENV', 'production');
  onTestFinished(() => void vi.unstubAllEnvs());
  const root = make({ ...GAME, 'src/main.ts': main });
  await build({ root, logLevel: 'silent', build: { minify: false } });
  const assets = join(root, 'dist/assets');
  const code = readdirSync(assets)
    .map((name) => readFileSync(join(assets, name), 'utf8'))
    .join();
  expect(code).toContain('function makeGame');
  expect(code).not.toMatch(/__tickstage|tickstage-options|\[tickstage\]|dist\/hot\//);
  expect(code.match(/tickstage-inspector|org\.eclipse\.elk/)?.[0]).toBeUndefined();
});
