import type { Game } from '../index.js';
import { getOrMake } from '../utils/index.js';

export type Device = 'key' | 'button';
export type Bindings = Readonly<Record<string, readonly string[]>>;

/** The `code`s of a keyboard. Others, such as those of the mouse and of touch controls, are never rebound. */
const KEY =
  /^(Key[A-Z]|Digit\d|F\d+|Numpad\w+|Arrow(Left|Right|Up|Down)|(Shift|Control|Alt|Meta|Bracket)(Left|Right)|Page(Up|Down)|Intl\w+|(Caps|Num|Scroll)Lock|Space|Enter|Escape|Tab|Back(space|quote|slash)|Comma|Period|Slash|Semicolon|Quote|Minus|Equal|Insert|Delete|Home|End|Pause|ContextMenu)$/;

export function deviceOf(code: string): Device | undefined {
  return code.startsWith('Pad') ? 'button' : KEY.test(code) ? 'key' : undefined;
}

/** `KeyX` as "X", and `PadLeftStickUp` as "Left Stick Up". */
export function nameOfCode(code: string): string {
  const arrow = { ArrowLeft: '←', ArrowRight: '→', ArrowUp: '↑', ArrowDown: '↓' }[code];
  const name = code.replace(/^Pad(?=Up$|Down$|Left$|Right$)/, 'D-pad').replace(/^(Key|Digit|Pad\d*)/, '');
  return arrow ?? name.replace(/([a-z])([A-Z\d])/g, '$1 $2');
}

const defaults = new WeakMap<Game, Bindings>();

/** The bindings as they were before the menus first changed any. */
export function defaultBindings(game: Game): Bindings {
  return getOrMake(defaults, game, () => game.input.bindings);
}

/** The one that the controls menu shows. */
export function firstOf(codes: readonly string[], device: Device | undefined): string | undefined {
  return codes.find((code) => deviceOf(code) === device);
}

/**
 * Makes a code the first of its device for an action, in place of the one that was. Any other of `actions` loses it, so
 * that no press does two things. Those whose first it was get the replaced one, and are returned.
 */
export function rebind({ input }: Game, action: string, code: string, actions: readonly string[]): string[] {
  const own = input.bindings[action];
  if (own.includes(code)) {
    input.bind(action, [code, ...own.filter((each) => each !== code)]);
    return [];
  }
  const device = deviceOf(code);
  const replaced = firstOf(own, device);
  const swapped = actions.filter((other) => firstOf(input.bindings[other], device) === code);
  for (const other of actions) {
    const instead = swapped.includes(other) && replaced ? replaced : [];
    input.bind(other, [...new Set(input.bindings[other].flatMap((each) => (each === code ? instead : each)))]);
  }
  input.bind(action, [code, ...own.filter((each) => each !== replaced)]);
  return swapped;
}

/** Only what the player has changed, so that a later version's defaults reach the rest. */
export function changedBindings(game: Game): Bindings {
  const before = defaultBindings(game);
  return Object.fromEntries(
    Object.entries(game.input.bindings).flatMap(([action, codes]) =>
      String(codes) === String(before[action]) ? [] : [[action, codes.filter(deviceOf)]],
    ),
  );
}

/** Takes what `changedBindings` gave, and passes over whatever no longer fits the game. */
export function restoreBindings(game: Game, stored: unknown): void {
  for (const [action, codes] of Object.entries(defaultBindings(game))) {
    const own = (stored as Record<string, unknown> | undefined)?.[action];
    if (!Array.isArray(own)) continue;
    const known = own.filter((code) => typeof code === 'string' && deviceOf(code));
    game.input.bind(action, [...known, ...codes.filter((code) => !deviceOf(code))]);
  }
}
