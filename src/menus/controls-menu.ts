import type { View } from '../browser/index.js';
import { checkKeys, checkText, checkView, localBindings } from '../utils/index.js';
import { type Control, type Device, defaultBindings, deviceOf, firstOf, nameOfCode, rebind } from './bindings.js';
import { askToConfirm } from './confirm.js';
import { current, type Live, labelsOf } from './labels.js';
import { COMMON_OPTIONS, commonOf, MenuDialog } from './menu.js';
import type { CommonMenuOptions, Menu, MenuButton } from './types.js';

/** Options of `openControlsMenu`. */
export interface ControlsMenuOptions extends CommonMenuOptions {
  /** The actions that the player may rebind, each with its label: `{ jump: 'Jump' }`. */
  actions: Live<Readonly<Record<string, string>>>;
  /** Called after each change, to keep the `bindings` of `game.inputs`. `createSettings` does that for you. */
  onChange?(menu: Menu): unknown;
  onClose?(): void;
}

export function checkActions(view: View, actions: Readonly<Record<string, string>>): void {
  for (const [action, label] of Object.entries(actions)) {
    // Throws for an action that the game lacks.
    view.game.input.held(action);
    checkText(label, `The label of action "${action}"`);
  }
}

/**
 * Opens a table of actions. Choosing one's key or button waits for the next that is pressed, and binds it. With several
 * players at this machine, its first row chooses whose they are.
 */
export function openControlsMenu(view: View, options: ControlsMenuOptions): Menu {
  checkView(view);
  checkKeys(options, [...COMMON_OPTIONS, 'actions', 'onChange', 'onClose'], 'openControlsMenu');
  checkActions(view, current(options.actions));
  const { game } = view;
  const say = labelsOf(options.labels);
  const common = commonOf(options);
  defaultBindings(game, 0);
  let chosen = 0;
  const players = (): number[] => [...localBindings(game).keys()];
  /** A match may have begun since the player was chosen. */
  const player = (): number => players()[chosen] ?? 0;
  const playerName = (each: number): string => say('playerNumber', String(each + 1));
  const labelOf = (action: string): string => current(options.actions)[action];
  const actions = (): string[] => Object.keys(current(options.actions));

  const describe = (other: Control): string =>
    other.player === player() ? labelOf(other.action) : `${labelOf(other.action)} (${playerName(other.player)})`;

  const capture = (action: string, device: Device): void => {
    const prompt = new MenuDialog(view, {
      ...common,
      title: say(device === 'key' ? 'pressKey' : 'pressButton', labelOf(action)),
      labels: () => ({ ...current(options.labels), close: say('cancel') }),
      items: [],
    });
    prompt.intercept = (code) => {
      // Escape is the keyboard's way out, unless it is being given back to the action that came with it.
      const isWayOut = code === 'Escape' && !defaultBindings(game, player())[action]?.includes(code);
      if (deviceOf(code) !== device || isWayOut) return false;
      prompt.close();
      const others = rebind(game, { player: player(), action }, code, actions());
      menu.refresh();
      menu.say(others.length > 0 ? say('swapped', others.map(describe).join(', ')) : '');
      options.onChange?.(menu);
      return true;
    };
  };

  const buttonOf = (action: string, device: Device): MenuButton => {
    const code = firstOf(localBindings(game)[player()][action], device);
    const label = code ? nameOfCode(code) : say('unbound');
    const name = `${say(device === 'key' ? 'keyFor' : 'buttonFor', labelOf(action))}: ${label}`;
    return { label, name, keepOpen: true, onSelect: () => capture(action, device) };
  };

  const reset = async (): Promise<void> => {
    if (!(await askToConfirm(view, { ...common, title: say('askReset'), confirm: say('reset') }))) return;
    // Of every player, for a key may have been swapped between two.
    for (const [each, bindings] of localBindings(game).entries()) {
      for (const action of actions())
        game.inputs[each].bind(action, defaultBindings(game, each)[action] ?? bindings[action]);
    }
    menu.say('');
    options.onChange?.(menu);
  };

  const menu: Menu = new MenuDialog(view, {
    ...common,
    className: `menu-controls ${common.className ?? ''}`,
    onClose: options.onClose,
    title: () => say('controls'),
    text: () => say('columns'),
    items: () => [
      players().length > 1 && {
        label: say('player'),
        value: player(),
        options: players().map((value) => ({ value, label: playerName(value) })),
        onChange: (value: number) => (chosen = value),
      },
      ...actions().map((action) => ({
        label: labelOf(action),
        buttons: [buttonOf(action, 'key'), buttonOf(action, 'button')],
      })),
      { label: say('reset'), keepOpen: true, onSelect: reset },
    ],
  });
  return menu;
}
