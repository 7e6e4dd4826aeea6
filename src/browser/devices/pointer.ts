import type { World } from '../../game/world.js';
import type { Stage } from '../stage.js';
import type { Devices } from './devices.js';

/** In the order of the bits of `PointerEvent.buttons`. */
const MOUSE_BUTTONS = ['MouseLeft', 'MouseRight', 'MouseMiddle', 'MouseBack', 'MouseForward'];
/** By `MouseEvent.button`, those with which a browser scrolls, pastes or leaves the page. */
const AUXILIARY_BUTTONS: Record<number, string> = { 1: 'MouseMiddle', 3: 'MouseBack', 4: 'MouseForward' };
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
  /**
   * The buttons of each press that began on the game: it stays the game's, wherever it is dragged. By pointer type,
   * for mouse, writer and touch each have a primary pointer.
   */
  const drags = new Map<string, number>();
  /** Whether the latest press of a mouse or writer was the game's. */
  let ownsPress = false;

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

  const setButtons = (isTouch: boolean): void => {
    let buttons = 0;
    for (const [type, each] of drags) if ((type === 'touch') === isTouch) buttons |= each;
    for (const [bit, code] of (isTouch ? ['Touch'] : MOUSE_BUTTONS).entries()) devices.set(code, (buttons >> bit) & 1);
  };

  const onPointer = (event: PointerEvent): void => {
    if (!event.isPrimary) return;
    const { type, pointerType } = event;
    const [isOver, isTouch, isStart] = [isOverGame(event), pointerType === 'touch', type === 'pointerdown'];
    const before = drags.get(pointerType);
    const isDrag = isStart ? isOver : before !== undefined;
    const buttons = isDrag && type !== 'pointercancel' ? event.buttons : 0;
    if (isStart && !isTouch) ownsPress = isOver;
    if (!isDrag && before === undefined && devices.ignoresHover?.()) return;
    const place = placeOf(event);
    // Ignores a hovering device while another is pressed, and any position on a hidden canvas.
    const leads = isDrag || (isOver && drags.size === 0);
    if (leads && type !== 'pointercancel' && place.every(Number.isFinite)) input.movePointer(...place);
    if (buttons === 0) drags.delete(pointerType);
    else drags.set(pointerType, buttons);
    if (isStart || buttons !== (before ?? 0)) setButtons(isTouch);
    if (drags.size === 0 && (!isOver || isTouch || type === 'pointercancel')) input.leavePointer();
  };

  /** Cancelling a pointer event does not stop these actions: browsers go by the mouse events. */
  const onButton = (event: MouseEvent): void => {
    if (ownsPress && devices.isBound(AUXILIARY_BUTTONS[event.button])) event.preventDefault();
  };

  const onWheel = (event: WheelEvent): void => {
    const code = event.deltaY < 0 ? 'WheelUp' : 'WheelDown';
    // A pinch on a touchpad comes as the wheel with Ctrl.
    if (event.deltaY === 0 || !devices.isBound(code) || devices.isShortcut(event)) return;
    if (transparent && !isOverGame(event)) return;
    if (!transparent) event.preventDefault();
    input.tap(code);
  };

  const onMenu = (event: MouseEvent): void => {
    // A finger that stays down asks for the menu too.
    if (devices.isBound('MouseRight') || drags.has('touch')) event.preventDefault();
  };

  for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const) {
    window.addEventListener(type, onPointer, { signal, capture: true });
  }
  for (const type of ['mousedown', 'mouseup', 'auxclick'] as const) {
    window.addEventListener(type, onButton, { signal, capture: true });
  }
  document.documentElement.addEventListener(
    'pointerleave',
    () => drags.size > 0 || devices.ignoresHover?.() || input.leavePointer(),
    { signal },
  );
  (transparent ? document.documentElement : canvas).addEventListener('wheel', onWheel, {
    signal,
    passive: transparent,
  });
  canvas.addEventListener('contextmenu', onMenu, { signal });
}
