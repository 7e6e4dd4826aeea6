import { cos, sin } from '../base/maths.js';
import type { Collider } from '../features/collisions/index.js';
import type { Shape } from '../space/shapes.js';

type Corner = readonly [x: number, y: number];

/** A light, in the room. */
export interface LightPose {
  readonly x: number;
  readonly y: number;
  readonly backX: number;
  readonly backY: number;
  readonly radius: number;
  readonly direction: number;
}

const CIRCLE_SIDES = 24;

/** Clockwise, as the room is seen. */
function cornersOf(shape: Shape): Corner[] {
  const { left, top, right, bottom, round, points } = shape;
  if (points) {
    const corners = points.map(([x, y]): Corner => [left + x, top + y]);
    const area = points.reduce(
      (sum, [x, y], i) => sum + (points.at(i - 1) as Corner)[0] * y - (points.at(i - 1) as Corner)[1] * x,
      0,
    );
    return area < 0 ? corners.reverse() : corners;
  }
  if (!round)
    return [
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
    ];
  const radius = (right - left) / 2;
  return Array.from({ length: CIRCLE_SIDES }, (_, i) => {
    const angle = (i * 360) / CIRCLE_SIDES;
    return [left + radius * (1 + cos(angle)), top + radius * (1 + sin(angle))];
  });
}

/** The edges of solids as `Surroundings` holds them. An edge that two tiles share is inside the wall, and is left out. */
export function edgesAround(light: LightPose, solids: readonly (Shape & { readonly me: Collider | null })[]): number[] {
  const [c, s] = [cos(light.direction) / light.radius, sin(light.direction) / light.radius];
  const edges: number[] = [];
  const add = (x: number, y: number): unknown => edges.push(x * c - y * s, x * s + y * c);
  const addEdge = ([from, to]: readonly Corner[], me: Collider | null): void => {
    add(from[0] - light.x, from[1] - light.y);
    add(to[0] - light.x, to[1] - light.y);
    add((me?.backX ?? 0) - light.backX, (me?.backY ?? 0) - light.backY);
  };
  // A corner in 26 bits, to half a pixel, so that an edge is one number.
  const keyOf = ([x, y]: Corner): number => ((Math.round(x * 2) & 8191) << 13) | (Math.round(y * 2) & 8191);
  const ofTiles = new Map<number, Corner[]>();
  for (const solid of solids) {
    const corners = cornersOf(solid);
    corners.forEach((to, i) => {
      const from = corners.at(i - 1) as Corner;
      if (solid.me) addEdge([from, to], solid.me);
      else if (!ofTiles.delete(keyOf(to) * 2 ** 26 + keyOf(from)))
        ofTiles.set(keyOf(from) * 2 ** 26 + keyOf(to), [from, to]);
    });
  }
  for (const edge of ofTiles.values()) addEdge(edge, null);
  return edges;
}
