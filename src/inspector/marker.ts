import type { AnyInstance, Point } from '../index.js';
import type { Bounds, GameInspection } from '../inspection/index.js';
import { labelOf } from './words.js';

export const COLOURS = { mask: '#4dff9d', sortLine: '#ff6bd6', picked: '#ffd35c', hovered: '#ffffff' };
/** For each camera. More marks would be unreadable and slow. */
const MAX_MARKED = 3000;
const LINE_OVERHANG_PIXELS = 3;

/** Draws marks as one camera sees them, where the picture has the instances: interpolated and shaken. */
export class Marker {
  private readonly toCanvas: DOMMatrix;
  private readonly toRoom: DOMMatrix;
  private readonly port: DOMRect;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    camera: { roomToCanvas: DOMMatrix; viewport: DOMRect },
    private readonly lag: number,
    private readonly inspection: GameInspection,
  ) {
    this.toCanvas = camera.roomToCanvas;
    this.toRoom = this.toCanvas.inverse();
    this.port = camera.viewport;
  }

  markAll(wanted: { masks: boolean; sortLines: boolean }): void {
    const { inspection, lag, port } = this;
    const corners = [port.left, port.right].flatMap((x) =>
      [port.top, port.bottom].map((y) => this.toRoom.transformPoint({ x, y })),
    );
    const [left, right, top, bottom] = (['x', 'y'] as const).flatMap((axis) =>
      [Math.min, Math.max].map((end) => end(...corners.map((corner) => corner[axis]))),
    );
    const isInView = (shape: Bounds): boolean =>
      shape.right > left && shape.left < right && shape.bottom > top && shape.top < bottom;
    const [masks, lines] = [new Path2D(), new Path2D()];
    let marked = 0;
    for (const me of inspection.instances.values()) {
      if (!me.active) continue;
      const { mask, outline, sortY, lagX, lagY } = inspection.geometryOf(me);
      const shape = mask ?? outline;
      if (!isInView(shape)) continue;
      const [dx, dy] = [lagX * lag, lagY * lag];
      const hasMask = wanted.masks && mask !== null;
      if (hasMask) trace(masks, mask, dx, dy);
      const hasLine = wanted.sortLines && sortY !== undefined;
      if (hasLine) {
        lines.moveTo(shape.left + dx - LINE_OVERHANG_PIXELS, sortY + dy);
        lines.lineTo(shape.right + dx + LINE_OVERHANG_PIXELS, sortY + dy);
      }
      if ((hasMask || hasLine) && ++marked === MAX_MARKED) break;
    }
    this.stroke(masks, COLOURS.mask, 1.5);
    this.stroke(lines, COLOURS.sortLine, 2);
  }

  /** Corners around an instance, and its name above. */
  frame(me: AnyInstance, colour: string): void {
    const { outline: box, lagX, lagY } = this.inspection.geometryOf(me);
    const [dx, dy] = [lagX * this.lag, lagY * this.lag];
    const arm = Math.min(box.right - box.left, box.bottom - box.top) / 4;
    const corners = new Path2D();
    for (const x of [box.left, box.right]) {
      for (const y of [box.top, box.bottom]) {
        corners.moveTo(x + dx + (x === box.left ? arm : -arm), y + dy);
        corners.lineTo(x + dx, y + dy);
        corners.lineTo(x + dx, y + dy + (y === box.top ? arm : -arm));
      }
    }
    this.stroke(corners, colour, 2);
    const above = this.toCanvas.transformPoint({ x: (box.left + box.right) / 2 + dx, y: box.top + dy });
    this.caption(labelOf(me), above, colour);
  }

  private caption(text: string, { x, y }: Point, fillStyle: string): void {
    const ratio = devicePixelRatio;
    this.clipped((context) => {
      const font = `600 ${12 * ratio}px system-ui, sans-serif`;
      Object.assign(context, { font, fillStyle, textAlign: 'center', strokeStyle: '#000', lineWidth: 3 * ratio });
      context.strokeText(text, x, y - 6 * ratio);
      context.fillText(text, x, y - 6 * ratio);
    });
  }

  /** The path is in the room's pixels, and the width in the page's. */
  private stroke(path: Path2D, strokeStyle: string, width: number): void {
    const placed = new Path2D();
    placed.addPath(path, this.toCanvas);
    this.clipped((context) =>
      Object.assign(context, { strokeStyle, lineWidth: width * devicePixelRatio }).stroke(placed),
    );
  }

  private clipped(draw: (context: CanvasRenderingContext2D) => void): void {
    const { context, port } = this;
    context.save();
    context.beginPath();
    context.rect(port.x, port.y, port.width, port.height);
    context.clip();
    context.lineJoin = 'round';
    draw(context);
    context.restore();
  }
}

function trace(path: Path2D, { left, top, right, bottom, round, points }: Bounds, dx: number, dy: number): void {
  if (points) {
    for (const [index, [x, y]] of points.entries()) path[index ? 'lineTo' : 'moveTo'](left + x + dx, top + y + dy);
    path.closePath();
  } else path.roundRect(left + dx, top + dy, right - left, bottom - top, round ? (right - left) / 2 : 0);
}
