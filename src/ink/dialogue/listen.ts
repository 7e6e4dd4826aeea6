import type { View } from '../../browser/index.js';
import { belongsToPage } from '../../dom/keys.js';
import { controlFor, repeats } from './controls.js';
import type { Reader } from './reader.js';

// A press goes wholly to the game or wholly to the box. So the one that opens a conversation does not skip a line,
// and the one that closes it does not open it again.

const PRESSED_FROM = 0.5;

export function listenToKeys(reader: Reader, signal: AbortSignal): void {
  const { box } = reader;
  const taken = new Set<string>();
  const onDown = (event: KeyboardEvent): void => {
    const { code, repeat } = event;
    const isInBox = event.composedPath().includes(box.root);
    const isOurs = reader.takes(code) && (isInBox || !belongsToPage(event)) && !event.defaultPrevented;
    const control = isOurs && !(event.ctrlKey || event.metaKey || event.altKey) && controlFor(box, code);
    if (!repeat) taken.delete(code);
    if (isOurs && isInBox && code === 'Tab') event.stopPropagation();
    if (!control && !taken.has(code)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!repeat) taken.add(code);
    if (control && (!repeat || (repeats(code) && taken.has(code)))) control(box);
  };
  // Space would click, as it goes up, whichever button has the focus by then.
  const onUp = (event: KeyboardEvent): unknown => taken.delete(event.code) && event.preventDefault();
  window.addEventListener('keydown', onDown, { signal, capture: true });
  window.addEventListener('keyup', onUp, { signal, capture: true });
}

export function listenToPads(reader: Reader, view: View, signal: AbortSignal): void {
  /** The claimed codes, each with its highest value, so that a stick that jitters at the threshold acts once. */
  const taken = new Map<string, number>();
  const claim = (code: string, value: number, isDown: boolean): boolean => {
    if (!code.startsWith('Pad')) return false;
    // `Pad1A` comes after `PadA`, and is claimed if that was.
    const onAnyPad = code.replace(/^Pad\d+/, 'Pad');
    if (value === 0) taken.delete(code);
    else if (code === onAnyPad && !isDown) {
      const control = reader.takes(code) && controlFor(reader.box, code);
      const before = taken.get(code) ?? 0;
      if (control || before > 0) taken.set(code, Math.max(before, value));
      if (control && before < PRESSED_FROM && value >= PRESSED_FROM) control(reader.box);
    }
    return value > 0 && taken.has(onAnyPad);
  };
  signal.addEventListener('abort', view.claimInput(claim));
}

export function listenToClicks({ box, focus }: Reader, signal: AbortSignal): void {
  let beganOutside = false;
  const onDown = (event: PointerEvent): void => {
    beganOutside = !event.composedPath().includes(box.root);
  };
  // A finger's click lands on whatever is under it as it lifts.
  const onClick = (event: MouseEvent): void => {
    if (beganOutside && event.detail > 0 && event.composedPath().includes(box.root)) event.stopPropagation();
    beganOutside = false;
  };
  window.addEventListener('pointerdown', onDown, { signal, capture: true });
  window.addEventListener('click', onClick, { signal, capture: true });
  // After a click on Auto, Space should still mean "next".
  box.root.addEventListener('click', ({ detail }) => detail > 0 && box.isShown && focus.take());
  // The game keeps the focus, since this button goes away.
  box.loneBack.addEventListener('mousedown', (event) => event.preventDefault());
  // There is one highlighted choice, whether the mouse or the keys moved last.
  box.root.addEventListener('pointermove', ({ target, movementX, movementY }) => {
    if (movementX || movementY)
      box.choiceButtons.find((choice) => choice.contains(target as Node))?.focus({ preventScroll: true });
  });
}
