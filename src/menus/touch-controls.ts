import type { View } from '../browser/index.js';
import { html } from '../dom/elements.js';
import { TickstageError } from '../index.js';
import { checkKeys, checkText, checkView, pressOnView } from '../utils/index.js';
import { labelsOf, type MenuLabels } from './labels.js';
import { TOUCH_STYLE } from './style.js';

/** A round button on the screen. */
export interface TouchButton {
  /** The input code that it presses. Bind it in `createGame({ input })`, as you would a key. */
  readonly code: string;
  readonly label: string;
  /** By default under the right thumb, the first one nearest. `'top'` is out of the thumbs' way, for Pause. */
  readonly place?: 'bottom' | 'top';
}

/** Options of `mountTouchControls`. */
export interface TouchControlsOptions {
  /** A stick under the left thumb, which presses `StickLeft`, `StickRight`, `StickUp` and `StickDown`. */
  stick?: boolean;
  buttons?: readonly TouchButton[];
  /** By default they show on a touch device, or once the page is touched. */
  show?: 'touch' | 'always';
  labels?: Partial<MenuLabels>;
}

/** Touch controls on the page. */
export interface TouchControls {
  readonly element: HTMLElement;
  /** Lets go of all, and takes them away. Disposing their view does this too. */
  dispose(): void;
}

/** How far the knob goes from the middle, as a part of the stick's radius. */
const TRAVEL = 0.6;
const DEAD_ZONE = 0.2;
/** Coarse enough that a trembling thumb does not fill a recording. */
const LEVELS = 16;
/** In CSS pixels: the stick, or a button over another. */
const LEAST_ROOM_BELOW = 128;
const STICK_CODES = ['StickLeft', 'StickRight', 'StickUp', 'StickDown'];

function check(view: View, options: TouchControlsOptions): void {
  checkView(view);
  checkKeys(options, ['stick', 'buttons', 'show', 'labels'], 'mountTouchControls');
  const { stick, buttons = [], show = 'touch' } = options;
  const bound = Object.values(view.game.input.bindings).flat();
  const refuse = (problem: string): never => {
    throw new TickstageError(problem);
  };
  if (show !== 'touch' && show !== 'always') refuse(`The show of mountTouchControls must be 'touch' or 'always'.`);
  if (stick && !STICK_CODES.some((code) => bound.includes(code)))
    refuse(`No action is bound to the stick. Add ${STICK_CODES.join(', ')} to createGame's input.`);
  for (const button of buttons) {
    const what = `The touch button "${checkText(button?.label, 'The label of a touch button')}"`;
    checkKeys(button, ['code', 'label', 'place'], what);
    if (!['top', 'bottom', undefined].includes(button.place)) refuse(`${what} needs 'top' or 'bottom' as its place.`);
    if (!bound.includes(button.code))
      refuse(`${what} presses "${button.code}", which no action is bound to. Add it to createGame's input.`);
  }
}

/** From −1 to 1 each way, and no longer than 1. */
function tiltOf(stick: Element, { clientX, clientY }: PointerEvent): [x: number, y: number] {
  const { left, top, width } = stick.getBoundingClientRect();
  const [x, y] = [clientX - left, clientY - top].map((pixels) => ((2 * pixels) / width - 1) / TRAVEL);
  const tilt = Math.hypot(x, y);
  return tilt < DEAD_ZONE ? [0, 0] : [x / Math.max(1, tilt), y / Math.max(1, tilt)];
}

function isWithin(element: Element, { clientX, clientY }: PointerEvent): boolean {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return clientX >= left && clientX < right && clientY >= top && clientY < bottom;
}

/** Where an upright view has room, the picture goes to the top and the controls under it, so that no thumb hides it. */
function keepClearOfPicture({ root, canvas }: View, element: HTMLElement, signal: AbortSignal): void {
  const place = (): void => {
    element.toggleAttribute('data-below', root.clientHeight - canvas.offsetHeight >= LEAST_ROOM_BELOW);
    element.style.setProperty('--touch-picture', `${canvas.offsetHeight}px`);
  };
  // The view's own observer is older, so it has sized the canvas when this one is called.
  const observer = new ResizeObserver(place);
  observer.observe(root);
  signal.addEventListener('abort', () => observer.disconnect());
  place();
}

