import { expect, onTestFinished, test } from 'vitest';
import { startGallery } from '../support/gallery.js';

test('holding R runs time backwards, and a save outlives a reload but not Restart, and a failed one says so', async () => {
  const gallery = await startGallery();
  onTestFinished(() => gallery.close());
  const { page, open, steps, problems } = await gallery.newPage();
  const heroX = () => page.evaluate(() => (window as any).playing.game.named('hero').x);
  await open('rewind');
  await steps(20);
  const start = await heroX();
  await page.keyboard.down('ArrowRight');
  await steps(25);
  await page.keyboard.up('ArrowRight');
  expect(await heroX()).toBeGreaterThan(start + 10);

  await page.keyboard.down('KeyR');
  await page.waitForFunction((x) => (window as any).playing.game.named('hero').x === x, start);
  await page.keyboard.up('KeyR');
  await steps(2);
  await page.keyboard.down('ArrowLeft');
  await steps(25);
  await page.keyboard.up('ArrowLeft');
  await steps(2);
  // Paused, so that no slime shoves the hero between the save and the reading.
  await page.evaluate(() => (window as any).playing.game.pause());
  await page.keyboard.press('KeyK');
  await page.getByText('Saved. Now reload the page', { exact: true }).waitFor();
  const saved = await heroX();
  expect(saved).toBeLessThan(start - 10);

  await page.reload();
  await page.getByText('Back where you saved', { exact: true }).waitFor();
  expect([await heroX(), problems]).toEqual([saved, []]);

  await page.getByRole('button', { name: 'Restart' }).click();
  await page.getByText('Hold R to rewind', { exact: true }).waitFor();
  await steps(20);
  expect(await heroX()).toBe(start);

  await page.evaluate(() => {
    indexedDB.open = () => {
      throw new DOMException('denied', 'SecurityError');
    };
  });
  await page.keyboard.press('KeyK');
  await page.locator('output', { hasText: 'Could not write' }).waitFor();
  expect(problems).toEqual([]);
});
