import type { View } from '../browser/index.js';
import { focusedNear, html } from '../dom/elements.js';
import { patch } from '../dom/patch.js';
import { checkKeys, checkText, checkView, holdGame, messageOf } from '../utils/index.js';
import { current, labelsOf, type Say } from './labels.js';
import { adjust, commandFor, ENABLED, neighbour } from './navigation.js';
import { type Control, checkItem, rowOf } from './rows.js';
import { MenuStack, type Stacked } from './stack.js';
import { MENU_STYLE } from './style.js';
import type { CommonMenuOptions, Menu, MenuItem, MenuOptions } from './types.js';

export const COMMON_OPTIONS = ['labels', 'pause', 'className', 'lang'];
const OPTIONS = [
  ...COMMON_OPTIONS,
  'title',
  'text',
  'items',
  'dismissible',
  'closeButton',
  'closeOn',
  'onClose',
  'onMove',
];
/** In CSS pixels. Over a smaller picture, as on a phone, a menu takes the whole window. */
const LEAST_ROOM = { width: 480, height: 400 };

export function commonOf({ labels, pause, className, lang }: CommonMenuOptions): CommonMenuOptions {
  return { labels, pause, className, lang };
}

/** A modal `<dialog>`, so that the browser keeps the focus in it, gives that back, and makes the rest of the page inert. */
export class MenuDialog implements Menu, Stacked {
  readonly element: HTMLDialogElement;
  isOpen = true;
  /** Sees each press first, and returns true to keep it. */
  intercept?: (code: string) => boolean;
  private readonly heading = html('h2', { class: 'menu-title' });
  private readonly paragraph = html('p', { class: 'menu-text' });
  private readonly list = html('ul', { class: 'menu-list' });
  private readonly status = html('p', { class: 'menu-status', role: 'status' });
  private readonly closer = html('button', { type: 'button', class: 'menu-button menu-close' });
  private readonly panel: HTMLElement;
  private readonly words: Say;
  private readonly stack: MenuStack;
  private readonly release: (() => void) | undefined;
  private controls: Control[] = [];
  private wasPointedAt = false;

  constructor(
    private readonly view: View,
    private readonly options: MenuOptions,
  ) {
    checkView(view);
    checkKeys(options, OPTIONS, 'openMenu');
    const { className = '', pause = true, dismissible = true, closeButton = dismissible, closeOn } = options;
    // Throws for an action that the game lacks.
    if (closeOn !== undefined) view.game.input.held(closeOn);
    this.words = labelsOf(options.labels);
    const footer = html('div', { class: 'menu-footer' }, this.status, closeButton && this.closer);
    const body = html('div', { class: 'menu-body' }, this.paragraph, this.list);
    this.panel = html('div', { class: 'menu-panel' }, this.heading, body, footer);
    this.element = html(
      'dialog',
      { class: `tickstage-menu ${className}`.trim() },
      html('style', {}, MENU_STYLE),
      this.panel,
    );
    this.refresh();
    this.listen();
    view.root.append(this.element);
    try {
      this.element.showModal();
    } catch (error) {
      this.element.remove();
      throw error;
    }
    this.stack = MenuStack.of(view);
    this.stack.add(this);
    this.release = pause ? holdGame(view.game) : undefined;
    this.highlight(neighbour(this.panel, null, 'first'));
  }

  refresh(): void {
    if (!this.isOpen) return;
    const { element, options, words } = this;
    const items = current(options.items).filter((item): item is MenuItem => Boolean(item));
    const title = checkText(current(options.title), 'The title of a menu');
    const text = current(options.text);
    items.forEach(checkItem);
    const hadFocus = element.contains(focusedNear(element));
    this.controls = [];
    patch(this.list, ...items.map((item) => rowOf(item, this.controls, words)));
    patch(this.heading, title);
    patch(this.paragraph, text);
    patch(this.closer, words('close'));
    element.ariaLabel = title;
    element.ariaDescription = text ?? null;
    if (options.lang) element.lang = current(options.lang);
    for (const field of this.list.querySelectorAll<HTMLInputElement>('input, select'))
      field.value = String((this.controlOf(field) as { value: unknown }).value);
    if (hadFocus && !focusedNear(element)?.matches(ENABLED)) this.highlight(neighbour(this.panel, null, 'first'));
  }

  say(text: string): void {
    this.status.textContent = text;
  }

  close(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    // First, because the menu underneath must be visible to get the focus back.
    this.stack.remove(this);
    this.element.close();
    this.element.remove();
    this.release?.();
    this.options.onClose?.();
  }

