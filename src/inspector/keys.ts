/** Controls that keep the focus after a click, and would take the arrow keys. */
const KEEPS_FOCUS = 'select, input[type=range]';

/** Keys are the panel's while the user types in it or moves through it with Tab. After a click they are the game's. */
export function shareKeys(root: ShadowRoot): void {
  let clickedControl: EventTarget | null = null;
  root.addEventListener('pointerdown', ({ target }) => {
    clickedControl = (target as Element).closest(KEEPS_FOCUS);
  });
  root.addEventListener('focusout', ({ target }) => {
    if (target === clickedControl && root.activeElement !== target) clickedControl = null;
  });
  root.addEventListener('click', (event) => {
    const focused = root.activeElement as HTMLElement | null;
    if ((event as MouseEvent).detail > 0 && !focused?.matches('input, select')) focused?.blur();
  });
  root.addEventListener('keydown', (untyped) => {
    const event = untyped as KeyboardEvent;
    event.stopPropagation();
    const isBrowsers = ['Tab', 'Shift', 'Escape'].includes(event.key) || event.ctrlKey || event.metaKey || event.altKey;
    if (event.target !== clickedControl || isBrowsers) return;
    // A <select> fires no event when it closes unchanged, so the first key returns the focus and is passed on.
    event.preventDefault();
    (event.target as HTMLElement).blur();
    document.body.dispatchEvent(new KeyboardEvent('keydown', event));
  });
}
