import { focusedNear } from '../../dom/elements.js';
import type { Box } from './box.js';

type Control = (box: Box) => void;

const confirm: Control = (box) => {
  const focused = focusedNear(box.root);
  const isOnButton = focused instanceof HTMLButtonElement && box.root.contains(focused);
  if (isOnButton) focused.click();
  else if (box.backlog.isOpen) box.tools.backlog.click();
  // With no choice highlighted, the press only highlights one.
  else if (box.choiceButtons.length > 0) box.primary.focus();
  else box.primary.click();
};

const bind = (codes: string, control: Control): [string, Control][] => codes.split(' ').map((code) => [code, control]);

const MOVES = new Map([
  ...bind('ArrowUp PadUp PadLeftStickUp', (box) => box.move(-1)),
  ...bind('ArrowDown PadDown PadLeftStickDown', (box) => box.move(1)),
  ...bind('ArrowLeft PadLeft', (box) => box.move(box.isRightToLeft ? 1 : -1)),
  ...bind('ArrowRight PadRight', (box) => box.move(box.isRightToLeft ? -1 : 1)),
  // Kept from the game, so that a diagonal push does not move the player, and otherwise ignored.
  ...bind('PadLeftStickLeft PadLeftStickRight', () => {}),
]);
const ALWAYS = new Map([
  ...MOVES,
  ...bind('Enter NumpadEnter Space PadA', confirm),
  ...bind('KeyL PadY', (box) => box.tools.backlog.click()),
  ...bind('PadX', (box) => box.tools.auto.click()),
  ...bind('PadRB', (box) => box.tools.skip.click()),
]);
const IN_BACKLOG = new Map([
  ...bind('Escape Backspace PadB', (box) => box.tools.backlog.click()),
  ...bind('PageUp PadLB', (box) => box.move(-4)),
  ...bind('PageDown', (box) => box.move(4)),
]);
const WITH_ROLLBACK = new Map(bind('Backspace PageUp PadLB', (box) => box.tools.back.click()));

export function isBack(code: string): boolean {
  return WITH_ROLLBACK.has(code);
}

/** What a key or pad button does in the box just now. Without a control, it is the game's. */
export function controlFor(box: Box, code: string): Control | undefined {
  if (!box.isShown) return WITH_ROLLBACK.get(code);
  if (box.backlog.isOpen) return IN_BACKLOG.get(code) ?? ALWAYS.get(code);
  const numbered = box.choiceButtons[Number(/^(?:Digit|Numpad)(\d)$/.exec(code)?.[1]) - 1];
  if (numbered) return () => numbered.click();
  return ALWAYS.get(code) ?? (box.tools.back.hidden ? undefined : WITH_ROLLBACK.get(code));
}

/** Whether holding it down does it again. */
export function repeats(code: string): boolean {
  return MOVES.has(code);
}
