import type { View } from '../browser/index.js';
import { checkKeys } from '../utils/index.js';
import { labelsOf } from './labels.js';
import { COMMON_OPTIONS, commonOf, MenuDialog } from './menu.js';
import type { CommonMenuOptions } from './types.js';

/** Options of `askToConfirm`. */
export interface ConfirmOptions extends CommonMenuOptions {
  /** The question. */
  title: string;
  text?: string;
  /** The label of the button that agrees. Name the deed: "Quit". */
  confirm?: string;
}

/** Asks before something that cannot be undone. Cancel is highlighted, so a press too many does no harm. */
export function askToConfirm(view: View, options: ConfirmOptions): Promise<boolean> {
  checkKeys(options, [...COMMON_OPTIONS, 'title', 'text', 'confirm'], 'askToConfirm');
  const say = labelsOf(options.labels);
  const { title, text, confirm = say('confirm') } = options;
  let answer: (agrees: boolean) => void = () => {};
  const agree = (): void => {
    answer(true);
    menu.close();
  };
  const menu = new MenuDialog(view, {
    ...commonOf(options),
    title,
    text,
    closeButton: false,
    items: [{ label: say('cancel') }, { label: confirm, keepOpen: true, onSelect: agree }],
    onClose: () => answer(false),
  });
  menu.element.role = 'alertdialog';
  // The second half of a double click was meant for the button that asked.
  let isFirst = true;
  const onClick = (event: MouseEvent): void => {
    if (isFirst && event.detail > 1) event.stopPropagation();
    isFirst = false;
  };
  menu.element.addEventListener('click', onClick, { capture: true });
  return new Promise((resolve) => {
    answer = resolve;
  });
}
