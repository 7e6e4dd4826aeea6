import { html } from '../dom/elements.js';
import type { AnyInstance } from '../index.js';
import { COLOURS, Marker } from './marker.js';
import type { Session } from './session.js';

/** Lays a canvas over the game for masks, sort lines and the picked instance. It also takes the clicks that pick. */
export function showOverlay(session: Session): void {
  const { view, inspection, host, switches, transport, watch, signal } = session;
  const canvas = html('canvas', { class: 'tickstage-inspector-overlay', 'aria-hidden': 'true' });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  let hovered: AnyInstance | undefined;
  let lag = 0;

  const paint = (): void => {
    const picks = switches.picking || transport.held;
    const picked = watch.instance;
    const isNeeded = picks || switches.masks || switches.sortLines || picked?.active;
    Object.assign(canvas.style, { display: isNeeded ? '' : 'none', pointerEvents: picks ? 'auto' : 'none' });
    if (!picks) hovered = undefined;
    if (!isNeeded) return;
    const { width, height } = view.canvas;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.clearRect(0, 0, width, height);
    for (const camera of host.cameras(lag)) {
      const marker = new Marker(context, camera, lag, inspection);
      if (switches.masks || switches.sortLines) marker.markAll(switches);
      if (hovered?.active && hovered !== picked) marker.frame(hovered, COLOURS.hovered);
      if (picked?.active) marker.frame(picked, COLOURS.picked);
    }
  };

  const under = ({ clientX, clientY }: MouseEvent): AnyInstance[] => {
    const { left, top, width, height } = view.canvas.getBoundingClientRect();
    return inspection.instancesAt(
      ((clientX - left) / width) * view.game.width,
      ((clientY - top) / height) * view.game.height,
    );
  };
  /** Clicking again goes on to what lies beneath. */
  const nextUnder = (event: MouseEvent): AnyInstance | undefined => {
    const found = under(event);
    return found[(found.indexOf(watch.instance as AnyInstance) + 1) % found.length];
  };
  const hover = (me: AnyInstance | undefined): void => {
    hovered = me;
    paint();
  };
  canvas.addEventListener('pointermove', (event) => hover(nextUnder(event)));
  canvas.addEventListener('pointerleave', () => hover(undefined));
  canvas.addEventListener('click', (event) => {
    const me = nextUnder(event);
    if (me) session.pick(me.id);
  });

  canvas.style.cssText = 'position:absolute;left:0;top:0;width:100%;height:100%;cursor:crosshair;z-index:2147483647';
  view.overlay.append(canvas);
  signal.addEventListener('abort', () => canvas.remove());
  session.acted.subscribe(paint);
  host.frames$.subscribe((frame) => {
    lag = frame.lag;
    paint();
  });
  paint();
}
