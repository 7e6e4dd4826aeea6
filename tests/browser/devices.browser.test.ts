import { createGame, defineObject } from 'tickstage';
import { describe, expect, test } from 'vitest';
import { userEvent } from 'vitest/browser';
import { box, handFrames, override, show } from './support.js';

async function listening(mountOptions = {}) {
  const heard: string[] = [];
  const note = (_, event) => void heard.push(event.type);
  const Ear = defineObject({
    name: 'ear',
    mask: { width: 200, height: 100 },
    on: { 'pressed.*': note, 'released.*': note, 'pointer.down': note, 'pointer.up': note },
  });
  const input = {
    jump: ['Space', 'PadA'],
    left: ['KeyA', 'PadLeftStickLeft'],
    right: 'PadLeftStickRight',
    aim: 'MouseRight',
    second: 'Pad2B',
  };
  const game = createGame({ objects: [Ear], input, width: 200, height: 100 });
  game.spawn(Ear);
  const view = await show(game, mountOptions);
  const next = () => {
    game.step(3);
    return heard.splice(0);
  };
  return { game, view, heard, next };
}

const add = (parent, tag, css) => parent.appendChild(Object.assign(document.createElement(tag), { style: css }));

describe('keyboard', () => {
  test('a tap within one frame is one press and one release, through frames of zero and two steps', async () => {
    const frame = handFrames();
    const { game, heard } = await listening({ run: true });
    frame(0);
    for (const type of ['keydown', 'keydown', 'keyup'])
      window.dispatchEvent(new KeyboardEvent(type, { code: 'Space' }));
    frame(5);
    expect([game.stepCount, heard]).toEqual([0, []]);
    frame(40);
    expect([game.stepCount, heard]).toEqual([2, ['pressed.jump', 'released.jump']]);
  });

  test('switching window releases a key', async () => {
    const { next } = await listening();
    await userEvent.click(document.querySelector('canvas')!);
    next();
    await userEvent.keyboard('{a>}');
    expect(next()).toEqual(['pressed.left']);
    window.dispatchEvent(new Event('blur'));
    expect(next()).toEqual(['released.left']);
    await userEvent.keyboard('{/a}');
  });

  test('bound keys do not scroll the page, but other keys and shortcuts stay the browser’s', async () => {
    await listening();
    const isPrevented = (init) => !window.dispatchEvent(new KeyboardEvent('keydown', { cancelable: true, ...init }));
    expect([{ code: 'Space' }, { code: 'Tab' }, { code: 'KeyA', ctrlKey: true }].map(isPrevented)).toEqual([
      true,
      false,
      false,
    ]);
  });

  test('input: false hears nothing', async () => {
    const { next } = await listening({ input: false });
    window.dispatchEvent(new KeyboardEvent('keydown', { code: 'Space' }));
    expect(next()).toEqual([]);
  });
});

describe.for([false, true])('with transparent: %s', (transparent) => {
  test('a click on a button in the overlay, or typing in a field, does not reach the game', async () => {
    const { view, next } = await listening({ transparent });
    await userEvent.click(add(view.overlay, 'button', 'width:50px;height:30px'));
    const field = add(view.overlay, 'input', 'width:50px');
    await userEvent.type(field, 'a a');
    expect([field.value, next()]).toEqual(['a a', []]);
  });
});

describe('pointer', () => {
  test('mouse buttons are actions, and the left one presses on instances', async () => {
    const { game, view, next } = await listening();
    await userEvent.click(view.canvas, { position: { x: 150, y: 20 } });
    expect(next()).toEqual(['pointer.down', 'pointer.up']);
    expect(game.input.pointer.x).toBeCloseTo(150, -0.5);
    await userEvent.click(view.canvas, { button: 'right' });
    expect(next()).toEqual(['pressed.aim', 'released.aim']);
  });

  test('a finger presses where it lands, and is over nothing once it lifts', async () => {
    const { game, view, next } = await listening();
    const touch = (type, buttons) =>
      view.canvas.dispatchEvent(
        new PointerEvent(type, {
          pointerType: 'touch',
          isPrimary: true,
          bubbles: true,
          buttons,
          clientX: 30,
          clientY: 40,
        }),
      );
    touch('pointerdown', 1);
    touch('pointerup', 0);
    expect(next()).toEqual(['pointer.down', 'pointer.up']);
    expect(game.input.pointer).toMatchObject({ x: 30, y: 40, over: false });
  });

  test('a click goes through a transparent canvas to the page, and the game hears it too', async () => {
    const page = box('width:200px;height:100px');
    let clicks = 0;
    page.addEventListener('click', () => clicks++);
    const { next } = await listening({ transparent: true, parent: box('pointer-events:none') });
    await userEvent.click(page);
    expect([clicks, next()]).toEqual([1, ['pointer.down', 'pointer.up']]);
  });
});

test('gamepads give buttons and analogue axes with a dead zone, and let go when unplugged', async () => {
  const pad = (index, axes, pressed) => ({
    index,
    axes,
    buttons: [0, 1].map((i) => ({ value: Number(i === pressed) })),
  });
  let pads: unknown[] = [pad(0, [0.1, -0.1], 0)];
  override(navigator, 'getGamepads', () => pads);
  const { game, view, next } = await listening();
  const polled = () => {
    view.render();
    return [next(), game.input.axis('left', 'right')];
  };
  expect(polled()).toEqual([['pressed.jump'], 0]);
  pads = [pad(0, [-0.8, 0], 0), pad(1, [0, 0], 1)];
  expect(polled()).toEqual([['pressed.left', 'pressed.second'], -0.75]);
  pads = [null, null];
  expect(polled()).toEqual([['released.jump', 'released.left', 'released.second'], 0]);
});
