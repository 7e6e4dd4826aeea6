import { length } from '../base/maths.js';
import { axesOf, radiusOf, support, TOUCH } from './convex.js';
import { contains, type Shape } from './shapes.js';

/** The stretch of a line that lies in or on a shape, in parts of the line's length. */
interface Crossing<T> {
  readonly wall: T;
  readonly time: number;
  readonly leave: number;
  /** 0 if it runs through the shape. Else it only touches it, and this says on which side the shape lies. */
  readonly side: number;
}

function crossingOf<T extends Shape>(wall: T, x: number, y: number, dx: number, dy: number): Crossing<T> | [] {
  const size = length(dx, dy);
  if (size === 0) return contains(wall, x, y) ? { wall, time: 0, leave: 1, side: 0 } : [];
  const [acrossX, acrossY] = [dy / size, -dx / size];
  const line = x * acrossX + y * acrossY;
  const [onLeft, onRight] = [support(wall, acrossX, acrossY) - line, support(wall, -acrossX, -acrossY) + line];
  const depth = Math.min(onLeft, onRight);
  if (depth < -TOUCH) return [];
  let [time, leave] = [0, Infinity];
  if (wall.round) {
    const radius = radiusOf(wall);
    const middle = ((wall.left + radius - x) * dx + (wall.top + radius - y) * dy) / size;
    const half = Math.sqrt(Math.max(0, depth * (2 * radius - depth)));
    [time, leave] = [Math.max(0, middle - half) / size, (middle + half) / size];
  } else {
    for (const [axisX, axisY] of axesOf(wall)) {
      const [rate, start] = [dx * axisX + dy * axisY, x * axisX + y * axisY];
      if (Math.abs(rate) <= TOUCH * length(axisX, axisY)) continue;
      const ends = [(-support(wall, -axisX, -axisY) - start) / rate, (support(wall, axisX, axisY) - start) / rate];
      [time, leave] = [Math.max(time, Math.min(...ends)), Math.min(leave, Math.max(...ends))];
    }
  }
  // A line that starts or ends on the surface is flush with it.
  const isBetweenEnds = leave * size > TOUCH && (1 - time) * size > TOUCH;
  return isBetweenEnds ? { wall, time, leave, side: depth > TOUCH ? 0 : Math.sign(onLeft - onRight) } : [];
}

/**
 * The shapes that a line from (x, y) to (x + dx, y + dy) enters, nearest first. Touching is not entering, unless it
 * touches shapes on both sides at once: along a joint, or where two corners meet.
 */
export function crossings<T extends Shape>(
  walls: readonly T[],
  x: number,
  y: number,
  dx: number,
  dy: number,
): Crossing<T>[] {
  const all = walls.flatMap((wall) => crossingOf(wall, x, y, dx, dy));
  const grazed = all.filter(({ side }) => side !== 0);
  const slack = TOUCH / length(dx, dy);
  return all
    .flatMap((each) => {
      if (each.side === 0) return each;
      const pinches = grazed.flatMap((other) => {
        const time = Math.max(each.time, other.time);
        return other.side !== each.side && time <= Math.min(each.leave, other.leave) + slack ? time : [];
      });
      return pinches.length > 0 ? { ...each, time: Math.min(...pinches) } : [];
    })
    .sort((a, b) => a.time - b.time);
}
