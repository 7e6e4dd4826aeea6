import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import type { CDPSession, Page } from 'playwright';
import { createServer } from 'vite';
import { afterAll, afterEach, beforeAll, beforeEach, expect } from 'vitest';
import { packageEntries } from '../../scripts/entries.js';
import { type Gallery, startGallery } from '../support/gallery.js';

// Playwright and not Vitest's frame, for real touches, full screen and a window that turns.

declare const t: any;
declare const start: any;

export const TOP = '.tickstage-menu:not([data-covered])';
let site: Gallery;
export let page: Page;
export let screen: CDPSession;
let problems: string[];

/** Opens one page for all the tests of a file, with a new game for each. */
export function useMenusPage() {
  beforeAll(async () => {
    const root = fileURLToPath(new URL('page', import.meta.url));
    const cacheDir = fileURLToPath(
      new URL(`../../node_modules/.vite-menus-${process.env.VITEST_POOL_ID}`, import.meta.url),
    );
    const server = { host: '127.0.0.1', port: 0, watch: null };
    const config = { root, cacheDir, server, resolve: { alias: packageEntries } };
    site = await startGallery(async () =>
      (await createServer({ ...config, configFile: false, logLevel: 'error' })).listen(),
    );
    ({ page, problems } = await site.newPage({ viewport: { width: 844, height: 844 }, hasTouch: true }));
    screen = await page.context().newCDPSession(page);
    await page.goto(site.url);
    await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core') });
  });
  afterAll(() => site?.close());
  beforeEach(() => page.evaluate(() => start()));
  afterEach(() => expect(problems.splice(0)).toEqual([]));
}

export async function resize(width, height) {
  await screen.send('Emulation.setDeviceMetricsOverride', { width, height, deviceScaleFactor: 1, mobile: true });
  // The page hears of it only in its next frame.
  await page.evaluate(() => new Promise(requestAnimationFrame));
}
export const titles = () => page.evaluate(() => [...document.querySelectorAll('dialog')].map((each) => each.ariaLabel));
export const status = () => page.evaluate((top) => document.querySelector(`${top} .menu-status`)!.textContent, TOP);
export const step = () => page.evaluate(() => t.game.step());
export const pad = (name) => page.evaluate((name) => [1, 0].forEach((value) => void t.hold(name, value)), name);
export const touch = (type, ...touchPoints) => screen.send('Input.dispatchTouchEvent', { type, touchPoints });

/** The control of the top menu, or else the touch control, whose name starts so. */
export function locate(name, scrolls = true) {
  return page.evaluate(
    ([top, name, scrolls]) => {
      const all = (document.querySelector(top) ?? document).querySelectorAll('button, input, select, [role]');
      const found = [...all].find((each) => (each.ariaLabel ?? each.textContent!).startsWith(name));
      if (!found) throw new Error(`Nothing is called "${name}".`);
      if (scrolls) found.scrollIntoView({ block: 'nearest' });
      const { x, y, width, height } = found.getBoundingClientRect();
      const focused = document.activeElement!;
      const isBeside = found.parentElement === focused.parentElement;
      const way = !isBeside ? 'Down' : focused.compareDocumentPosition(found) & 4 ? 'Right' : 'Left';
      return { x: x + width / 2, y: y + height / 2, width, way: found === focused ? null : way };
    },
    [TOP, name, scrolls] as const,
  );
}

function byButtons(press, select, back, pause) {
  const goTo = async (name) => {
    for (let left = 12; left > 0; left--) {
      const { way } = await locate(name, false);
      if (!way) return;
      await press(way);
    }
    throw new Error(`"${name}" is out of reach.`);
  };
  const then = (button) => async (name) => {
    await goTo(name);
    await press(button);
  };
  return {
    choose: then(select),
    lower: then('Left'),
    next: then('Right'),
    back: () => press(back),
    pause: () => press(pause),
  };
}

export async function tap(name, across = 0) {
  const { x, y, width } = await locate(name);
  await page.touchscreen.tap(x + across * width, y);
}

export const key = (name) => page.keyboard.press(/^(Up|Down|Left|Right)$/.test(name) ? `Arrow${name}` : name);
export const DEVICES = {
  keys: byButtons(key, 'Enter', 'Escape', 'Escape'),
  pad: byButtons(pad, 'A', 'B', 'Start'),
  touch: {
    choose: tap,
    lower: (name) => tap(name, -0.3),
    // The list that drops down is the system's own.
    next: (name) => page.getByLabel(name).selectOption({ index: 1 }),
    back: () => tap('Close'),
    pause: () => tap('Pause'),
  },
};
