import { html } from '../dom/elements.js';
import { TickstageError } from '../index.js';
import { checkFinite, checkKeys, checkPositive, checkText } from '../utils/index.js';
import type { Say } from './labels.js';
import type { MenuButton, MenuChoice, MenuItem, MenuSlider, MenuToggle } from './types.js';

/** What one focusable element stands for. */
export type Control = MenuButton | MenuSlider | MenuChoice | MenuToggle;

const KINDS = {
  buttons: ['label', 'details', 'image', 'buttons'],
  options: ['label', 'value', 'options', 'onChange'],
  checked: ['label', 'checked', 'onChange'],
  value: ['label', 'value', 'min', 'max', 'step', 'text', 'onChange'],
  label: ['label', 'name', 'disabled', 'onSelect', 'keepOpen'],
};

export function checkItem(item: MenuItem): void {
  const what = `The menu item "${checkText(item?.label, 'The label of a menu item')}"`;
  const keys = Object.entries(KINDS).find(([key]) => key in item)?.[1] ?? KINDS.label;
  checkKeys(item, keys, what);
  const { onChange, onSelect = () => {} } = item as Partial<MenuButton & MenuToggle>;
  const needed = keys.includes('onChange') ? 'onChange' : 'onSelect';
  if (typeof { onChange, onSelect }[needed] !== 'function')
    throw new TickstageError(`${what} needs a function as its ${needed}.`);
  if ('buttons' in item) item.buttons.forEach(checkItem);
  else if ('options' in item) {
    if (!item.options.some(({ value }) => value === item.value))
      throw new TickstageError(`${what} has the value "${item.value}", which is none of its options.`);
  } else if ('value' in item) {
    checkFinite(item.value, `The value of slider "${item.label}"`);
    checkPositive((item.max ?? 1) - (item.min ?? 0), `The max less the min of slider "${item.label}"`);
    checkPositive(item.step ?? 1, `The step of slider "${item.label}"`);
  }
}

/** Builds a row. Each control is added to `controls`, and its element has that index as `data-control`. */
export function rowOf(item: MenuItem, controls: Control[], say: Say): HTMLElement {
  const of = (control: Control): { 'data-control': number } => ({ 'data-control': controls.push(control) - 1 });
  // Not `disabled`, which would drop the focus if it were there.
  const buttonOf = (button: MenuButton): HTMLElement =>
    html(
      'button',
      {
        type: 'button',
        class: 'menu-button',
        'aria-label': button.name,
        'aria-disabled': button.disabled && 'true',
        ...of(button),
      },
      button.label,
    );
  const row = (kind: string, ...children: (Node | false)[]): HTMLElement =>
    html('li', { class: `menu-row ${kind}` }, ...children);
  const label = html('span', { class: 'menu-label' }, item.label);
  const value = (text: string): HTMLElement => html('span', { class: 'menu-value', 'aria-hidden': 'true' }, text);

  if ('buttons' in item) {
    const { image, details = [], buttons } = item;
    return row(
      'menu-entry',
      image !== undefined &&
        html('span', { class: 'menu-image' }, image !== null && html('img', { src: image, alt: '' })),
      html('span', { class: 'menu-about' }, label, ...details.map((line) => html('small', {}, line))),
      html('span', { class: 'menu-buttons' }, ...buttons.map(buttonOf)),
    );
  }
  if ('options' in item) {
    const options = item.options.map(({ value, label, lang }) => html('option', { value, lang }, label));
    return row('menu-field', label, html('select', { 'aria-label': item.label, ...of(item) }, ...options));
  }
  if ('checked' in item) {
    const attributes = {
      type: 'button',
      role: 'switch',
      class: 'menu-button menu-toggle',
      'aria-checked': String(item.checked),
    };
    return row('', html('button', { ...attributes, ...of(item) }, label, value(say(item.checked ? 'on' : 'off'))));
  }
  if ('value' in item) {
    const { min = 0, max = 1, step = (max - min) / 10 } = item;
    const { text = `${Math.round(((item.value - min) / (max - min)) * 100)}%` } = item;
    const attributes = { type: 'range', min, max, step, 'aria-label': item.label, 'aria-valuetext': text };
    return row('menu-field', label, html('input', { ...attributes, ...of(item) }), value(text));
  }
  return row('', buttonOf(item));
}
