import type { View } from '../browser/index.js';
import { getOrMake } from '../utils/index.js';
import { commandFor, repeats } from './navigation.js';

/** What the stack needs of an open menu. */
export interface Stacked {
  readonly element: HTMLDialogElement;
  /** Gets each new press, and the repeats of arrows. False leaves a key to the browser, as Tab is. */
  press(code: string): boolean;
  place(): void;
  close(): void;
}

/** A stick must go this far to act, so that one pushed aslant does not do two things, and come back this far to act again. */
const PRESSED_FROM = 0.75;
const RELEASED_BELOW = 0.4;
const FIRST_REPEAT_MILLISECONDS = 400;
const REPEAT_MILLISECONDS = 110;

const stacks = new WeakMap<View, MenuStack>();

/**
 * The open menus of a view. The topmost gets all keys and pads. A press goes wholly to the game or wholly to the menus,
 * so the one that closes a menu does not also attack or open it again. That is why this outlives the menus.
 */
export class MenuStack {
  private readonly open: Stacked[] = [];
  private readonly keys = new Set<string>();
  /** The claimed codes of pads, each with the time of its next repeat once it has acted. */
  private readonly buttons = new Map<string, number | undefined>();

  static of(view: View): MenuStack {
    return getOrMake(stacks, view, () => new MenuStack(view));
  }

  private constructor(view: View) {
    const { signal } = view;
    const capturing = { signal, capture: true };
    window.addEventListener('keydown', (event) => this.onKeyDown(event), capturing);
    window.addEventListener('keyup', (event) => this.onKeyUp(event), capturing);
    window.addEventListener('blur', () => this.keys.clear(), { signal });
    window.addEventListener('resize', () => this.place(), { signal });
    window.addEventListener('scroll', () => this.place(), { signal });
    document.addEventListener('fullscreenchange', () => this.raise(), { signal });
    view.claimInput((code, value, isDown) => code.startsWith('Pad') && this.onPad(code, value, isDown));
    signal.addEventListener('abort', () => {
      for (const menu of this.open.toReversed()) menu.close();
    });
  }

  add(menu: Stacked): void {
    this.open.push(menu);
    this.place();
  }

  remove(menu: Stacked): void {
    this.open.splice(this.open.indexOf(menu), 1);
    this.place();
  }

  /** The topmost menu, unless a modal dialog of the page's or of another view's lies over it. */
  private get top(): Stacked | undefined {
    const top = this.open.at(-1);
    const modal = document.activeElement?.closest('dialog:modal');
    return modal && modal !== top?.element && !modal.contains(top?.element ?? null) ? undefined : top;
  }

  private place(): void {
    for (const menu of this.open) {
      menu.element.toggleAttribute('data-covered', menu !== this.open.at(-1));
      menu.place();
    }
  }

  /** An element that goes full screen covers the dialogs that were open, and would leave them unseen but modal. */
  private raise(): void {
    const focused = this.open.at(-1)?.element.querySelector<HTMLElement>(':focus');
    for (const { element } of this.open.toReversed()) element.close();
    for (const { element } of this.open) element.showModal();
    this.place();
    focused?.focus();
  }

  private onKeyDown(event: KeyboardEvent): void {
    const { code, repeat, key } = event;
    const { top, keys } = this;
    if (!repeat) keys.delete(code);
    if (!top && !keys.has(code)) return;
    event.stopImmediatePropagation();
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !/^(Control|Alt|Meta)/.test(key);
    if (isShortcut) return;
    if (!repeat) keys.add(code);
    const acts = top && (!repeat || (keys.has(code) && repeats(commandFor(code))));
    if (acts ? top.press(code) : code !== 'Tab') event.preventDefault();
  }

  private onKeyUp(event: KeyboardEvent): void {
    // Space would click, as it goes up, whichever button has the focus by then.
    if (this.keys.delete(event.code) || this.top) event.preventDefault();
  }

  private onPad(code: string, value: number, isDown: boolean): boolean {
    const { buttons } = this;
    // `Pad1A` comes after `PadA`, and is claimed if that was.
    const onAnyPad = code.replace(/^Pad\d+/, 'Pad');
    if (value === 0) buttons.delete(code);
    if (value === 0 || isDown) return false;
    if (code !== onAnyPad) return buttons.has(onAnyPad);
    const { top } = this;
    if (!top) return buttons.has(code);
    const due = value < RELEASED_BELOW ? undefined : buttons.get(code);
    const now = performance.now();
    const acts = value >= PRESSED_FROM && (due === undefined || (now >= due && repeats(commandFor(code))));
    buttons.set(code, acts ? now + (due === undefined ? FIRST_REPEAT_MILLISECONDS : REPEAT_MILLISECONDS) : due);
    if (acts) top.press(code);
    return true;
  }
}
