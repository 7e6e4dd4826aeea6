import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import type { CDPSession, Page } from 'playwright';
import { createServer } from 'vite';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { packageEntries } from '../../scripts/entries.js';
import { type Gallery, startGallery } from '../support/gallery.js';

// Playwright and not Vitest's frame, for real touches, full screen and a window that turns. All share one page.

declare const t: any;
declare const menus: any;
declare const start: any;
declare const axe: any;
declare const createSaveSlots: any;
declare const indexedDbStorage: any;

const TOP = '.tickstage-menu:not([data-covered])';
let site: Gallery;
let page: Page;
let screen: CDPSession;
let problems: string[];

beforeAll(async () => {
  const root = fileURLToPath(new URL('page', import.meta.url));
  const cacheDir = fileURLToPath(new URL('../../node_modules/.vite/menus', import.meta.url));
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

async function resize(width, height) {
  await screen.send('Emulation.setDeviceMetricsOverride', { width, height, deviceScaleFactor: 1, mobile: true });
  // The page hears of it only in its next frame.
  await page.evaluate(() => new Promise(requestAnimationFrame));
}
const titles = () => page.evaluate(() => [...document.querySelectorAll('dialog')].map((each) => each.ariaLabel));
const status = () => page.evaluate((top) => document.querySelector(`${top} .menu-status`)!.textContent, TOP);
const step = () => page.evaluate(() => t.game.step());
const pad = (name) => page.evaluate((name) => [1, 0].forEach((value) => void t.hold(name, value)), name);
const touch = (type, ...touchPoints) => screen.send('Input.dispatchTouchEvent', { type, touchPoints });

/** The control of the top menu, or else the touch control, whose name starts so. */
function locate(name, scrolls = true) {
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

async function tap(name, across = 0) {
  const { x, y, width } = await locate(name);
  await page.touchscreen.tap(x + across * width, y);
}

const key = (name) => page.keyboard.press(/^(Up|Down|Left|Right)$/.test(name) ? `Arrow${name}` : name);
const DEVICES = {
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

/** Of the top menu, or else the touch controls: what is off screen, covered or too small, and what axe finds. */
function faults(withAxe) {
  return page.evaluate(
    async ([top, withAxe]) => {
      const root = document.querySelector(top) ?? t.controls.element;
      const found = [...root.querySelectorAll('button, input, select, [role=button], .touch-stick')].flatMap((each) => {
        if (root.matches('dialog')) each.scrollIntoView({ block: 'nearest' });
        const { left, top, right, bottom, width, height } = each.getBoundingClientRect();
        const isOnScreen = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
        const isOnTop = [0.1, 0.9].every((down) =>
          each.contains(document.elementFromPoint(left + width / 2, top + height * down)),
        );
        return isOnScreen && isOnTop && Math.min(width, height) >= 44 ? [] : each.outerHTML;
      });
      const violations = withAxe ? (await axe.run(root)).violations : [];
      return [...found, ...violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)];
    },
    [TOP, withAxe] as const,
  );
}

describe.each([
  [320, 568],
  [390, 720],
  [844, 390],
])('at %i×%i', (width, height) => {
  test.each(Object.keys(DEVICES))('every menu works by %s, in full screen and through a rotation', async (device) => {
    const { choose, lower, next, back, pause } = DEVICES[device];
    const shows = async (...open) => {
      expect(await titles()).toEqual(open);
      expect(await faults(device === 'touch')).toEqual([]);
    };
    const turned = async (...open) => {
      await resize(height, width);
      expect(await faults(false)).toEqual([]);
      await resize(width, height);
      await shows(...open);
    };
    await resize(width, height);
    await shows();
    await pause();
    await step();
    await shows('Paused');

    await choose('Saves');
    await choose('Save in slot 3');
    expect(await status()).toBe('Saved in slot 3.');
    await turned('Paused', 'Saved games');
    await page.evaluate(async () => {
      t.hero.x = 50;
      const entered = new Promise((resolve) => document.addEventListener('fullscreenchange', resolve));
      await Promise.all([document.querySelector('main')!.requestFullscreen(), entered]);
    });
    await shows('Paused', 'Saved games');
    await choose('Save in slot 3');
    await turned('Paused', 'Saved games', 'Overwrite slot 3?');
    await choose('Cancel');
    await choose('Load slot 3');
    expect(await page.evaluate(() => [t.hero.x, t.game.paused])).toEqual([1, true]);
    await turned('Paused');

    await choose('Settings');
    await lower('Music');
    await lower('Text speed');
    await next('Language');
    await choose('Shake');
    await turned('Paused', 'Réglages');
    await choose('Controls');
    await turned('Paused', 'Réglages', 'Controls');
    await choose(device === 'pad' ? 'Gamepad button for Jump' : 'Key for Jump');
    await shows('Paused', 'Réglages', 'Controls', `Press a ${device === 'pad' ? 'gamepad button' : 'key'} for Jump`);
    await (device === 'pad' ? pad('Y') : key('KeyQ'));
    await back();
    await back();
    await choose('Resume');
    await turned();
    await step();
    expect(await page.evaluate(() => [t.hero.x, t.game.globals.jumps, t.own.shake])).toEqual([2, 0, false]);

    // As after a reload.
    const kept = await page.evaluate(async () => {
      await document.exitFullscreen();
      await start(t.stored);
      const lowered = [t.view.volumeOf('music') < 1, t.dialogue.charactersPerSecond < 45];
      return [lowered, t.view.volumeOf('effects'), t.languages.current, t.game.input.bindings.jump];
    });
    const jump = device === 'pad' ? ['PadY', 'Space', 'ButtonJump'] : ['KeyQ', 'PadA', 'ButtonJump'];
    expect(kept).toEqual([[true, true], 1, 'fr', jump]);
  });
});

test('closing one of two menus resumes nothing, nor ends the pause of the game itself, and no save has their hold', async () => {
  const seen = await page.evaluate(() => {
    const walks = () => {
      const { x } = t.hero;
      t.game.step();
      return t.hero.x > x;
    };
    const [first, second] = [t.pause(), t.pause()];
    const saved = t.game.save();
    const acts = [first.close, first.close].map((close) => close.bind(first));
    acts.push(
      () => t.game.pause(),
      () => second.close(),
      () => t.game.load(saved),
    );
    return acts.map((act) => [act(), t.game.paused, walks()].slice(1).join());
  });
  expect(seen).toEqual([...Array(4).fill('true,false'), 'false,true']);
});

test('Enter or a double click, however often, overwrites no slot, and a save has a thumbnail', async () => {
  await page.evaluate(async () => {
    await start(new Map(), { draws: true });
    t.pause();
  });
  await DEVICES.keys.choose('Saves');
  await key('Enter');
  const slot = () => page.evaluate(() => t.stored.get('slot:1'));
  const before = await slot();
  await page.evaluate(() => t.hero.x++);
  for (let i = 0; i < 5; i++) await key('Enter');
  const { x, y } = await locate('Overwrite');
  for (const type of ['mousePressed', 'mouseReleased'] as const)
    await screen.send('Input.dispatchMouseEvent', { type, x, y, button: 'left', clickCount: 2 });
  expect(await slot()).toBe(before);
  await page.mouse.click(x, y);
  expect(await slot()).not.toBe(before);
  const colour = await page.evaluate(async () => {
    const image = document.querySelector('img')!;
    await image.decode();
    const context = new OffscreenCanvas(1, 1).getContext('2d')!;
    context.drawImage(image, 0, 0, 1, 1);
    return [...context.getImageData(0, 0, 1, 1).data].map((channel) => Math.round(channel / 16));
  });
  expect(colour).toEqual([3, 7, 12, 16]);
});

test('a damaged slot cannot be loaded and is not overwritten unasked, and an autosave can only be loaded', async () => {
  await page.evaluate(async () => {
    t.stored.set('slot:1', 'rubbish');
    await t.slots.save('auto');
    menus.openSaveMenu(t.view, { slots: t.slots });
  });
  const rows = await page
    .locator('.menu-row')
    .evaluateAll((all) =>
      all.map((row) =>
        [...row.querySelectorAll('small, button:not([aria-disabled])')].map((each) => each.textContent).join(),
      ),
    );
  expect(rows).toEqual(['Damaged,Save', 'Empty,Save', 'Empty,Save', 'Load']);
  await key('Enter');
  expect(await titles()).toEqual(['Saved games', 'Overwrite slot 1?']);
});

test('with storage blocked, the menus say why and throw nothing', async () => {
  await page.evaluate(async () => {
    indexedDB.open = () => {
      throw new DOMException('denied', 'SecurityError');
    };
    t.slots = createSaveSlots(t.game, indexedDbStorage('blocked'));
    menus.openSaveMenu(t.view, { slots: t.slots });
  });
  expect(await status()).toMatch(/^The saves cannot be read. This browser blocks storage .* Allow site data/);
  await key('Enter');
  expect(await status()).toMatch(/^Nothing was saved. This browser blocks storage/);
  await page.evaluate(() => void menus.createSettings(t.view, { profile: t.slots.profile }).open());
  await key('Left');
  expect([await status(), await page.evaluate(() => t.view.volumeOf('master'))]).toEqual([
    'This lasts only until the page is closed.',
    0.95,
  ]);
});

test('a press that opens or closes a menu does nothing else, though it is held', async () => {
  for (let i = 0; i < 3; i++) {
    await page.keyboard.down('KeyP');
    await step();
  }
  await page.keyboard.up('KeyP');
  expect(await titles()).toEqual(['Paused']);
  for (const code of ['Space', 'KeyP']) {
    for (let i = 0; i < 3; i++) {
      await page.keyboard.down(code);
      await step();
    }
    await page.keyboard.up(code);
    expect(await titles()).toEqual([]);
    await page.evaluate(() => void t.pause());
  }
  const jumps = await page.evaluate(() =>
    [1, 1, 0, 1].map((value) => {
      t.hold('A', value);
      t.game.step();
      return t.game.globals.jumps;
    }),
  );
  expect(jumps).toEqual([0, 0, 0, 1]);
  await page.evaluate(() => t.hold('A', 0));
});

test('a tap runs the row that was tapped, wherever a stick has left the highlight', async () => {
  const highlighted = await page.evaluate(() => {
    t.pause();
    return [0.9, 0.7, 0.9, 0, 0.9, 0].map((down) => {
      t.gamepad.axes[1] = down;
      t.view.render();
      return document.activeElement!.textContent;
    });
  });
  expect(highlighted).toEqual(['Saves', 'Saves', 'Saves', 'Saves', 'Settings', 'Settings']);
  await tap('Unavailable');
  expect(await titles()).toEqual(['Paused']);
  await tap('Resume');
  expect(await titles()).toEqual([]);
});

test('a key that another action has is swapped, Escape cancels, and Reset brings all back', async () => {
  const { choose } = DEVICES.keys;
  const bound = () => page.evaluate(() => [t.game.input.bindings.jump[0], t.game.input.bindings.dash[0]]);
  await page.evaluate(() => void t.settings.open());
  await choose('Controls');
  await choose('Key for Dash');
  await key('Escape');
  expect(await bound()).toEqual(['Space', 'KeyX']);
  await key('Enter');
  await key('Space');
  expect([await bound(), await status(), await titles()]).toEqual([
    ['KeyX', 'Space'],
    'Swapped with Jump.',
    ['Settings', 'Controls'],
  ]);
  // The second key of Pause, which must not get Space in its place, unseen.
  await key('Enter');
  await key('KeyP');
  expect(await page.evaluate(() => t.game.input.bindings.pause)).toEqual(['Escape', 'PadStart', 'ButtonPause']);
  await choose('Reset all');
  await choose('Reset all');
  await page.evaluate(() => start(t.stored));
  expect(await bound()).toEqual(['Space', 'KeyX']);
});

test('settings that are damaged, or name what the game no longer has, are passed over', async () => {
  const got = await page.evaluate(async () => {
    const bindings = { gone: ['KeyG'], jump: [7, 'x', 'KeyJ'], dash: 3 };
    await t.slots.profile.set('menus.settings', {
      volumes: { music: -1, gone: 1 },
      language: 'xx',
      charactersPerSecond: Infinity,
      bindings,
    });
    await start(t.stored);
    return [t.view.volumeOf('music'), t.languages.current, t.dialogue.charactersPerSecond, t.game.input.bindings.jump];
  });
  expect(got).toEqual([1, 'en', Infinity, ['KeyJ', 'ButtonJump']]);
});

test('several fingers work the touch controls, through a load, and a menu leaves none of them down', async () => {
  await resize(844, 390);
  const held = () =>
    page.evaluate(() => {
      t.view.render();
      t.game.step();
      return ['left', 'right', 'jump', 'dash'].filter((action) => t.game.input.held(action));
    });
  const finger = async (id, name, across = 0) => {
    const { x, y, width } = await locate(name, false);
    return { id, x: x + across * width, y };
  };
  const saved = await page.evaluate(() => t.game.save());
  const [thumb, jump, dash] = [await finger(1, 'Stick', 0.4), await finger(2, 'Jump'), await finger(2, 'Dash')];
  await touch('touchStart', thumb, jump);
  expect(await held()).toEqual(['right', 'jump']);
  await touch('touchMove', { ...thumb, x: 1 }, dash);
  await expect.poll(held).toEqual(['left', 'dash']);
  await page.evaluate((saved) => t.game.load(saved), saved);
  expect(await held()).toEqual(['left', 'dash']);
  await touch('touchStart', { ...thumb, x: 1 }, dash, await finger(3, 'Pause'));
  await step();
  await touch('touchEnd');
  expect(await titles()).toEqual(['Paused']);
  await tap('Resume');
  expect(await held()).toEqual([]);
});

test('in an upright view the touch controls lie under the picture, within reach, and go back over it', async () => {
  await resize(320, 568);
  const isUnder = (height) =>
    page.evaluate(async (height) => {
      document.querySelector('main')!.style.height = height;
      for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
      const [picture, controls] = [t.view.canvas, t.controls.element].map((each) => each.getBoundingClientRect());
      return controls.top >= picture.bottom;
    }, height);
  expect([await isUnder('308px'), await faults(false), await isUnder('')]).toEqual([true, [], false]);
});

test('bad options are refused by name, and leave the game running', async () => {
  const messages = await page.evaluate(() =>
    [
      () => menus.openMenu(t.view, { title: 'A', items: [{ label: 'B', onselect() {} }] }),
      () => menus.openMenu(t.view, { title: 'A', items: [{ label: 'B', value: 1 }] }),
      () => menus.openMenu(t.view, { title: 'A', items: [], closeOn: 'puase' }),
      () => menus.openSaveMenu(t.view, {}),
      () => menus.createSettings(t.view, { volumes: { musik: 'Music' } }),
      () => menus.mountTouchControls(t.view, { buttons: [{ code: 'jump', label: 'Jump' }] }),
      () => [t.game.paused, document.querySelector('dialog')].join(),
    ].map((work) => {
      try {
        return work();
      } catch (error: any) {
        return error.message;
      }
    }),
  );
  const wanted = ['onSelect', 'onChange', '"pause"', 'createSaveSlots', 'musik', 'no action is bound', 'false,'];
  expect(messages).toEqual(wanted.map((part) => expect.stringContaining(part)));
});
