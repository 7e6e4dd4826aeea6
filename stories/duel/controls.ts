const pad = (way: string) => [`Pad${way}`, `PadLeftStick${way}`, `Stick${way}`];

/** What both players start with. Keys reach only the first, and a pad the player who holds it. */
export const input = {
  left: ['KeyA', ...pad('Left')],
  right: ['KeyD', ...pad('Right')],
  up: ['KeyW', ...pad('Up')],
  down: ['KeyS', ...pad('Down')],
  light: ['KeyF', 'PadX', 'Light'],
  heavy: ['KeyG', 'PadY', 'Heavy'],
  special: ['KeyH', 'PadB', 'Gale'],
};

/** The second player's side of the keyboard. */
export const secondKeys = {
  left: 'ArrowLeft',
  right: 'ArrowRight',
  up: 'ArrowUp',
  down: 'ArrowDown',
  light: 'Comma',
  heavy: 'Period',
  special: 'Slash',
};

export type Action = keyof typeof input;
export const ACTIONS = Object.keys(input) as Action[];

export const padCodes = (action: Action): string[] => input[action].filter((code) => code.startsWith('Pad'));

export const touchCodes = (action: Action): string[] => input[action].filter((code) => !/^(Key|Pad)/.test(code));

export const players = [
  {},
  { input: Object.fromEntries(ACTIONS.map((action) => [action, [secondKeys[action], ...padCodes(action)]])) },
];

export const touchButtons = ['Light', 'Heavy', 'Gale'].map((code) => ({ code, label: code }));

export const controls = {
  'W A S D': 'fox: move, and hold back to block',
  'F G H': 'fox: light, heavy, gale',
  '↑ ← ↓ →': 'hare: move',
  ', . /': 'hare: light, heavy, gale',
};
