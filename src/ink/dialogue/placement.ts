import type { View } from '../../browser/index.js';
import { focusedNear } from '../../dom/elements.js';
import type { Box } from './box.js';

/** The height that an upright view must have to spare for the box to go under the picture, in pixels. */
const LEAST_ROOM_BELOW = 200;

function isInSight(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** Whether the player is at the box. */
function isAt(box: Box): boolean {
  return box.isShown && box.root.contains(focusedNear(box.root));
}

/** Keeps the box where it can be seen, through full screen and any change of size. It is moved, never made anew. */
export function placeBox(box: Box, view: View, parent: HTMLElement | undefined, signal: AbortSignal): void {
  const { root } = box;
  let width: number | undefined;
  let wasInSight = false;
  const place = (): void => {
    const full = (view.root.getRootNode() as Document | ShadowRoot).fullscreenElement;
    const isCutOff = !!parent && !!full?.contains(view.root) && !full.contains(parent);
    const home = parent && !isCutOff ? parent : view.root;
    if (root.parentNode !== home) {
      const focused = focusedNear(root);
      home.append(root);
      if (root.contains(focused)) (focused as HTMLElement).focus({ preventScroll: true });
    }
    const { clientWidth, clientHeight } = view.root;
    const picture = view.canvas.offsetHeight;
    const isBelow = home === view.root && clientHeight > clientWidth && clientHeight - picture >= LEAST_ROOM_BELOW;
    root.classList.toggle('dialogue-over-game', home === view.root);
    root.classList.toggle('dialogue-below', isBelow);
    root.style.top = isBelow ? `${picture}px` : '';
    if (box.backlog.isOpen) box.backlog.showNewest();
    // Not for a change of height alone: a phone's toolbar does that while the player scrolls.
    if (clientWidth !== width && wasInSight && isAt(box)) {
      view.root.scrollIntoView({ block: 'nearest', inline: 'nearest' });
      bringIntoSight(box, view);
    }
    width = clientWidth;
    noteSight();
  };
  // A rotation can scroll the game away before the observer hears of it, and that is not the player's doing.
  const noteSight = (): void => {
    if (view.root.clientWidth === width) wasInSight = isInSight(view.root) || isInSight(root);
  };
  document.addEventListener('scroll', noteSight, { signal, capture: true });
  // The view's own observer is older, so the canvas has its new size by now.
  const resizes = new ResizeObserver(place);
  resizes.observe(view.root);
  document.addEventListener('fullscreenchange', place, { signal });
  signal.addEventListener('abort', () => resizes.disconnect());
  place();
}

/** Scrolls the page as little as shows all of the box, if the player is at it. */
export function bringIntoSight(box: Box, view: View): void {
  if (!isAt(box)) return;
  // Whoever has scrolled away from the game is left there.
  if (!isInSight(view.root) && !isInSight(box.root)) return;
  for (const part of box.frame.children) part.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}
