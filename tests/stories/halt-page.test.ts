import { createRequire } from 'node:module';
import type { Page } from 'playwright';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { at } from '../../stories/halt/marks.js';
import { type Gallery, startGallery } from '../support/gallery.js';

let gallery: Gallery;

beforeAll(async () => {
  gallery = await startGallery();
});
afterAll(() => gallery?.close());

const world = (page: Page) =>
  page.evaluate(() => {
    const { game } = (window as any).playing;
    const { status, line, turn } = game.named('tale').vars;
    const { x, y, visible } = game.named('thrupp');
    return { status, line, turn, thrupp: { x, y, visible }, onCard: game.first('card')?.matches('shown') };
  });

const until = (page: Page, wanted: object) => expect.poll(() => world(page), { timeout: 90_000 }).toMatchObject(wanted);

/** From the title to Miss Thrupp's first line, for which she comes out of the office. */
async function meetMissThrupp(page: Page, goOn: () => Promise<void>): Promise<void> {
  await until(page, { onCard: true });
  await goOn();
  for (const turn of [1, 2, 3]) {
    await until(page, { status: 'line', turn });
    await page.locator('.tickstage-dialogue[data-status=line]').waitFor();
    await goOn();
  }
  await until(page, { status: 'line', line: expect.stringContaining('puddle') });
}

test('going back a line puts Miss Thrupp back in her office', async () => {
  const { page, open, problems } = await gallery.newPage({ reducedMotion: 'reduce' });
  await open('halt');
  await meetMissThrupp(page, () => page.keyboard.press('Enter'));
  expect((await world(page)).thrupp).toEqual({ ...at('greeting'), visible: true });

  await page.keyboard.press('Backspace');
  await page.locator('.dialogue-line', { hasText: 'on foot' }).waitFor();
  expect((await world(page)).thrupp).toEqual({ ...at('office'), visible: false });

  await page.keyboard.press('Enter');
  await until(page, { line: expect.stringContaining('puddle'), thrupp: { ...at('greeting'), visible: true } });
  expect(problems).toEqual([]);
  await page.close();
});

test('on a phone, a slot survives a reload, and its menu is accessible', async () => {
  const phone = { viewport: { width: 360, height: 720 }, hasTouch: true, reducedMotion: 'reduce' } as const;
  const { page, open, problems } = await gallery.newPage(phone);
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  await open('halt');
  await meetMissThrupp(page, async () =>
    (await world(page)).onCard ? page.tap('#stage canvas') : button('Next').tap(),
  );
  const saved = await world(page);
  await button('Saves').tap();
  await button('Save in slot 2').tap();
  await page.getByText('Saved in slot 2.').waitFor();

  await page.reload();
  await open('halt');
  await until(page, { onCard: true, thrupp: { visible: false } });
  await button('Saves').tap();
  await page.getByRole('dialog').getByText('standing in a puddle').waitFor();
  expect(await button('Load slot 1').isDisabled()).toBe(true);
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core') });
  expect(await page.evaluate(async () => (await (window as any).axe.run('.halt-saves')).violations)).toEqual([]);

  await button('Load slot 2').tap();
  await page.locator('.dialogue-line', { hasText: 'puddle' }).waitFor();
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
  expect(await world(page)).toEqual(saved);
  await page.keyboard.press('Enter');
  await page.locator('.dialogue-line', { hasText: 'Nell Okoro' }).waitFor();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  expect(problems).toEqual([]);
  await page.close();
});
