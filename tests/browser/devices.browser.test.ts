import { createGame, defineObject } from 'tickstage';
import { describe, expect, test } from 'vitest';
import { userEvent } from 'vitest/browser';
import { box, handFrames, override, show } from './support.js';

async function listening(mountOptions = {}, more = {}) {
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
    ...more,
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

/** Returns whether the game took the event from the browser. */
const key = (type, init) => !window.dispatchEvent(new KeyboardEvent(type, { cancelable: true, ...init }));

describe('modifiers', () => {
  test.for([
    ['ctrlKey', 'ControlLeft'],
    ['altKey', 'AltRight'],
    ['metaKey', 'MetaLeft'],
  ])('a key with %s is the browser’s, until %s is bound', async ([flag, code]) => {
    const { game, next } = await listening();
    expect([key('keydown', { code: 'KeyA', [flag]: true }), next()]).toEqual([false, []]);
    expect([key('keydown', { code: 'KeyA', repeat: true }), next()]).toEqual([false, []]);
    key('keyup', { code: 'KeyA' });
    game.input.bind('aim', code);
    key('keydown', { code, [flag]: true });
    expect([key('keydown', { code: 'KeyA', [flag]: true }), next()]).toEqual([true, ['pressed.left', 'pressed.aim']]);
  });

  test('a key that was down before the modifier is released once', async () => {
    const { next } = await listening();
    key('keydown', { code: 'KeyA' });
    key('keydown', { code: 'KeyA', ctrlKey: true, repeat: true });
    expect(next()).toEqual(['pressed.left']);
    key('keyup', { code: 'KeyA', ctrlKey: true });
    expect(next()).toEqual(['released.left']);
  });

  test('AltGr is no shortcut, and does not hold Ctrl', async () => {
    const { game } = await listening({}, { crouch: 'ControlLeft' });
    const altGr = { ctrlKey: true, altKey: true, modifierAltGraph: true };
    const events = [
      { code: 'ControlLeft', key: 'Control', ctrlKey: true },
      { code: 'AltRight', key: 'AltGraph', ...altGr },
      { code: 'ControlLeft', key: 'Control', repeat: true, ...altGr },
      { code: 'KeyA', ...altGr },
    ].map((init) => Object.defineProperty(new KeyboardEvent('keydown', init), 'timeStamp', { value: 5 }));
    for (const event of events) window.dispatchEvent(event);
    game.step();
    expect([game.input.held('left'), game.input.held('crouch')]).toEqual([true, false]);
  });

  test('under Command, where macOS reports no release, each press counts and Shift stays down', async () => {
    const { next } = await listening({}, { command: 'MetaLeft', run: 'ShiftLeft' });
    key('keydown', { code: 'ShiftLeft' });
    key('keydown', { code: 'MetaLeft', metaKey: true });
    key('keydown', { code: 'KeyA', metaKey: true });
    next();
    key('keydown', { code: 'KeyA', metaKey: true });
    expect(next()).toEqual(['released.left', 'pressed.left']);
    key('keyup', { code: 'MetaLeft', key: 'Meta' });
    expect(next()).toEqual(['released.left', 'released.command']);
  });

  test('the wheel with Ctrl zooms the page', async () => {
    const { view, next } = await listening({}, { zoom: 'WheelUp' });
    const turn = (init) =>
      !view.canvas.dispatchEvent(new WheelEvent('wheel', { deltaY: -9, cancelable: true, ...init }));
    expect([turn({ ctrlKey: true }), next()]).toEqual([false, []]);
    expect([turn({}), next()]).toEqual([true, ['pressed.zoom', 'released.zoom']]);
  });
});

describe('several pointers and buttons', () => {
  const send = (target, type, pointerType, buttons, clientX = 30) =>
    target.dispatchEvent(
      new PointerEvent(type, { pointerType, isPrimary: true, bubbles: true, buttons, clientX, clientY: 40 }),
    );

  test.for([
    ['touch', 'mouse', 'Touch'],
    ['mouse', 'touch', 'MouseLeft'],
    ['mouse', 'pen', 'MouseLeft'],
    ['pen', 'mouse', 'MouseLeft'],
  ])('a press by %s is not disturbed by a %s', async ([first, second, code]) => {
    const { game, view, next } = await listening({}, { fire: code });
    send(view.canvas, 'pointerdown', first, 1);
    send(view.canvas, 'pointermove', second, 0, 90);
    expect([next(), game.input.pointer.x]).toEqual([['pressed.fire', 'pointer.down'], 30]);
    send(view.canvas, 'pointerdown', second, 1);
    send(view.canvas, 'pointerup', second, 0);
    expect(next()).toEqual([]);
    send(view.canvas, 'pointerup', first, 0);
    expect(next()).toEqual(['released.fire', 'pointer.up']);
  });

  test.for([
    ['MouseMiddle', 1, 4],
    ['MouseBack', 3, 8],
    ['MouseForward', 4, 16],
  ] as const)('%s is kept from the browser where it is bound and pressed on the game', async ([code, button, bits]) => {
    const { game, view } = await listening();
    const isTaken = (target) => {
      send(target, 'pointerdown', 'mouse', bits);
      send(target, 'pointerup', 'mouse', 0);
      return !target.dispatchEvent(new MouseEvent('mouseup', { button, bubbles: true, cancelable: true }));
    };
    expect(isTaken(view.canvas)).toBe(false);
    game.input.bind('aim', code);
    expect([isTaken(view.canvas), isTaken(document.body)]).toEqual([true, false]);
  });

  test('a transparent game hears the wheel, and leaves it to the page too', async () => {
    const { next } = await listening({ transparent: true }, { zoom: 'WheelUp' });
    const init = { deltaY: -9, cancelable: true, bubbles: true, clientX: 9, clientY: 9 };
    expect(document.body.dispatchEvent(new WheelEvent('wheel', init))).toBe(true);
    expect(next()).toEqual(['pressed.zoom', 'released.zoom']);
  });
});

describe('gamepads', () => {
  async function withPad(mapping: string, more = {}) {
    const pad = { index: 0, id: 'pad', connected: true, mapping, axes: [0, 0], buttons: [{ value: 0 }] };
    override(navigator, 'getGamepads', () => [pad]);
    const { view, next } = await listening({}, more);
    return (changes = {}) => {
      Object.assign(pad, changes);
      view.render();
      return next();
    };
  }

  test('a page that may not use them runs without', async () => {
    override(navigator, 'getGamepads', () => {
      throw new DOMException('Not allowed', 'SecurityError');
    });
    const frame = handFrames();
    const { game } = await listening({ run: true });
    for (const time of [0, 50]) frame(time);
    expect(game.stepCount).toBe(3);
  });

  test('one of unknown layout gives four buttons, and a stick once that has been in the middle', async () => {
    const polled = await withPad('', { look: 'PadRightStickLeft', menu: 'PadStart' });
    expect(polled({ axes: [-1, 0, -1, 0] })).toEqual([]);
    polled({ axes: [0, 0, -1, 0] });
    const buttons = Array(12).fill({ value: 1 });
    expect(polled({ axes: [-1, 0, -1, 0], buttons })).toEqual(['pressed.jump', 'pressed.left']);
  });

  test('a held button is not pressed anew when the window loses focus, and ends with its pad', async () => {
    const polled = await withPad('standard');
    expect(polled({ buttons: [{ value: 1 }] })).toEqual(['pressed.jump']);
    window.dispatchEvent(new Event('blur'));
    expect(polled()).toEqual([]);
    expect(polled({ connected: false })).toEqual(['released.jump']);
  });
});

test('an anchor is let go when its instance ends', async () => {
  const { game, view } = await listening();
  const [ear] = game.all();
  const [label, own] = [document.createElement('span'), add(view.overlay, 'span', '')];
  for (const element of [label, own]) view.anchor(element, ear);
  ear.destroy();
  view.render();
  expect([label.isConnected, own.isConnected, own.style.visibility]).toEqual([false, true, 'hidden']);
});
