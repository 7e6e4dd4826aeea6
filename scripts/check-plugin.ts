import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, type Page } from 'playwright';
import { PNG } from 'pngjs';
import type * as Vite from 'vite';
import { chromiumOptions } from './chromium.js';
import { pluginFiles, writeFiles } from './tutorial.js';

const SCREEN = { width: 640, height: 360 };
const TRIES = 100;
const MAIN = `
import { createGame } from 'tickstage';
import { mount } from 'tickstage/browser';
import { wind } from './wind';

const game = createGame({ objects: [], plugins: [wind], width: ${SCREEN.width}, height: ${SCREEN.height} });
await mount(game, { load: 'byRoom' });
addEventListener('click', () => game.plugin(wind).gust(3));
`;

/** Waits until the plugin's bar, in the top left corner, has this width and colour. */
async function expectBar(page: Page, width: number, colour: number): Promise<void> {
  let found = 0;
  for (let tries = 0; tries < TRIES && found !== width; tries++) {
    await page.waitForTimeout(200);
    const { data } = PNG.sync.read(await page.screenshot({ clip: { x: 0, y: 10, width: 200, height: 1 } }));
    found = Array.from({ length: 200 }, (_, x) => data.readUIntBE(x * 4, 3)).filter((each) => each === colour).length;
  }
  assert.equal(found, width, `The plugin's bar should be ${width} pixels of ${colour.toString(16)}.`);
}

/** Puts the manual's plugin into an installed starter. Throws unless it draws, and keeps its state through an edit. */
export async function checkPluginReloads(root: string): Promise<void> {
  const source = pluginFiles()['src/wind.ts'];
  writeFiles(root, { 'src/main.ts': MAIN, 'src/wind.ts': source });
  const vite: typeof Vite = await import(pathToFileURL(createRequire(join(root, 'package.json')).resolve('vite')).href);
  const server = await vite.createServer({ root, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } });
  const browser = await chromium.launch(chromiumOptions());
  try {
    await server.listen();
    const page = await browser.newPage({ viewport: SCREEN });
    await page.goto(server.resolvedUrls?.local[0] as string);
    await expectBar(page, 20, 0x00ffff);
    await page.mouse.click(300, 200);
    await expectBar(page, 50, 0x00ffff);
    writeFiles(root, { 'src/wind.ts': source.replace('0x00ffff', '0xffff00') });
    await expectBar(page, 50, 0xffff00);
    await page.mouse.click(300, 200);
    await expectBar(page, 80, 0xffff00);
  } finally {
    await browser.close();
    await server.close();
  }
}
