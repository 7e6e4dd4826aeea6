import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tutorialSteps } from '../../scripts/tutorial.js';
import { filled, PATIENCE, REPO, useProjects } from './project.js';

const { make, open } = useProjects();
const { files } = tutorialSteps().at(-1)!;
const [RED, GREEN, BLUE] = [0xff0000, 0x00ff00, 0x0000ff];

/** The tutorial's finished game, stepped by hand. */
function tutorial(main = files['src/main.ts']) {
  return make({
    ...files,
    'index.html': readFileSync(join(REPO, 'starter/index.html')),
    'tsconfig.json': readFileSync(join(REPO, 'starter/tsconfig.json')),
    'src/main.ts': `${main.replace('mount(game, {', 'mount(game, { run: false,')} Object.assign(window, { game, view });`,
    'src/logo.png': filled(RED),
    'public/ping.wav': '',
  });
}
const WITHOUT_PANEL = files['src/main.ts'].replace(/if \(import.meta.*/, '');

test('ordinary edits of game.ts, and of the files that it imports, keep the world', async () => {
  const { page, read, edit, write, remove, hears, seen, colourAt } = await open(tutorial(WITHOUT_PANEL));
  const change = (from, to) => edit('src/game.ts', from, to);
  await read('game.step(70)');
  await change('const arena', 'const SKY = 0x00ff00;\nconst arena');
  await change('0x141a33', 'SKY');
  expect(await colourAt(320, 340)).toBe(GREEN);
  await change('  return createGame({', '  // For later.\n  const lives: number = 3;\n  return createGame({');
  await change('rooms: [arena],', 'rooms: [arena], globals: { lives },');
  expect(await read('game.globals.lives')).toBe(3);

  const imports = `import { defineSprite } from 'tickstage'; import { of } from 'rxjs'; import logo from './logo.png';`;
  const sprites = `sprites: [defineSprite({ name: 'logo', image: logo, width: 8, height: 8 })],`;
  await change('import { Director', `${imports}\nimport { Director`);
  await change('rooms: [arena],', `rooms: [arena], ${sprites} seed: of.length,`);
  await edit('src/director.ts', 'drawGui(me, gfx) {', `drawGui(me, gfx) { gfx.sprite('logo', 600, 0);`);
  // The tutorial loads by room, so the image comes when it is first drawn.
  await read('view.ready()');
  expect(await colourAt(604, 4)).toBe(RED);
  await remove('src/logo.png');
  await edit('src/logo.png', filled(BLUE));
  expect(await colourAt(604, 4)).toBe(BLUE);

  // The game's first sound. A WAV file of 800 silent samples.
  const header = '524946464403000057415645666d74201000000001000100401f0000401f0000010008006461746120030000';
  await write('public/ping.wav', Buffer.concat([Buffer.from(header, 'hex'), Buffer.alloc(800, 128)]));
  await change('rooms: [arena],', `rooms: [arena], sounds: [{ name: 'ping', src: '/ping.wav' }],`);
  await read('AudioBufferSourceNode.prototype.start = function () { window.played = this.buffer.duration; }; 0');
  await page.mouse.click(5, 5);
  await expect.poll(() => read('game.audio.play("ping"); window.played'), PATIENCE).toBeCloseTo(0.1);

  // An import may be written before its file, and a file may be deleted once nothing uses it.
  await write('src/game.ts', 'const SKY = 0x00ff00;', `import { SKY } from './colours';`);
  await hears('Failed to reload');
  await edit('src/colours.ts', 'export const SKY = 0x0000ff;');
  expect(await colourAt(320, 340)).toBe(BLUE);
  await change(`import { SKY } from './colours';`, 'const SKY = 0xff0000;');
  await remove('src/colours.ts');
  await edit(
    'src/game.ts',
    readFileSync(join(seen.root, 'src/game.ts'), 'utf8').replace(/.*(\{ Star \}|object: Star).*| Star,/g, ''),
  );
  await write('src/star.ts', 'radius: 10', 'radius: 11');
  await remove('src/star.ts');
  await change('lives: number = 3', 'lives: number = 4');
  expect([await read('[game.stepCount, game.count("hunter"), game.globals.lives]'), seen.loads]).toEqual([
    [70, 1, 4],
    1,
  ]);
});

test('a reload says why, in the terminal and in the console of the new page', async () => {
  const { write, edit, hears, started, seen, terminal, page } = await open(tutorial(WITHOUT_PANEL));
  const says = async (reason) => {
    const message = `[tickstage] The page was reloaded, and the game started over: ${reason}`;
    await hears(message);
    await expect.poll(() => terminal.join('\n'), PATIENCE).toContain(message);
    await started();
  };
  await write('src/game.ts', 'const arena', 'document.title = "Stars";\nconst arena');
  await says('src/game.ts was edited in code that runs only once, at `document.title = "Stars";`');
  await write('src/game.ts', 'width: 640', 'width: 600');
  await says('the size of the game has changed');
  await write('src/rewind.ts', '120', '60');
  await says('rewind.ts was changed, and the options of createGame are not made from it');
  await edit('src/game.ts', 'const arena', 'export const REACH = 12;\nconst arena');
  await write('src/star.ts', 'export', `import { REACH } from './game';\nexport const reach = () => REACH;\nexport`);
  await says('a module imports a new export of src/game.ts');
  expect(seen.loads).toBe(5);

  seen.logs.length = 0;
  await page.reload();
  await started();
  expect(seen.logs.join()).not.toContain('[tickstage]');
});

test('Faults gives the lines of the source, also in code that has run again beside createGame', async () => {
  const { page, read, edit, seen } = await open(tutorial());
  const lineOf = (file, text) =>
    readFileSync(join(seen.root, file), 'utf8')
      .split('\n')
      .findIndex((line) => line.includes(text)) + 1;
  const topFrame = () => expect.poll(() => page.locator('.fault pre b').first().textContent(), PATIENCE);
  await page.getByRole('tab', { name: 'Faults' }).click();
  await edit('src/director.ts', 'gfx.text(`Score', 'gfx.txet(`Score');
  await read('game.errors$.subscribe(); game.step()');
  await topFrame().toContain(`src/director.ts:${lineOf('src/director.ts', 'txet')}:`);
  await edit('src/director.ts', 'txet', 'text');

  const dud = `interface Unused {\n  a: 1;\n}\n\nconst Dud = defineObject({ name: 'dud', on: { step: (me) => me.oops() } });`;
  await edit('src/game.ts', 'const arena', `import { defineObject } from 'tickstage';\n${dud}\nconst arena`);
  await edit('src/game.ts', 'objects: [', 'objects: [Dud, ');
  await read('game.spawn("dud"); game.step()');
  await topFrame().toContain(`src/game.ts:${lineOf('src/game.ts', 'oops')}:`);
});

test('the panel says why a recording does not play after an edit, and why one cannot be exported', async () => {
  const { page, read, edit } = await open(tutorial());
  const problem = () => expect.poll(() => page.getByRole('alert').textContent(), PATIENCE);
  await read('game.step(100)');
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Export').click()]);
  await edit('src/hunter.ts', 'speed = 1.5', 'speed = 1');
  await page.locator('[type=file]').setInputFiles(await download.path());
  await expect.poll(() => read('game.stepCount'), PATIENCE).toBe(0);
  await page.getByRole('slider').fill('90');
  await problem().toMatch(/its hash differs\. Has the game's code or data been edited/);
  await page.getByRole('button', { name: 'Masks' }).click();
  await problem().toBe('');
  await read('game.errors$.subscribe(); game.step(90)');
  await problem().toMatch(/been edited/);

  await read('game.first("director").vars.callback = () => {}; 0');
  await edit('src/hunter.ts', 'speed = 1;', 'speed = 2;');
  await read('game.step(5)');
  await page.getByText('Export').click();
  await problem().toMatch(/callback/);
});

test('the docked panel leaves the game uncovered in any window, and stays collapsed over a reload', async () => {
  const { page, started } = await open(tutorial());
  const isClear = async () => {
    const [game, panel] = await Promise.all(['canvas', '.panel'].map((it) => page.locator(it).first().boundingBox()));
    const isApart = game!.x + game!.width <= panel!.x + 1 || game!.y + game!.height <= panel!.y + 1;
    return isApart && game!.width > 250;
  };
  for (const [width, height] of [
    [1280, 720],
    [860, 600],
    [667, 375],
    [375, 667],
  ]) {
    await page.setViewportSize({ width, height });
    await expect.poll(isClear, PATIENCE).toBe(true);
  }
  await page.getByRole('button', { name: 'Inspector' }).click();
  await page.reload();
  await started();
  expect(await page.getByRole('button', { name: 'Inspector' }).getAttribute('aria-expanded')).toBe('false');
});