/** Lays a stick and buttons over the game, at a size for fingers. Each finger counts by itself. */
export function mountTouchControls(view: View, options: TouchControlsOptions): TouchControls {
  check(view, options);
  const { buttons = [] } = options;
  const life = new AbortController();
  const { signal } = life;
  const knob = html('div', { class: 'touch-knob' });
  const stick = html(
    'div',
    { class: 'touch-stick', role: 'img', 'aria-label': labelsOf(options.labels)('stick') },
    knob,
  );
  // They never take the focus, which would keep Space and Enter from the game.
  const discs = buttons.map(({ label }) => html('div', { class: 'touch-button', role: 'button' }, label));
  const group = (place: string): HTMLElement =>
    html('div', { class: `touch-${place}` }, ...discs.filter((_, i) => (buttons[i].place ?? 'bottom') === place));
  const element = html(
    'div',
    { class: 'tickstage-touch' },
    html('style', {}, TOUCH_STYLE),
    options.stick && stick,
    group('bottom'),
    group('top'),
  );
  /** By pointer id, what each finger is on. */
  const fingers = new Map<number, { on: Element; event: PointerEvent }>();

  const update = (): void => {
    const held = [...fingers.values()];
    const thumb = held.find(({ on }) => on === stick);
    const [x, y] = thumb ? tiltOf(stick, thumb.event) : [0, 0];
    const values = new Map<string, number>();
    for (const [i, value] of options.stick ? [-x, x, -y, y].entries() : [])
      values.set(STICK_CODES[i], Math.round(Math.max(0, value) * LEVELS) / LEVELS);
    for (const [i, disc] of discs.entries()) {
      if (
        disc.toggleAttribute(
          'data-held',
          held.some(({ on }) => on === disc),
        )
      )
        values.set(buttons[i].code, 1);
      else if (!values.has(buttons[i].code)) values.set(buttons[i].code, 0);
    }
    Object.assign(knob.style, { left: `${50 + x * TRAVEL * 50}%`, top: `${50 + y * TRAVEL * 50}%` });
    for (const [code, value] of values) pressOnView(view, code, value);
  };
  const letGo = (): void => {
    fingers.clear();
    if (!view.signal.aborted) update();
  };

  element.addEventListener('pointerdown', (event) => {
    const on = (event.target as Element).closest('.touch-stick, .touch-button');
    if (!on) return;
    event.preventDefault();
    fingers.set(event.pointerId, { on, event });
    update();
  });
  const onMove = (event: PointerEvent): void => {
    const { on } = fingers.get(event.pointerId) ?? {};
    if (!on) return;
    // A thumb may roll on to the next button. Off all of them, it keeps the last.
    const neighbour = on !== stick && [...(on.parentElement?.children ?? [])].find((disc) => isWithin(disc, event));
    fingers.set(event.pointerId, { on: neighbour || on, event });
    update();
  };
  // On the window, because a menu that opens makes the controls inert while the finger is still down.
  const capturing = { signal, capture: true };
  window.addEventListener('pointermove', onMove, capturing);
  for (const type of ['pointerup', 'pointercancel'] as const)
    window.addEventListener(type, ({ pointerId }) => fingers.delete(pointerId) && update(), capturing);
  window.addEventListener('blur', letGo, { signal });
  document.addEventListener('visibilitychange', letGo, { signal });
  element.addEventListener('contextmenu', (event) => event.preventDefault());
  // A screen reader clicks without a pointer.
  element.addEventListener('click', ({ target, detail, pointerType }) => {
    const code = buttons[discs.indexOf(target as HTMLDivElement)]?.code;
    if (code && detail === 0 && !pointerType) for (const value of [1, 0]) pressOnView(view, code, value);
  });

  const reveal = ({ pointerType }: PointerEvent): void => {
    if (pointerType === 'touch') element.hidden = false;
  };
  element.hidden = options.show !== 'always' && !matchMedia('(pointer: coarse)').matches;
  window.addEventListener('pointerdown', reveal, capturing);
  view.signal.addEventListener('abort', () => life.abort(), { signal });
  signal.addEventListener('abort', () => {
    letGo();
    element.remove();
  });
  // Under a dialogue box, whichever came first.
  view.overlay.after(element);
  keepClearOfPicture(view, element, signal);
  return { element, dispose: () => life.abort() };
}
