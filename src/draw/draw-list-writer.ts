import { cos, sin } from '../base/maths.js';
import {
  type DrawLayer,
  type DrawList,
  type DrawView,
  FLOATS_PER_DRAW,
  FLOATS_PER_EXTRAS,
  MODES,
  Tilt,
} from './draw-list.js';
import * as Extra from './extras.js';
import * as Field from './fields.js';

/** Writes draws into the list. Its fields hold what the next draws share. */
export class DrawListWriter {
  depth = 0;
  sortKey = 0;
  backX = 0;
  backY = 0;
  tint = 0xffffff;
  alpha = 0;
  blend = 0;
  /** Pixels by which they are drawn higher. */
  lift = 0;
  readonly extras = new Float32Array(FLOATS_PER_EXTRAS);
  hasExtras = false;
  view!: DrawView;
  /** The part of the world that can be seen at some time between the last step and this. */
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  originX = 0;
  originY = 0;
  private x = 0;
  private y = 0;
  private xScale = 0;
  private yScale = 0;
  private angle = 0;
  private detail = 0;

  constructor(readonly list: DrawList) {}

  beginView(view: DrawView): void {
    const { now, before, viewport } = view;
    const zoom = Math.min(now.zoom, before.zoom);
    const turning = now.angle !== before.angle;
    const c = turning ? 1 : Math.abs(cos(now.angle));
    const s = turning ? 1 : Math.abs(sin(now.angle));
    // One pixel more on each side covers snapping.
    const reachX = (viewport.width * c + viewport.height * s + 2) / 2 / zoom;
    const reachY = (viewport.width * s + viewport.height * c + 2) / 2 / zoom;
    this.originX = view.originX;
    this.originY = view.originY;
    this.left = view.originX + Math.min(now.x, before.x) - reachX;
    this.right = view.originX + Math.max(now.x, before.x) + reachX;
    this.top = view.originY + Math.min(now.y, before.y) - reachY;
    this.bottom = view.originY + Math.max(now.y, before.y) + reachY;
    this.view = view;
    this.list.views.push(view);
    this.endPass();
  }

  endPass(): void {
    this.view.passes.push(this.list.count);
  }

  /** Says where the next draws go, and forgets the extras of the last. */
  place(depth: number, sortKey: number, layer?: DrawLayer): void {
    this.depth = depth;
    this.sortKey = sortKey;
    this.lift = 0;
    if (this.hasExtras) this.extras.fill(0);
    this.hasExtras = false;
    if (layer?.lightNumber) this.setExtra(Extra.light, layer.lightNumber);
    else if (layer?.tilts) {
      this.setExtra(Extra.tilt, Tilt.upright);
      this.view.tilts = true;
    }
  }

  setExtra(field: number, value: number): void {
    this.extras[field] = value;
    this.hasExtras = true;
  }

  /** Whether anything within `reach` of a point can be seen. */
  sees(x: number, y: number, reach: number): boolean {
    const reachX = reach + Math.abs(this.backX);
    const reachY = reach + Math.abs(this.backY);
    const at = y - this.lift;
    return x + reachX >= this.left && x - reachX <= this.right && at + reachY >= this.top && at - reachY <= this.bottom;
  }

  put(frame: number, x: number, y: number, xScale: number, yScale: number, angle: number, detail: number): void {
    this.x = x;
    this.y = y;
    this.xScale = xScale;
    this.yScale = yScale;
    this.angle = angle;
    this.detail = detail;
    this.write(frame);
  }

  /** Takes its numbers from the fields: passed to a call that is not inlined, each would be allocated. */
  private write(frame: number): void {
    const { list, alpha, angle } = this;
    if (!(alpha > 0)) return;
    if (list.count === list.depths.length) list.grow();
    const index = list.count++;
    const at = index * FLOATS_PER_DRAW;
    const { data } = list;
    list.depths[index] = this.depth;
    list.sortKeys[index] = this.sortKey;
    data[at + Field.x] = this.x - this.originX;
    data[at + Field.y] = this.y - this.lift - this.originY;
    data[at + Field.backX] = this.backX;
    data[at + Field.backY] = this.backY;
    data[at + Field.xScale] = this.xScale;
    data[at + Field.yScale] = this.yScale;
    data[at + Field.angle] = angle === 0 ? 0 : angle % 360;
    data[at + Field.frame] = frame;
    data[at + Field.tint] = this.tint;
    data[at + Field.alpha] = Math.min(alpha, 1);
    data[at + Field.blend] = this.hasExtras ? this.blend + MODES * list.addExtras(this.extras) : this.blend;
    data[at + Field.detail] = this.detail;
  }
}