  press(code: string): boolean {
    if (this.intercept?.(code)) return true;
    const { closeOn, onMove } = this.options;
    const closes = closeOn !== undefined && this.view.game.input.bindings[closeOn]?.includes(code);
    const command = commandFor(code) ?? (closes ? 'back' : undefined);
    const focused = focusedNear(this.element);
    const isSideways = command === 'left' || command === 'right';
    if (!command) return false;
    if (command === 'back') this.dismiss();
    else if (command === 'select' && focused?.matches(ENABLED)) {
      if (focused.matches('select')) adjust(focused, 1);
      else this.select(focused);
    } else if (!isSideways || !adjust(focused, command === 'right' ? 1 : -1)) {
      const next = neighbour(this.panel, focused, command);
      this.highlight(next);
      if (next && next !== focused) onMove?.();
    }
    return true;
  }

  /** Over the part of the game that can be seen, if there is room. */
  place(): void {
    const { clientWidth, clientHeight } = document.documentElement;
    const { top, right, bottom, left } = this.view.root.getBoundingClientRect();
    const inset = [top, clientWidth - right, clientHeight - bottom, left].map((gap) => Math.max(0, gap));
    const fits =
      clientWidth - inset[1] - inset[3] >= LEAST_ROOM.width && clientHeight - inset[0] - inset[2] >= LEAST_ROOM.height;
    this.element.style.inset = fits ? inset.map((gap) => `${gap}px`).join(' ') : '0';
    this.element.querySelector(':focus')?.closest('.menu-row')?.scrollIntoView({ block: 'nearest' });
  }

  private listen(): void {
    const { element } = this;
    const controlAt = ({ target }: Event): HTMLElement | null => (target as Element).closest(ENABLED);
    element.addEventListener('pointerdown', () => {
      this.wasPointedAt = true;
    });
    // A press on the text or beside the panel must not take the highlight away.
    element.addEventListener('mousedown', (event) => controlAt(event) || event.preventDefault());
    element.addEventListener('click', (event) => {
      const control = controlAt(event);
      // The finger that opened the menu clicks whatever is under it as it lifts.
      if (!control || (event.detail > 0 && !this.wasPointedAt)) return;
      control.focus({ preventScroll: true });
      this.select(control);
    });
    element.addEventListener('input', ({ target }) => {
      const { value } = target as HTMLInputElement;
      const control = this.controlOf(target as Element) as { onChange(value: unknown): unknown };
      this.attempt(() => control.onChange('options' in control ? value : Number(value)));
    });
    // There is one highlight, whether the mouse or the keys moved last.
    element.addEventListener('pointermove', (event) => {
      const isHover = event.pointerType === 'mouse' && event.buttons === 0 && (event.movementX || event.movementY);
      if (isHover && controlAt(event)?.matches('button')) controlAt(event)?.focus({ preventScroll: true });
    });
    // Android's Back.
    element.addEventListener('cancel', (event) => {
      event.preventDefault();
      this.dismiss();
    });
    // A browser lets a page refuse that only once in a row.
    element.addEventListener('close', () => {
      if (!this.isOpen || element.open) return;
      if (this.options.dismissible === false && element.isConnected) element.showModal();
      else this.close();
    });
  }

  private dismiss(): void {
    if (this.options.dismissible !== false) this.close();
  }

  private controlOf(element: Element): Control | undefined {
    return this.controls[Number(element.getAttribute('data-control') ?? -1)];
  }

  private select(element: Element): void {
    const control = this.controlOf(element);
    if (!control) this.close();
    else if ('checked' in control) this.attempt(() => control.onChange(!control.checked));
    else if (!('value' in control)) {
      if (!control.keepOpen) this.close();
      this.attempt(() => control.onSelect?.(this));
    }
  }

  private attempt(work: () => unknown): void {
    const run = async (): Promise<void> => {
      try {
        const result = work();
        this.refresh();
        await result;
      } finally {
        this.refresh();
      }
    };
    run().catch((error) => {
      this.say(messageOf(error));
      reportError(error);
    });
  }

  private highlight(element: HTMLElement | undefined): void {
    element?.focus({ preventScroll: true });
    element?.closest('.menu-row')?.scrollIntoView({ block: 'nearest' });
  }
}

/** Opens a list of buttons, sliders, choices and toggles over the game, and over any menu that is open. */
export function openMenu(view: View, options: MenuOptions): Menu {
  return new MenuDialog(view, options);
}
