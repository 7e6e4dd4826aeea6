import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { serve } from '../net/processes.js';
import { type Gallery, startGallery } from '../support/gallery.js';

let gallery: Gallery;

beforeAll(async () => {
  gallery = await startGallery();
});
afterAll(() => gallery?.close());

async function visit(id: string, options = {}) {
  const tab = await gallery.newPage({ viewport: { width: 520, height: 520 }, ...options });
  onTestFinished(() => tab.page.close());
  await tab.open(id);
  return tab;
}

/** In the page: notes each confirmed step's hash, and the health of both fighters. */
const WATCH = `import('/tools.js').then(({ matchOf }) => {
  const { game } = window.playing;
  window.hashes = {};
  const read = () => [game.stepCount, game.hash(), game.all().slice(0, 2).map((me) => me.vars.health)];
  matchOf(game).select(read).subscribe(([step, hash, health]) => {
    hashes[step] = hash;
    window.confirmed = { step, health };
  });
})`;

test('two pages play the duel through a Colyseus server, and agree on every confirmed step', async () => {
  const server = await serve();
  onTestFinished(() => void server.stop());
  const tabs = [await visit('duel'), await visit('duel')];
  const pages = tabs.map(({ page }) => page);
  let code = '';
  for (const page of pages) {
    await page.getByText('Play online').click();
    await page.getByLabel('Server').fill(server.url);
    await page.getByLabel('Code', { exact: true }).fill(code);
    await page.getByRole('button', { name: 'Connect' }).click();
    if (code) continue;
    await page.getByText('Online: waiting').waitFor();
    code = await page.getByLabel('Code', { exact: true }).inputValue();
  }
  for (const [player, page] of pages.entries()) {
    await page.getByText(`You are the ${['fox', 'hare'][player]}`).waitFor();
    await page.evaluate(WATCH);
    await page.waitForFunction('window.confirmed');
    await page.keyboard.down(player === 0 ? 'KeyD' : 'KeyA');
  }
  // Each strikes in turn until the other's page has seen that confirmed.
  for (const [player, page] of pages.entries()) {
    while (!(await pages[1 - player].evaluate(`confirmed.health[${1 - player}] < 100`))) {
      await page.keyboard.press('KeyF');
      await tabs[player].steps(10);
    }
  }
  const last = Math.max(...(await Promise.all(pages.map((page) => page.evaluate<number>('confirmed.step')))));
  for (const page of pages) await page.waitForFunction(`confirmed.step >= ${last}`);
  const [first, second] = await Promise.all(pages.map((page) => page.evaluate<object>('hashes')));
  const steps = Object.keys(first).filter((step) => step in second);
  expect(steps.length).toBeGreaterThan(20);
  expect(steps.map((step) => first[step])).toEqual(steps.map((step) => second[step]));

  await pages[1].close();
  await pages[0].waitForFunction('!playing.game.inputs[1].joined');
  await tabs[0].steps(5);
  expect(tabs.flatMap(({ problems }) => problems)).toEqual([]);
}, 240_000);

test('two views play one match, fingers play the fox, and the slider sets their latency', async () => {
  const phone = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };
  const { page, problems } = await visit('rollback', phone);
  const stick = (await page.getByLabel('Stick').boundingBox())!;
  expect(stick.y + stick.height).toBeLessThan(568);
  // No stand-in holds two strikes at once.
  const fingers = await Promise.all(
    ['Light', 'Gale'].map(async (name, id) => {
      const { x, y } = (await page.getByRole('button', { name }).boundingBox())!;
      return { id, x: x + 20, y: y + 20 };
    }),
  );
  const screen = await page.context().newCDPSession(page);
  const touchPoints = [...fingers, { id: 2, x: stick.x + 5, y: stick.y + stick.height / 2 }];
  await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
  await page.waitForFunction(`['left', 'light', 'special'].every((action) => playing.game.inputs[0].held(action))`);
  await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });

  await page.getByLabel('Latency').fill('250');
  await page.waitForFunction(() =>
    [...document.querySelectorAll('figcaption')].every(({ textContent }) => /, [1-9]\d* rollbacks/.test(textContent)),
  );
  await page
    .getByText(/ping (2[5-9]|[3-9]\d)\d ms/)
    .first()
    .waitFor();
  expect(problems).toEqual([]);
});
