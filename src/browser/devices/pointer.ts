import type { World } from '../../game/world.js';
import type { Stage } from '../stage.js';
import type { Devices } from './devices.js';

/** In the order of the bits of `PointerEvent.buttons`. */
const MOUSE_BUTTONS = ['MouseLeft', 'MouseRight', 'MouseMiddle', 'MouseBack', 'MouseForward'];
const CONTROLS = 'a[href], button, input, label, select, summary, textarea, [contenteditable], [role=button]';

export function listenToPointer(
  world: World,
  stage: Stage,
  devices: Devices,
  transparent: boolean,
  signal: AbortSignal,
): void {
  const { canvas, overlay } = stage;
  const { input } = world;
  /** A press that began on the game stays the game's, wherever it is dragged. */
  let dragging = false;
  let buttonsBefore = 0;

  const placeOf = ({ clientX, clientY }: MouseEvent): [x: number, y: number] => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return [((clientX - left) / width) * world.width, ((clientY - top) / height) * world.height];
  };

  /** A transparent canvas is no target of events: the game shares them with the page, but not with its controls. */
  const isOverGame = (event: MouseEvent): boolean => {
    const [target] = event.composedPath();
    if (!transparent) return target === canvas;
    const [x, y] = placeOf(event);
    const isControl = target instanceof Element && (overlay.contains(target) || target.closest(CONTROLS) !== null);
    return !isControl && x >= 0 && y >= 0 && x < world.width && y < world.height;
  };

  const onPointer = (event: PointerEvent): void => {
    if (!event.isPrimary) return;
    const isOver = isOverGame(event);
    const isTouch = event.pointerType === 'touch';
    const buttons = event.type === 'pointercancel' ? 0 : event.buttons;
    dragging ||= isOver && event.type === 'pointerdown';
    if (event.type !== 'pointercancel' && (isOver || dragging)) input.movePointer(...placeOf(event));
    if (dragging && buttons !== buttonsBefore) {
      for (const [bit, code] of (isTouch ? ['Touch'] : MOUSE_BUTTONS).entries())
        devices.set(code, (buttons >> bit) & 1);
      buttonsBefore = buttons;
    }
    dragging &&= buttons !== 0;
    if (!dragging && (!isOver || (isTouch && buttons === 0))) input.leavePointer();
  };

  const onWheel = (event: WheelEvent): void => {
    const code = event.deltaY < 0 ? 'WheelUp' : 'WheelDown';
    if (event.deltaY === 0 || !devices.isBound(code)) return;
    event.preventDefault();
    input.tap(code);
  };

  for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const) {
    window.addEventListener(type, onPointer, { signal, capture: true });
  }
  document.documentElement.addEventListener('pointerleave', () => dragging || input.leavePointer(), { signal });
  canvas.addEventListener('wheel', onWheel, { signal, passive: false });
  canvas.addEventListener('contextmenu', (event) => devices.isBound('MouseRight') && event.preventDefault(), {
    signal,
  });
}
