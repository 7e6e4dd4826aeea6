import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { type Gallery, type GalleryPage, startGallery } from '../support/gallery.js';

let gallery: Gallery;
let tab: GalleryPage;

beforeAll(async () => {
  gallery = await startGallery();
  tab = await gallery.newPage();
  await tab.open('overlay');
  await tab.page.getByRole('button', { name: 'Simulated feed Pause' }).click();
});
afterEach(() => expect(tab.problems.splice(0)).toEqual([]));
afterAll(() => gallery?.close());

test('a gift from the page under the canvas brings an alert, a labelled duck that quacks, and peas', async () => {
  const { page } = tab;
  const peas = async () => Number(await page.getByRole('progressbar').getAttribute('aria-valuenow'));
  const before = await peas();
  await page.evaluate(() => {
    const { game } = (window as any).playing;
    game.step(1200, { draw: false });
    game.pause();
  });
  await page.getByRole('textbox').click();
  await page.keyboard.type('<b>a b</b>');
  await page.getByRole('button', { name: 'Give 5' }).click();
  await expect.poll(peas, { timeout: 60_000 }).toBe(before + 5);
  await page.evaluate(() => {
    const { game } = (window as any).playing;
    game.resume();
    game.step(130);
    game.pause();
  });
  await page.locator('.pond-alert', { hasText: '<b>a b</b> gave 5 peas' }).waitFor();

  const duck = await page.evaluateHandle(() =>
    (window as any).playing.game.all().find(({ vars }) => vars.handle === '<b>a b</b>'),
  );
  await tab.steps(2);
  const x = await duck.evaluate((me) => me.x);
  const canvas = (await page.locator('#stage canvas').boundingBox())!;
  const scale = canvas.width / 320;
  const label = (await page.locator('.pond-name', { hasText: '<b>a b</b>' }).boundingBox())!;
  expect(Math.abs(label.x + label.width / 2 - (canvas.x + x * scale))).toBeLessThan(2);

  const sounds = await duck.evaluateHandle(({ game }) => {
    const played: unknown[] = [];
    game.audio.played$.subscribe((sound) => played.push(sound));
    return played;
  });
  await duck.evaluate((me) => me.game.resume());
  // It may paddle away between the look and the click.
  while (await sounds.evaluate((played) => played.length === 0)) {
    const [duckX, duckY] = await duck.evaluate((me) => [me.x, me.y]);
    await page.mouse.click(canvas.x + duckX * scale, canvas.y + (duckY - 8) * scale);
    await tab.steps(2);
  }
});

test('a link under the canvas is followed, and the overlay leaves nothing behind', async () => {
  const { page } = tab;
  await page.getByText('How does it work?').click();
  await page.getByRole('article').getByRole('link', { name: 'streams' }).click();
  await page.waitForFunction(() => (window as any).playing?.id === 'streams');
  expect(await page.locator('#stage > *').count()).toBe(1);
});
