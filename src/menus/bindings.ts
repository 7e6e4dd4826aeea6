import { type Game, TickstageError } from '../index.js';
import { checkKeys, getOrMake, localBindings } from '../utils/index.js';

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

/** Options of `nameOfBinding`. */
export interface BindingOptions {
  /** The first by default. In a match it is always this machine's. */
  player?: number;
  /** A key by default, or a gamepad's button. */
  device?: 'key' | 'button';
}

/**
 * What to press for an action, as the controls menu names it: "X", "Space" or "←", and "" if there is nothing. Bindings
 * are no part of the world, so use it only to draw, or on the page.
 */
export function nameOfBinding(game: Game, action: string, options: BindingOptions = {}): string {
  checkKeys(options, ['player', 'device'], 'nameOfBinding');
  const { player = 0, device = 'key' } = options;
  if (!game.inputs[player]) throw new TickstageError(`There is no player ${player}: they count from 0.`);
  if (device !== 'key' && device !== 'button')
    throw new TickstageError(`The device of nameOfBinding must be "key" or "button", but is "${device}".`);
  // Throws for an action that the game lacks.
  game.input.held(action);
  const all = localBindings(game);
  return nameOfCode(firstOf((all[player] ?? all[0])[action], device) ?? '');
}

const defaults = new WeakMap<Game, Bindings[]>();

/** A player's bindings as they were before the menus first changed any. */
export function defaultBindings(game: Game, player: number): Bindings {
  const known = getOrMake(defaults, game, () => []);
  // In a match, the others are not at this machine yet.
  known.push(...localBindings(game).slice(known.length));
  return known[player];
}

/** The one that the controls menu shows. */
export function firstOf(codes: readonly string[], device: Device | undefined): string | undefined {
  return codes.find((code) => deviceOf(code) === device);
}

/** One action of one player. */
export interface Control {
  readonly player: number;
  readonly action: string;
}

/**
 * Makes a code the first of its device for a control, in place of the one that was. Any other of `actions` loses it, so
 * that no press does two things: a key for every player, and a button for this one, whose pad it is. Those whose first
 * it was get the replaced one, and are returned.
 */
export function rebind(game: Game, { player, action }: Control, code: string, actions: readonly string[]): Control[] {
  const all = localBindings(game);
  const codesOf = (control: Control): readonly string[] => all[control.player][control.action];
  const own = all[player][action];
  const device = deviceOf(code);
  const replaced = own.includes(code) ? code : firstOf(own, device);
  const players = device === 'key' ? [...all.keys()] : [player];
  const holders = (replaced === code ? [] : players)
    .flatMap((each) => actions.map((name) => ({ player: each, action: name })))
    .filter((other) => codesOf(other).includes(code));
  const swapped = holders.filter((other) => firstOf(codesOf(other), device) === code);
  for (const other of holders) {
    const instead = swapped.includes(other) && replaced ? replaced : [];
    const codes = codesOf(other).flatMap((each) => (each === code ? instead : each));
    game.inputs[other.player].bind(other.action, [...new Set(codes)]);
  }
  game.inputs[player].bind(action, [code, ...own.filter((each) => each !== replaced)]);
  return swapped;
}

/** For each player at this machine, only what they have changed, so that a later version's defaults reach the rest. */
export function changedBindings(game: Game): Bindings[] {
  return localBindings(game).map((bindings, player) =>
    Object.fromEntries(
      Object.entries(bindings).flatMap(([action, codes]) =>
        String(codes) === String(defaultBindings(game, player)[action]) ? [] : [[action, codes.filter(deviceOf)]],
      ),
    ),
  );
}

/** Takes what `changedBindings` gave, and passes over whatever no longer fits the game. */
export function restoreBindings(game: Game, stored: readonly unknown[]): void {
  for (const player of localBindings(game).keys()) {
    for (const [action, codes] of Object.entries(defaultBindings(game, player))) {
      const own = (stored[player] as Record<string, unknown> | undefined)?.[action];
      if (!Array.isArray(own)) continue;
      const known = own.filter((code) => typeof code === 'string' && deviceOf(code));
      game.inputs[player].bind(action, [...known, ...codes.filter((code) => !deviceOf(code))]);
    }
  }
}
