import { describe, expect, test } from 'vitest';
import {
  DEVICES,
  key,
  locate,
  pad,
  page,
  resize,
  status,
  step,
  TOP,
  tap,
  titles,
  touch,
  useMenusPage,
} from './driver.js';

declare const t: any;
declare const start: any;
declare const axe: any;

useMenusPage();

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
