import { type DrawView, IN_FRONT } from '../draw/draw-list.js';
import type { GameInstance } from '../game/instance/instance.js';
import { project } from '../render/projection.js';
import { type Point, Shape } from '../space/shapes.js';
import { outlineOf } from './picking.js';

export const COLOURS = { mask: '#4dff9d', sortLine: '#ff6bd6', picked: '#ffd35c', hovered: '#ffffff' };
/** For each camera. More would only paint the screen green, slowly. */
const MAX_MARKED = 3000;
const LINE_OVERHANG_PIXELS = 3;

/** Draws marks as one camera sees them, where the picture has the instances: interpolated and shaken. */
export class Marker {
  private readonly toCanvas: DOMMatrix;
  private readonly toRoom: DOMMatrix;
  private readonly port: DOMRect;
  private readonly shape = new Shape();

  constructor(
    private readonly context: CanvasRenderingContext2D,
    view: DrawView,
    private readonly lag: number,
    pixels: [number, number],
  ) {
    const { turn, scale, shift } = project(view, lag, pixels, false);
    const { x, y, width, height } = view.viewport;
    const turned = [turn[0] * scale[0], -turn[1] * scale[1], turn[1] * scale[0], turn[0] * scale[1]];
    this.toCanvas = new DOMMatrix([...turned, ...shift]).translate(-view.originX, -view.originY);
    this.toRoom = this.toCanvas.inverse();
    this.port = new DOMRect(x * pixels[0], y * pixels[1], width * pixels[0], height * pixels[1]);
  }

  markAll(instances: readonly GameInstance[], wanted: { masks: boolean; sortLines: boolean }): void {
    const { shape, lag, port } = this;
    const corners = [port.left, port.right].flatMap((x) =>
      [port.top, port.bottom].map((y) => this.toRoom.transformPoint({ x, y })),
    );
    const [left, right, top, bottom] = (['x', 'y'] as const).flatMap((axis) =>
      [Math.min, Math.max].map((end) => end(...corners.map((corner) => corner[axis]))),
    );
    const isInView = (): boolean =>
      shape.right > left && shape.left < right && shape.bottom > top && shape.top < bottom;
    const [masks, lines] = [new Path2D(), new Path2D()];
    for (let i = 0, marked = 0; i < instances.length && marked < MAX_MARKED; i++) {
      const me = instances[i];
      if (!me.active) continue;
      const [dx, dy] = [me.backX * lag, me.backY * lag];
      const hasMask = wanted.masks && me.shapeAt(me.x + dx, me.y + dy, shape) !== null && isInView();
      if (hasMask) trace(masks, shape);
      const isSorted = wanted.sortLines && me.visible && me.sortKey !== IN_FRONT && (me.shown || me.table.draw);
      const hasLine = isSorted && (me.shapeAt(me.x, me.y, shape) ?? outlineOf(me, shape)) && isInView();
      if (hasLine) {
        lines.moveTo(shape.left + dx - LINE_OVERHANG_PIXELS, me.y + me.sortOffset + dy);
        lines.lineTo(shape.right + dx + LINE_OVERHANG_PIXELS, me.y + me.sortOffset + dy);
      }
      if (hasMask || hasLine) marked++;
    }
    this.stroke(masks, COLOURS.mask, 1.5);
    this.stroke(lines, COLOURS.sortLine, 2);
  }

  /** Corners around an instance, and its name above. */
  frame(me: GameInstance, colour: string): void {
    const box = outlineOf(me, this.shape);
    const [dx, dy] = [me.backX * this.lag, me.backY * this.lag];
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
    this.caption(`${me.kind.name} ${me.id}`, above, colour);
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

function trace(path: Path2D, { left, top, right, bottom, round }: Shape): void {
  path.roundRect(left, top, right - left, bottom - top, round ? (right - left) / 2 : 0);
}
