import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { stories } from '../../stories/index.js';
import { type Gallery, type GalleryPage, startGallery } from '../support/gallery.js';

let gallery: Gallery;
let tab: GalleryPage;

beforeAll(async () => {
  gallery = await startGallery();
  tab = await gallery.newPage();
});
afterEach(() => expect(tab.problems.splice(0)).toEqual([]));
afterAll(() => gallery?.close());

test.each(Object.entries(stories))('%s shows a picture beside its source', async (id, { title }) => {
  await tab.open(id);
  await tab.steps(5);
  await tab.page.locator('#code', { hasText: title }).waitFor();
  expect(await tab.page.locator('#stage .tickstage').count()).toBe(1);
  expect(await tab.colours()).toBeGreaterThan(8);
});

test('the glade is played with the keyboard', async () => {
  const { page } = tab;
  await page.getByRole('link', { name: 'The glade' }).click();
  await page.waitForFunction(() => (window as any).playing?.id === 'glade');
  const hero = await page.evaluateHandle(() => (window as any).playing.game.named('hero'));
  const startX = await hero.evaluate((me) => me.x);
  await page.keyboard.down('ArrowRight');
  await page.waitForFunction(([me, x]) => me.x > x + 4, [hero, startX]);
  await page.keyboard.up('ArrowRight');

  // The slimes come by themselves, so swinging to all sides kills one sooner or later.
  const kills = await page.evaluateHandle(() => {
    const heard: unknown[] = [];
    (window as any).playing.game.tag$('onEnemyDestroyed').subscribe(() => heard.push(true));
    return heard;
  });
  const turns = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'];
  for (let swing = 0; await kills.evaluate((heard) => heard.length === 0); swing++) {
    await page.keyboard.down(turns[swing % 4]);
    await tab.steps(3);
    await page.keyboard.up(turns[swing % 4]);
    await page.keyboard.press('Space');
    await tab.steps(14);
  }
});

test('restarting disposes of the old game, and leaves one view', async () => {
  await tab.open('sprites');
  const old = await tab.page.evaluateHandle(() => (window as any).playing.game.all()[0]);
  await tab.page.getByRole('button', { name: 'Restart' }).dblclick();
  await tab.page.waitForFunction(() => (window as any).playing);
  expect(await old.evaluate((me) => me.exists)).toBe(false);
  expect(await tab.page.locator('#stage canvas').count()).toBe(1);
});

test('the arrow keys move between files', async () => {
  await tab.open('platformer');
  await tab.page.locator('#code', { hasText: 'Platformer' }).waitFor();
  await tab.page.getByRole('tab', { name: 'index.ts' }).press('ArrowRight');
  expect(await tab.page.getByRole('tabpanel', { name: 'controller.ts' }).textContent()).toContain('coyote');
});

test('at the width of a phone the menu folds, and nothing sticks out', async () => {
  const { page } = tab;
  await page.setViewportSize({ width: 360, height: 720 });
  await page.locator('#stories').waitFor({ state: 'hidden' });
  await page.locator('summary').click();
  await page.getByRole('link', { name: 'Tweens' }).click();
  await page.locator('#code', { hasText: 'Tweens' }).waitFor();
  expect(await page.locator('#stories').isVisible()).toBe(false);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
});
