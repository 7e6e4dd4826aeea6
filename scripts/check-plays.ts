import assert from 'node:assert/strict';
import { chromium, type Page } from 'playwright';
import { PNG } from 'pngjs';
import { preview } from 'vite';
import { chromiumOptions } from './chromium.js';

// The starter's room and player.
const SCREEN = { width: 640, height: 360 };
const BACKGROUND = 0x141a33;
const PLAYER = 0x44ccff;
const PLAYER_PIXELS = Math.PI * 10 * 10;

/** The player's x on the screen, or NaN unless it shows whole, on the room's colour. */
async function playerX(page: Page): Promise<number> {
  const { data, width } = PNG.sync.read(await page.screenshot());
  const xs: number[] = [];
  let background = 0;
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    const colour = data.readUIntBE(pixel * 4, 3);
    if (colour === PLAYER) xs.push(pixel % width);
    if (colour === BACKGROUND) background++;
  }
  const shows = Math.abs(xs.length / PLAYER_PIXELS - 1) < 0.2 && background > 0.9 * SCREEN.width * SCREEN.height;
  return shows ? xs.reduce((sum, x) => sum + x + 0.5, 0) / xs.length : Number.NaN;
}

/** Serves a built starter from a sub-path. Throws unless Chromium draws the player, and a key moves it. */
export async function checkPlays(root: string): Promise<void> {
  const where = { host: '127.0.0.1', port: 0 };
  const server = await preview({ root, base: '/some/folder/', configFile: false, logLevel: 'error', preview: where });
  const browser = await chromium.launch(chromiumOptions());
  try {
    const page = await browser.newPage({ viewport: SCREEN });
    const problems: string[] = [];
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    // The page's clock stands still, so that the game goes equally far however busy the machine is.
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
    await page.goto(server.resolvedUrls?.local[0] ?? assert.fail('The preview server has no address.'));
    await page.waitForSelector('canvas').catch((error) => assert.fail(problems.join('\n') || error));
    await page.clock.runFor(50);
    const start = await playerX(page);
    await page.keyboard.down('ArrowRight');
    await page.clock.runFor(250);
    const end = await playerX(page);
    assert.deepEqual(problems, []);
    assert(
      Math.abs(start - SCREEN.width / 2) < 1,
      `The player is not drawn in the middle of the room, but at ${start}.`,
    );
    assert(end > start + 20, `The right arrow took the player from ${start} to ${end}.`);
  } finally {
    await browser.close();
    await server.close();
  }
}
