import { resolve } from 'node:path';
import axe from 'axe-core';
import { createServer } from 'vite';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { groups, stories } from '../../stories/index.js';
import { type Gallery, type GalleryPage, startGallery } from '../support/gallery.js';

let gallery: Gallery;
let tab: GalleryPage;

/** As `npm start` does. Without a watcher, saving a file cannot reload the page in mid-test. */
async function serveSources() {
  const server = await createServer({
    // Servers that share a cache make each other's pages reload.
    cacheDir: resolve('node_modules/.vite-gallery-tests'),
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0, watch: null },
  });
  return server.listen();
}

beforeAll(async () => {
  gallery = await startGallery(serveSources);
  tab = await gallery.newPage();
});
afterEach(() => expect(tab.problems.splice(0)).toEqual([]));
afterAll(() => gallery?.close());

async function violations() {
  await tab.page.evaluate(`if (!window.axe) { ${axe.source} }`);
  const results = await tab.page.evaluate(() => (window as any).axe.run({ resultTypes: ['violations'] }));
  expect(results.passes.length).toBeGreaterThan(10);
  return results.violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

test.each(Object.entries(stories))('%s shows a picture beside its source', async (id, { title }) => {
  await tab.open(id);
  await tab.steps(5);
  await tab.page.locator('#code', { hasText: title }).waitFor();
  expect(await tab.page.locator('#stage .tickstage').count()).toBe(id === 'rollback' ? 2 : 1);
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
  expect(await tab.page.getByRole('tabpanel', { name: 'controller.ts' }).textContent()).toContain('wallSlide');
});

test('the tabs stay on one line, and JSX and CSS are highlighted', async () => {
  const { page } = tab;
  await tab.open('overlay');
  await page.getByRole('tab', { name: 'page.tsx' }).click();
  expect(await page.locator('#code .hljs-name').allTextContents()).toContain('article');
  await page.getByRole('tab', { name: 'page.css' }).click();
  expect(await page.locator('#code .hljs-selector-class').allTextContents()).toContain('.pond-page');
  expect(await page.getByRole('tab').evaluateAll((tabs) => new Set(tabs.map((each) => each.offsetTop)).size)).toBe(1);
});

test('full screen gives the game the whole window, and the keyboard', async () => {
  const { page } = tab;
  await tab.open('sprites');
  await page.getByRole('button', { name: 'Full screen' }).click();
  await page.waitForFunction(() => document.querySelector('canvas')!.clientHeight === innerHeight);
  await page.waitForFunction(() => document.activeElement === document.fullscreenElement);
  await page.evaluate(() => document.exitFullscreen());
});

test('the inspector takes the place of the source, through restarts and other stories', async () => {
  const { page } = tab;
  const panels = page.locator('#inspector > *');
  await tab.open('statecharts');
  await page.getByRole('button', { name: 'Inspect', exact: true, pressed: false }).click();
  for (const change of [
    () => page.locator('#restart').dblclick(),
    () => tab.open('overlay'),
    () => tab.open('rewind'),
  ]) {
    const old = await panels.elementHandle();
    await change();
    await page.waitForFunction((panel) => !panel!.isConnected, old);
    await panels.waitFor();
    expect([await panels.count(), await page.locator('#source').isVisible()]).toEqual([1, false]);
  }
  await page.getByRole('button', { name: 'Inspect', exact: true, pressed: true }).click();
  await panels.waitFor({ state: 'detached' });
  expect(await page.locator('#code').isVisible()).toBe(true);
});

test.each(Object.keys(groups[0].stories))('axe-core finds no violation around %s', async (id) => {
  await tab.open(id);
  await tab.page.locator('#code', { hasText: stories[id].title }).waitFor();
  await tab.page.evaluate(() => (window as any).playing.game.pause());
  expect(await violations()).toEqual([]);
});

test('axe-core finds no violation with the inspector open, but does find a planted one', async () => {
  const { page } = tab;
  await tab.open('statecharts');
  await page.locator('#inspect').click();
  await page.locator('#inspector > *').waitFor();
  const found = await violations();
  await page.locator('#inspect').click();
  expect(found).toEqual([]);
  const planted = await page.evaluateHandle(() =>
    document.querySelector('main')!.appendChild(document.createElement('button')),
  );
  expect(await violations()).toContain('button-name: <button></button>');
  await planted.evaluate((button) => button.remove());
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
  expect(await violations()).toEqual([]);
});

test('on a phone on its side, a new story is wholly on screen, with no sidebar and no stale source', async () => {
  const { page, open } = await gallery.newPage({ viewport: { width: 844, height: 390 }, hasTouch: true });
  await open('text');
  await page.getByRole('tab', { name: 'text.ts' }).waitFor();
  expect(await page.getByRole('navigation').isVisible()).toBe(false);
  await page.route(/shapes\.ts\?.*raw/, (route) => route.abort());
  await page.evaluate(() => {
    scrollTo(0, 400);
    location.hash = 'shapes';
  });
  await page.getByText('The source could not be loaded. Reload the page to try again.', { exact: true }).waitFor();
  expect(await page.getByRole('tab').count()).toBe(0);
  const { y, height, width } = (await page.locator('#stage').boundingBox())!;
  expect([y >= 0, y + height <= 390, height > 280, width > 500]).toEqual([true, true, true, true]);
  await page.close();
});
