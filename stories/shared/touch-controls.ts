import type { Game } from 'tickstage';
import type { View } from 'tickstage/browser';

/** A round button. Its place and size are in game pixels. */
export interface TouchButton {
  /** The input code that it presses. */
  readonly code: string;
  readonly label: string;
  readonly x: number;
  readonly y: number;
  readonly size: number;
}

const STICK_SIZE = 76;
/** How far the knob goes from the middle, as a part of the stick's radius. */
const TRAVEL = 0.6;
const DEAD_ZONE = 0.2;
/** Coarse enough that a trembling thumb does not fill a recording. */
const LEVELS = 16;

const DISC = `position:absolute;display:grid;place-items:center;box-sizing:border-box;border-radius:50%;
  border:1.5px solid #fff6e070;background:#1d183070;color:#fff6e0;font:bold 10px system-ui,sans-serif;
  touch-action:none;user-select:none;-webkit-user-select:none;-webkit-tap-highlight-color:transparent`;

function disc(x: number, y: number, size: number): HTMLElement {
  const element = document.createElement('div');
  element.style.cssText = `${DISC};left:${x - size / 2}px;top:${y - size / 2}px;width:${size}px;height:${size}px`;
  return element;
}

/** Follows the finger that lands on an element, wherever it goes, and reports `null` when it lifts. */
function track(element: HTMLElement, report: (finger: PointerEvent | null) => void): void {
  element.addEventListener('pointerdown', (event) => {
    element.setPointerCapture(event.pointerId);
    report(event);
  });
  element.addEventListener('pointermove', (event) => element.hasPointerCapture(event.pointerId) && report(event));
  for (const type of ['pointerup', 'pointercancel']) element.addEventListener(type, () => report(null));
  element.addEventListener('contextmenu', (event) => event.preventDefault());
}

function stick(game: Game): HTMLElement {
  const base = disc(STICK_SIZE / 2 + 14, game.height - STICK_SIZE / 2 - 12, STICK_SIZE);
  const knob = base.appendChild(disc(STICK_SIZE / 2 - 1.5, STICK_SIZE / 2 - 1.5, 32));
  base.ariaLabel = 'Stick';
  knob.style.background = '#fff6e060';
  track(base, (finger) => {
    const { left, top, width } = base.getBoundingClientRect();
    const tiltOf = (pixels: number): number => ((2 * pixels) / width - 1) / TRAVEL;
    const [dx, dy] = finger ? [tiltOf(finger.clientX - left), tiltOf(finger.clientY - top)] : [0, 0];
    const tilt = Math.hypot(dx, dy);
    const [x, y] = [dx, dy].map((part) => (tilt < DEAD_ZONE ? 0 : part / Math.max(1, tilt)));
    knob.style.translate = `${(x * TRAVEL * STICK_SIZE) / 2}px ${(y * TRAVEL * STICK_SIZE) / 2}px`;
    for (const [way, value] of Object.entries({ Left: -x, Right: x, Up: -y, Down: y }))
      game.input.press(`Stick${way}`, Math.round(Math.max(0, value) * LEVELS) / LEVELS);
  });
  return base;
}

function button(game: Game, { code, label, x, y, size }: TouchButton): HTMLElement {
  const element = Object.assign(disc(x, y, size), { role: 'button', textContent: label });
  track(element, (finger) => {
    element.style.background = finger ? '#fff6e070' : '#1d183070';
    game.input.press(code, finger ? 1 : 0);
  });
  return element;
}

/**
 * Lays buttons over the game, and a stick that presses `StickLeft`, `StickRight`, `StickUp` and `StickDown`. They show
 * on a touch device, or once the game is touched. Returns what takes them away again.
 */
export function addTouchControls(game: Game, view: View, buttons: readonly TouchButton[]): () => void {
  const controls = document.createElement('div');
  const reveal = ({ pointerType }: PointerEvent): void => {
    if (pointerType === 'touch') controls.hidden = false;
  };
  controls.hidden = !matchMedia('(pointer: coarse)').matches;
  controls.append(stick(game), ...buttons.map((each) => button(game, each)));
  view.overlay.append(controls);
  view.canvas.addEventListener('pointerdown', reveal);
  return () => {
    view.canvas.removeEventListener('pointerdown', reveal);
    controls.remove();
  };
}
