import { record } from 'tickstage';
import { describe, expect, test } from 'vitest';
import { cdp, userEvent } from 'vitest/browser';
import { box } from '../browser/support.js';
import { CROSSROADS, find, seen, staged, texts, tool } from './support.js';

const TALK = '-> END\n== talk\nFirst.\nSecond.\n-> END';
const focused = () => document.activeElement!.textContent;

function onPage(html) {
  const parent = box('top:500px');
  parent.innerHTML = html;
  return parent.firstElementChild as any;
}

describe('the keyboard', () => {
  test.for([
    ['{Enter}', 'Gone left.'],
    ['{ArrowDown} ', 'Gone right.'],
    ['{ArrowUp}{Enter}', 'Gone home.'],
    ['{Tab}{Tab}{Enter}', 'Gone home.'],
    ['2', 'Gone right.'],
  ])('alone reaches every line and choice, and the game hears none of it (%s)', async ([presses, result]) => {
    const { keys, heard } = await staged(CROSSROADS);
    const lines = [seen()];
    for (const press of [' ', '{Enter}', presses, ' ', ' ']) {
      await keys(press);
      lines.push(seen());
    }
    expect(lines).toEqual(['One.', 'Which way?', 'Which way?', result, 'Last.', null]);
    expect(heard).toEqual([]);
  });

  test('reaches every button with Tab, and stays on one while lines go by', async () => {
    const { keys, pass } = await staged(CROSSROADS, (game) => ({ rollback: record(game) }));
    const reached: unknown[] = [];
    for (let i = 0; i < 4; i++) reached.push(await keys('{Tab}').then(focused));
    expect(reached).toEqual(['Back', 'Log', 'Auto', 'Skip']);
    await keys('{Shift>}{Tab}{/Shift}', ' ');
    pass(2);
    expect([seen(), focused()]).toEqual(['Which way?', 'Auto']);
  });

  test('leaves the game the keys that the box has no use for, and all of them while it is hidden', async () => {
    const { keys, heard } = await staged('One.');
    await keys('j', '{Escape}', ' ', '{ArrowDown}');
    expect(heard).toEqual(['pressed.jump', 'pressed.other', 'pressed.down']);
  });

  test('a held key neither skips the line that it opened nor reopens what it closed', async () => {
    const { pass, heard, game } = await staged(TALK, {}, { opensAt: 'talk' });
    // userEvent lets a key go before it presses it again.
    const holdDown = async (code, key, windowsVirtualKeyCode) => {
      for (const [i, type] of (['keyDown', 'keyDown', 'keyDown', 'keyUp'] as const).entries()) {
        const text = String.fromCharCode(windowsVirtualKeyCode);
        await cdp().send('Input.dispatchKeyEvent', {
          type,
          code,
          key,
          text,
          windowsVirtualKeyCode,
          autoRepeat: i % 3 > 0,
        });
        pass();
      }
    };
    await holdDown('Space', ' ', 32);
    expect([seen(), game.input.held('talk')]).toEqual(['First.', false]);
    await holdDown('Enter', 'Enter', 13);
    expect(seen()).toBe('Second.');
    await holdDown('Enter', 'Enter', 13);
    expect([seen(), heard]).toEqual([null, ['pressed.talk']]);
  });

  test('a field keeps its focus and its keys, and a button gets its focus back', async () => {
    const { keys, story, pass } = await staged(TALK, {}, { opensAt: 'talk' });
    const field = onPage('<input>');
    field.focus();
    story.goto('talk');
    pass();
    await keys('l l');
    expect([field.value, seen()]).toEqual(['l l', 'First.']);
    story.advance();
    story.advance();
    pass();
    const opener = onPage('<button>Talk</button>');
    opener.onclick = () => story.goto('talk');
    opener.focus();
    await keys('{Enter}', ' ', ' ');
    expect([seen(), focused()]).toEqual([null, 'Talk']);
  });

  test('a pause or a modal dialog holds the box', async () => {
    const { keys, pad, game, pass, heard } = await staged(CROSSROADS, { auto: true });
    const menu = onPage('<dialog>Menu</dialog>');
    menu.showModal();
    pad('A');
    pass(3);
    expect([seen(), heard]).toEqual(['One.', ['pressed.talk']]);
    menu.close();
    game.pause();
    await keys(' ');
    pass(3);
    expect(seen()).toBe('One.');
    game.resume();
    pass(2);
    expect(seen()).toBe('Which way?');
  });
});

describe('a gamepad', () => {
  test('advances, chooses with the cross or the stick, and opens the backlog, unheard by the game', async () => {
    const { pad, gamepad, pass, heard } = await staged(CROSSROADS);
    pad('A', 'A', 'Down');
    expect(focused()).toBe('Right');
    for (const tilt of [0.3, 0.7, 0.55, 0.7, 1, 0]) {
      gamepad.axes[1] = tilt;
      pass();
    }
    pad('A', 'Y');
    expect([seen(), texts('chosen')]).toEqual([null, ['Home']]);
    pad('B', 'X', 'RB');
    expect([tool('Auto').ariaPressed, seen()]).toEqual(['true', 'Last.']);
    expect(heard).toEqual([]);
  });

  test('a held button neither skips the line that it opened nor reopens what it closed', async () => {
    const { hold, pad, pass, heard, game } = await staged(TALK, {}, { opensAt: 'talk' });
    hold('A', 1);
    pass(1);
    hold('A', 0);
    expect([seen(), game.input.held('talk')]).toEqual(['First.', false]);
    pad('A');
    hold('A', 1);
    pass(1);
    expect([seen(), heard]).toEqual([null, ['pressed.talk']]);
    hold('A', 0);
    pad('A');
    expect(seen()).toBe('First.');
  });
});

describe('the pointer', () => {
  test('advances and chooses, unheard by the game, and leaves Space meaning "next"', async () => {
    const { pass, heard, keys } = await staged(CROSSROADS);
    await userEvent.click(find('line'));
    await userEvent.click(find('next'));
    await userEvent.click(find('line'));
    expect(texts('choice')).toEqual(['Left', 'Right', 'Home']);
    await userEvent.click(document.querySelectorAll('.dialogue-choice')[1]);
    expect(seen()).toBe('Gone right.');
    await userEvent.click(tool('Auto'));
    await keys(' ');
    pass();
    expect([seen(), heard]).toEqual(['Last.', []]);
  });

  test('a tap that opens the box under the finger does not skip its first line', async () => {
    const { view, story, pass } = await staged(TALK);
    view.canvas.dispatchEvent(new PointerEvent('pointerdown', { bubbles: true, pointerType: 'touch' }));
    story.goto('talk');
    pass();
    find('line').dispatchEvent(new MouseEvent('click', { bubbles: true, detail: 1 }));
    expect(seen()).toBe('First.');
    await userEvent.click(find('line'));
    expect(seen()).toBe('Second.');
  });

  test('reaches the game beside the box', async () => {
    const { view, pass, heard } = await staged(CROSSROADS);
    await userEvent.click(view.canvas, { position: { x: 20, y: 20 } });
    pass();
    expect([seen(), heard]).toEqual(['One.', ['pressed.talk']]);
  });
});
