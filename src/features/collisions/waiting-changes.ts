import { type Mask, overlaps, Shape } from '../../space/shapes.js';
import type { Walker } from './slide.js';

/** How an instance lay before it changed, and whether it has been teleported since. */
export type Before = [
  jumped: boolean,
  mask: Mask | null,
  x: number,
  y: number,
  xScale: number,
  yScale: number,
  angle: number,
];

/** Changes of shape that cannot be settled yet, because an instance is deactivated or waits in another room. */
export class WaitingChanges {
  own = new Map<Walker, Before>();
  /** Walls that a patch has grown over an inactive body. */
  covering: [wall: Walker, before: Before, body: Walker][] = [];

  /** Its first change counts, for the shape before that was the last to fit. */
  add(me: Walker, before: Before): void {
    if (!this.own.has(me)) this.own.set(me, before);
  }

  /** Has a wall push these bodies, if it lies on them, once both are active. */
  addBodiesIn(wall: Walker, before: Before, bodies: readonly Walker[]): void {
    const now = wall.shapeAt(wall.x, wall.y, new Shape());
    const shape = new Shape();
    for (const body of bodies)
      if (now && body !== wall && body.shapeAt(body.x, body.y, shape) && overlaps(shape, now))
        this.covering.push([wall, before, body]);
  }

  /** Hands over those whose instances are back. */
  release(changes: Map<Walker, Before>): void {
    if (this.own.size + this.covering.length === 0) return;
    const isOver = (me: Walker, before: Before, body: Walker): boolean => {
      if (!me.active || !body.active) return !me.exists || !body.exists;
      const [, mask, , , ...pose] = before;
      // Where it has gone meanwhile is no move that carries or pushes.
      const [jumped, , x, y] = changes.get(me) ?? [false, mask, me.x, me.y];
      changes.set(me, [jumped, mask, x, y, ...pose]);
      return true;
    };
    for (const [me, before] of this.own) if (isOver(me, before, me)) this.own.delete(me);
    this.covering = this.covering.filter((entry) => !isOver(...entry));
  }
}
