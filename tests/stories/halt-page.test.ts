import { createRequire } from 'node:module';
import type { CDPSession, Page } from 'playwright';
import { afterAll, afterEach, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { at } from '../../stories/halt/marks.js';
import { type Gallery, type GalleryPage, startGallery } from '../support/gallery.js';
import { plans } from './halt-reader.js';

declare const playing: any;
declare const axe: any;
declare const tools: any;

const PHONES = [
  [360, 640],
  [390, 720],
  [844, 390],
  [320, 568],
];

let gallery: Gallery;
let tab: GalleryPage;
let page: Page;
let screen: CDPSession;

beforeAll(async () => {
  gallery = await startGallery();
  tab = await gallery.newPage({ viewport: { width: 844, height: 844 }, hasTouch: true, reducedMotion: 'reduce' });
  ({ page } = tab);
  screen = await page.context().newCDPSession(page);
  await page.addInitScript({ path: createRequire(import.meta.url).resolve('axe-core') });
  await load();
});
beforeEach(() => restart());
afterAll(() => gallery?.close());
afterEach(() => expect(tab.problems.splice(0)).toEqual([]));

const frames = () =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
const button = (name) => page.getByRole('button', { name, exact: true });
const line = (hasText) => page.locator('.dialogue-line', { hasText }).waitFor();
const texts = (name) => page.locator(`.dialogue-${name}`).allTextContents();

async function resize(width, height) {
  await screen.send('Emulation.setDeviceMetricsOverride', { width, height, deviceScaleFactor: 1, mobile: true });
  await frames();
}

async function load() {
  await page.goto('about:blank');
  await tab.open('halt');
  // As text, since Vitest would rewrite the import.
  await page.evaluate(`import('/tools.js').then((tools) => void (window.tools = tools))`);
}

/** A new game on an upright phone. Only the test steps it. */
async function restart() {
  await resize(390, 720);
  await page.evaluate(() => document.getElementById('restart')!.click());
  await page.waitForFunction(() => (window as any).playing);
  await page.evaluate(() => tools.inspectView(playing.view, playing.view.signal).setSpeed(0));
}

const step = (count) => page.evaluate((count) => void playing.game.step(count), count);
const play = (plan) => page.evaluate((plan) => tools.play(playing.game, plan), plan);
const speak = (code) => page.evaluate((code) => Object.assign(tools.languages, { current: code }).current, code);

const world = () =>
  page.evaluate(() => {
    const { x, y, visible } = playing.game.named('thrupp');
    const { state, stage } = playing.game.named('tale').vars;
    return { state, stage, thrupp: { x, y, visible }, step: playing.game.stepCount };
  });

/** What of the box is off screen, covered or too small for a finger, and what axe finds. Nothing is scrolled first. */
function faults(screenWidth) {
  return page.evaluate(async (screenWidth) => {
    const isInReach = (each) => {
      const { left, top, right, bottom, width, height } = each.getBoundingClientRect();
      const isOnTop = [top + 3, bottom - 3].every((y) => each.contains(document.elementFromPoint(left + width / 2, y)));
      const isOnScreen = left >= 0 && top >= -1 && right <= innerWidth && bottom <= innerHeight + 1;
      return isOnTop && isOnScreen && (!each.matches('button') || Math.min(width, height) >= 44);
    };
    const parts = [...document.querySelectorAll('#stage :is(button, .dialogue-line, .dialogue-list > :last-child)')];
    const shown = parts.filter((each) => each.checkVisibility({ visibilityProperty: true }));
    const { violations } = await axe.run('#stage');
    return [
      ...(shown.length < 2 ? ['The box is gone.'] : []),
      ...(document.documentElement.scrollWidth !== screenWidth ? ['The page is not as wide as the screen.'] : []),
      ...shown.filter((each) => !isInReach(each)).map((each) => each.textContent || each.className),
      ...violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    ];
  }, screenWidth);
}

test('going back a line puts Miss Thrupp back in her office', async () => {
  await page.evaluate(() => {
    const { game } = playing;
    while (!game.named('tale').vars.line.includes('puddle')) {
      tools.act(game, []);
      game.step();
    }
  });
  expect((await world()).thrupp).toEqual({ ...at('greeting'), visible: true });
  await page.keyboard.press('Backspace');
  await line('on foot');
  expect((await world()).thrupp).toEqual({ ...at('office'), visible: false });
});

test('Back works between conversations by touch, and at an ending by its key', async () => {
  await play(['exist']);
  expect(await faults(390)).toEqual([]);
  await button('Back').tap();
  await line('look round first');
  await restart();
  await play(plans['Held at a Signal']);
  await page.keyboard.press('Backspace');
  await line('cottage on the sea wall');
});

test('with storage blocked, the menu says so and the story goes on', async () => {
  await page.evaluate(() => {
    indexedDB.open = () => {
      throw new DOMException('denied', 'SecurityError');
    };
  });
  onTestFinished(() => page.evaluate(() => void delete (indexedDB as any).open));
  await restart();
  await play([]);
  await page.keyboard.press('m');
  await step(1);
  await button('Saved games').tap();
  await button('Save in slot 1').tap();
  await page.getByText('Nothing was saved. This browser blocks storage').waitFor();
  for (const key of ['Escape', 'Escape', 'Enter']) await page.keyboard.press(key);
  await line('He does not care for conversation');
});

const TO_THE_INTERVIEW = ['exist', 'lever', 'thrupp', 'fraud', 'bench', 'Wait'];

test('a game saved in English goes on in French, and the language is kept', async () => {
  await play(TO_THE_INTERVIEW);
  const saved = await world();
  const english = await texts('choice');
  expect(saved.stage.characters.filter(({ look }) => look).map(({ name }) => name)).toEqual(['nell', 'heron', 'pim']);
  await button('Menu').tap();
  await button('Saved games').tap();
  await button('Save in slot 1').tap();
  await page.getByText('Saved in slot 1.').waitFor();
  // Enter twice asks, and then cancels.
  await page.keyboard.press('Enter');
  await page.getByRole('alertdialog', { name: 'Overwrite slot 1?' }).waitFor();
  await page.keyboard.press('Enter');
  await page.getByRole('alertdialog', { name: 'Overwrite slot 1?' }).waitFor({ state: 'detached' });
  expect(await page.getByText('Saved in slot 1.').count()).toBe(0);
  await page.keyboard.press('Escape');
  await button('Settings').tap();
  await page.getByLabel('Language').selectOption('fr');
  await page.getByRole('dialog', { name: 'Réglages' }).waitFor();

  await load();
  await restart();
  await page.locator('.halt-menu[lang=fr]').tap();
  await button('Sauvegardes').tap();
  await page.getByText('L’entretien').waitFor();
  expect(await page.evaluate(async () => (await axe.run('#stage')).violations)).toEqual([]);
  await button('Charger l’emplacement 1').tap();
  await page.locator('.dialogue-choice[lang=fr]').first().waitFor();
  expect(await world()).toEqual(saved);
  expect((await texts('choice')).filter((text) => !english.includes(text))).toHaveLength(english.length);
  await button('Journal').tap();
  expect((await texts('entry'))[0]).toContain('Little Ebbing n’a pas de village.');
  expect(await page.locator('.dialogue-list > :not([lang=fr])').allTextContents()).toEqual([]);
  await page.keyboard.press('Escape');
  await page.keyboard.press('1');
  await step(5);
  await line('Les dents. Je te l’ai dit.');
});

// In French, whose lines are the longer. A size is reached with the choices showing, or else with the log open.
test.for(['in the page', 'in full screen'])('the line, the choices and the log fit each phone %s', async (where) => {
  await speak('fr');
  await play(plans['Held at a Signal'].slice(0, -1));
  await step(70);
  expect(await texts('choice')).toHaveLength(3);
  if (where === 'in full screen') {
    await button('Full screen').tap();
    await page.waitForFunction(() => document.fullscreenElement);
    onTestFinished(() => page.evaluate(() => document.exitFullscreen()));
  }
  expect(await faults(390)).toEqual([]);
  await button('Auto').tap();
  for (const [width, height] of PHONES) {
    // From here the browser follows the text above the game, which a rotation moves.
    await page.evaluate(() => scrollBy(0, playing.view.root.getBoundingClientRect().top - 20));
    await frames();
    await resize(width, height);
    expect.soft(await faults(width), `on turning to ${width}`).toEqual([]);
    await page.keyboard.press('l');
    expect.soft(await faults(width), `on opening or closing the log at ${width}`).toEqual([]);
  }
  expect(await button('Auto').getAttribute('aria-pressed')).toBe('true');
  await page.keyboard.press('Backspace');
  expect(await texts('choice')).toEqual([]);
});
