import { belongsToPage } from '../../dom/keys.js';
import type { Devices } from './devices.js';

const MODIFIER = /^(Shift|Control|Alt|Meta)/;
/** On Windows, AltGr sends a press of the left Ctrl key just before its own. */
const ALT_GR_MILLISECONDS = 20;

export function listenToKeyboard(devices: Devices, signal: AbortSignal): void {
  /** Keys whose press was not the game's. Nor are their repeats, though the modifier is up by then. */
  const declined = new Set<string>();
  let controlPressedAt = -Infinity;

  const onDown = (event: KeyboardEvent): void => {
    const { code, repeat, timeStamp } = event;
    // On-screen keyboards and autofill name no key.
    if (!code || event.defaultPrevented || belongsToPage(event)) return;
    if (code === 'ControlLeft' && !repeat) controlPressedAt = timeStamp;
    if (event.key === 'AltGraph' && timeStamp - controlPressedAt < ALT_GR_MILLISECONDS) {
      declined.add('ControlLeft');
      devices.set('ControlLeft', 0);
    }
    if (!repeat) declined.delete(code);
    if (devices.isShortcut(event)) declined.add(code);
    if (declined.has(code)) return;
    // Arrows and Space must not scroll the page.
    if (devices.isBound(code)) event.preventDefault();
    // macOS reports no key that goes up while Command is down, except modifiers.
    if (event.metaKey && !repeat) devices.set(code, 0);
    devices.set(code, 1);
  };
  const onUp = (event: KeyboardEvent): void => {
    const { code } = event;
    if (event.key === 'Meta') devices.releaseAll((each) => !/^(Pad|Mouse|Touch)/.test(each) && !MODIFIER.test(each));
    if (!code) return;
    // The release of Alt would move the focus to the browser's menu.
    if (event.key === 'Alt' && devices.isBound(code) && !belongsToPage(event)) event.preventDefault();
    declined.delete(code);
    devices.set(code, 0);
  };
  window.addEventListener('keydown', onDown, { signal });
  window.addEventListener('keyup', onUp, { signal, capture: true });
}
