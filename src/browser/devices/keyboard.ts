import type { Devices } from './devices.js';

const TAKES_EVERY_KEY =
  'textarea, select, input:not([type=button], [type=submit], [type=checkbox]), [data-takes-keys] *';
const TAKES_SPACE_AND_ENTER = 'button, a[href], summary, input, [role=button]';

export function belongsToPage(event: KeyboardEvent): boolean {
  const [target] = event.composedPath();
  if (!(target instanceof HTMLElement)) return false;
  if (target.isContentEditable || target.matches(TAKES_EVERY_KEY)) return true;
  return /^(Space|(Numpad)?Enter)$/.test(event.code) && target.matches(TAKES_SPACE_AND_ENTER);
}

export function listenToKeyboard(devices: Devices, signal: AbortSignal): void {
  const onDown = (event: KeyboardEvent): void => {
    if (event.defaultPrevented || belongsToPage(event)) return;
    // Arrows and Space must not scroll the page, but the browser keeps its shortcuts.
    if (devices.isBound(event.code) && !event.ctrlKey && !event.metaKey && !event.altKey) event.preventDefault();
    devices.set(event.code, 1);
  };
  const onUp = (event: KeyboardEvent): void => {
    // macOS reports no key that went up while Command was down.
    if (event.key === 'Meta') devices.releaseAll((code) => !/^(Pad|Mouse|Touch)/.test(code));
    devices.set(event.code, 0);
  };
  window.addEventListener('keydown', onDown, { signal });
  window.addEventListener('keyup', onUp, { signal, capture: true });
}
