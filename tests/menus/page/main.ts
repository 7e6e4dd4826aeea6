import { createGame, createSaveSlots, defineObject } from 'tickstage';
import { indexedDbStorage, mount } from 'tickstage/browser';
import * as menus from 'tickstage/menus';

// A tiny game with every menu. Nothing moves unless the test steps it.

const BUTTONS = { A: 0, B: 1, Y: 3, Start: 9, Up: 12, Down: 13, Left: 14, Right: 15 };
const gamepad = { index: 0, axes: [0, 0], buttons: Array.from({ length: 16 }, () => ({ value: 0 })) };
navigator.getGamepads = () => [gamepad] as never;

const Hero = defineObject({
  name: 'hero',
  on: {
    step: (me) => me.x++,
    'pressed.jump': (me) => me.game.globals.jumps++,
  },
});
const Sky = defineObject({ name: 'sky', on: { drawGui: (_, gfx) => gfx.rect(0, 0, 160, 90, { color: 0x3070c0 }) } });

/** A game that draws nothing needs no WebGL, which is slow in software. */
async function start(stored = new Map(), { draws = false, players = 1 } = {}) {
  (window as any).t?.game.dispose();
  const input = {
    left: ['ArrowLeft', 'StickLeft'],
    right: ['ArrowRight', 'StickRight'],
    jump: ['Space', 'PadA', 'ButtonJump'],
    dash: ['KeyX', 'PadB', 'ButtonDash'],
    pause: ['Escape', 'KeyP', 'PadStart', 'ButtonPause'],
  };
  const objects = draws ? [Hero, Sky] : [Hero];
  const game = createGame({ width: 160, height: 90, objects, input, players, globals: { jumps: 0 } });
  const [hero] = objects.map((object) => game.spawn(object));
  const view = await mount(game, { parent: document.querySelector('main')!, run: false });
  const slots = createSaveSlots<any>(game, {
    get: async (key) => stored.get(key),
    set: async (key, value) => void stored.set(key, value),
    delete: async (key) => void stored.delete(key),
    keys: async () => [...stored.keys()],
  });
  const dialogue = { charactersPerSecond: 45 };
  const list = [
    { code: 'en', name: 'English' },
    { code: 'fr', name: 'Français' },
  ];
  const languages = { list, current: 'en' };
  const own = { shake: true };
  const settings = menus.createSettings(view, {
    profile: slots.profile,
    volumes: { music: 'Music', effects: 'Effects' },
    dialogue,
    languages,
    actions: { left: 'Left', right: 'Right', jump: 'Jump', dash: 'Dash', pause: 'Pause' },
    labels: () => (languages.current === 'fr' ? { settings: 'Réglages' } : {}),
    items: () => [{ label: 'Shake', checked: own.shake, onChange: (on) => (own.shake = on) }],
  });
  await settings.ready;
  const describe = ({ line }) => [line];
  const meta = () => ({ line: `At ${hero.x}, where a line that is far too long for any phone goes on and on` });
  const pause = () =>
    menus.openMenu(view, {
      title: 'Paused',
      closeOn: 'pause',
      items: [
        { label: 'Resume' },
        { label: 'Unavailable', disabled: true },
        { label: 'Saves', keepOpen: true, onSelect: () => menus.openSaveMenu(view, { slots, meta, describe }) },
        { label: 'Settings', keepOpen: true, onSelect: settings.open },
      ],
    });
  game.phase$('endStep').subscribe(() => game.input.pressed('pause') && pause());
  const controls = menus.mountTouchControls(view, {
    stick: true,
    buttons: [
      { code: 'ButtonJump', label: 'Jump' },
      { code: 'ButtonDash', label: 'Dash' },
      { code: 'ButtonPause', label: 'Pause', place: 'top' },
    ],
  });
  const hold = (name, value) => {
    gamepad.buttons[BUTTONS[name]].value = value;
    view.render();
  };
  const t = { game, hero, view, slots, stored, dialogue, languages, own, settings, controls, pause, hold, gamepad };
  Object.assign(window, { t });
}

Object.assign(window, { start, menus, createSaveSlots, indexedDbStorage });
