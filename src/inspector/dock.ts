import { button, styleSheet } from '../dom/elements.js';
import { withStorage } from '../dom/storage.js';
import type { Session } from './session.js';
import { DOCKED_PAGE_CSS } from './styles.js';

const COLLAPSED_KEY = 'tickstage:inspector-collapsed';

/** The handle that collapses a docked panel. While the panel is open, the page makes room for it. */
export function dockHandle({ signal, acted }: Session, panel: HTMLElement): HTMLElement {
  const room = styleSheet(DOCKED_PAGE_CSS);
  const setOpen = (open: boolean): void => {
    panel.hidden = !open;
    handle.ariaExpanded = String(open);
    const others = document.adoptedStyleSheets.filter((sheet) => sheet !== room);
    document.adoptedStyleSheets = open ? [...others, room] : others;
    acted.next();
  };
  const toggle = (): void => {
    setOpen(Boolean(panel.hidden));
    withStorage('localStorage', (storage) => storage.setItem(COLLAPSED_KEY, String(panel.hidden)));
  };
  const handle = button({ class: 'handle' }, toggle, 'Inspector');
  signal.addEventListener('abort', () => setOpen(false));
  setOpen(withStorage('localStorage', (storage) => storage.getItem(COLLAPSED_KEY)) !== 'true');
  return handle;
}
