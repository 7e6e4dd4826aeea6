import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Gallery, startGallery } from '../support/gallery.js';

let gallery: Gallery;

beforeAll(async () => {
  gallery = await startGallery();
});
afterAll(() => gallery?.close());

test('on a phone, fingers start the game, move the hero, roll, pause and quit', async () => {
  const tab = await gallery.newPage({ viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true });
  const { page } = tab;
  await tab.open('showcase');
  await page.locator('#stage canvas').tap();
  const hero = await page.waitForFunction(() => (window as any).playing.game.named('hero'));
  const startX = await hero.evaluate((me) => me.x);

  // Playwright can only tap, and a stick must be held.
  const screen = await page.context().newCDPSession(page);
  const stick = (await page.getByLabel('Stick').boundingBox())!;
  const thumb = { id: 1, x: stick.x + stick.width / 2, y: stick.y + stick.height / 2 };
  await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [thumb] });
  thumb.x += stick.width;
  await screen.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [thumb] });
  await page.waitForFunction(([me, x]) => me.x > x + 8, [hero, startX]);

  const states = await hero.evaluateHandle((me) => {
    const seen: string[] = [];
    me.state$.subscribe(({ body }: { body: string }) => seen.push(body));
    return seen;
  });
  const roll = (await page.getByRole('button', { name: 'Roll' }).boundingBox())!;
  const finger = { id: 2, x: roll.x + roll.width / 2, y: roll.y + roll.height / 2 };
  await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [thumb, finger] });
  await page.waitForFunction((seen) => seen.includes('rolling'), states);
  await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await page.waitForFunction((me) => me.game.input.axis('left', 'right') === 0, hero);

  await page.getByRole('button', { name: 'Pause' }).tap();
  await page.waitForFunction((me) => me.game.paused, hero);
  // With the highlight on "Quit to title".
  await page.keyboard.press('ArrowUp');
  await page.getByRole('button', { name: 'Resume' }).tap();
  expect(await hero.evaluate(({ game }) => [game.paused, game.first('director').state])).toEqual([false, 'playing']);

  await page.getByRole('button', { name: 'Pause' }).tap();
  await page.getByRole('button', { name: 'Quit to title' }).tap();
  await page.getByRole('button', { name: 'Quit', exact: true }).tap();
  await page.waitForFunction((me) => me.game.room.name === 'title', hero);
  expect(tab.problems).toEqual([]);
  await page.close();
});

test('on a phone, the other games jump, pause, save and load', async () => {
  const tab = await gallery.newPage({ viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true });
  const { page } = tab;
  const tap = (name) => page.getByRole('button', { name, exact: true }).tap();
  const read = (code) => page.evaluate(`playing.game.${code}`);

  await tab.open('platformer');
  const box = async (selector) => (await page.locator(selector).boundingBox())!;
  await expect
    .poll(async () => {
      const [picture, controls] = [await box('#stage canvas'), await box('.tickstage-touch')];
      return [picture.width > 290, controls.y >= picture.y + picture.height, controls.y + controls.height <= 568];
    })
    .toEqual([true, true, true]);
  await read('step(30, { draw: false })');
  await page.evaluate(`playing.game.phase$('endStep').subscribe(() => {
    window.hasRisen ||= playing.game.first('player').vSpeed < 0;
  }); 0`);
  expect(await page.evaluate('window.hasRisen')).toBeFalsy();
  await tap('Jump');
  await page.waitForFunction('hasRisen');

  await tab.open('lamplight');
  await read(`gotoRoom('graveyard')`);
  await page.waitForFunction(`playing.game.count('menu')`);
  await tap('Pause');
  await page.getByRole('dialog', { name: 'Paused' }).waitFor();
  expect(await read('paused')).toBe(true);

  await tab.open('tactics');
  await tap('Pause');
  await tap('Saves');
  await tap('Save in slot 2');
  await page.getByText(/^Round 1: \d against \d$/).waitFor();
  await read(`first('knight').destroy()`);
  await tap('Load slot 2');
  await page.waitForFunction('!playing.game.paused');
  expect([await read(`count('knight')`), await page.locator('dialog').count(), tab.problems]).toEqual([1, 0, []]);
  await page.close();
});

test('with a mouse the gallery opens on the showcase, without touch controls', async () => {
  const { page } = await gallery.newPage();
  await page.goto(gallery.url);
  await page.waitForFunction(() => (window as any).playing?.id === 'showcase');
  expect(await page.getByLabel('Stick').count()).toBe(1);
  expect(await page.getByLabel('Stick').isVisible()).toBe(false);
});
