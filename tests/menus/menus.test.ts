import { beforeAll, expect, test } from 'vitest';
import { DEVICES, key, locate, page, resize, screen, status, step, tap, titles, useMenusPage } from './driver.js';

declare const t: any;
declare const menus: any;
declare const start: any;
declare const createSaveSlots: any;
declare const indexedDbStorage: any;

useMenusPage();
beforeAll(() => resize(844, 390));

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

test('each player rebinds their own controls, a key is swapped between players, and all of it is kept', async () => {
  const { choose, next } = DEVICES.keys;
  const players = [{}, { input: { jump: ['KeyK', 'PadA'] } }];
  const reload = () => page.evaluate((players) => start(t.stored, { players }), players);
  const open = async () => {
    await page.evaluate(() => void t.settings.open());
    await choose('Controls');
  };
  /** Who jumps and who dashes at that key. */
  const heard = async (code) => {
    await page.keyboard.down(code);
    await step();
    const held = await page.evaluate(() =>
      t.game.inputs.map((input) => ['jump', 'dash'].filter((each) => input.held(each))),
    );
    await page.keyboard.up(code);
    await step();
    return held.map(String);
  };
  await reload();
  await open();
  await next('Player');
  await choose('Key for Jump: K');
  await key('Space');
  expect(await status()).toBe('Swapped with Jump (Player 1).');
  await choose('Key for Dash: None');
  await key('KeyL');
  await reload();
  const all = async () => [await heard('Space'), await heard('KeyK'), await heard('KeyX'), await heard('KeyL')];
  expect(await all()).toEqual([
    ['', 'jump'],
    ['jump', ''],
    ['dash', ''],
    ['', 'dash'],
  ]);
  await open();
  await choose('Reset all');
  await choose('Reset all');
  await reload();
  expect(await all()).toEqual([
    ['jump', ''],
    ['', 'jump'],
    ['dash', ''],
    ['', ''],
  ]);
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
