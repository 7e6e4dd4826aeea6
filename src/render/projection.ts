import { cos, lerp, sin } from '../base/maths.js';
import type { DrawView, Lock } from '../draw/draw-list.js';

type Pair = [x: number, y: number];

/** How a view's positions become the canvas's pixels: turned, times `scale`, plus `phase`, snapped, plus `shift`. */
export interface Projection {
  readonly turn: Pair;
  readonly scale: Pair;
  readonly phase: Pair;
  readonly shift: Pair;
  readonly snap: boolean;
}

/** As in the shader: a little past half, so that rounding noise never decides a tie. */
function toPixel(value: number): number {
  return Math.floor(value + 0.5 + 1 / 512);
}

/** `lag` is how far the picture is behind the latest step, from 0 to 1. `pixels` is canvas pixels to a game pixel. */
export function project(view: DrawView, lag: number, pixels: Pair, mayRound: boolean): Projection {
  const { now, before, viewport } = view;
  const [x, y, zoom, angle] = (['x', 'y', 'zoom', 'angle'] as const).map((key) => lerp(now[key], before[key], lag));
  const turn: Pair = [cos(angle), -sin(angle)];
  const scale: Pair = [pixels[0] * zoom, pixels[1] * zoom];
  const middle = [(viewport.x + viewport.width / 2) * pixels[0], (viewport.y + viewport.height / 2) * pixels[1]];
  if (!mayRound || turn[0] !== 1 || now.zoom !== before.zoom) {
    const camera = [x * turn[0] + y * turn[1], y * turn[0] - x * turn[1]];
    const shift: Pair = [middle[0] - camera[0] * scale[0], middle[1] - camera[1] * scale[1]];
    return { turn, scale, phase: [0, 0], shift, snap: false };
  }
  // Things snap to a grid that is fixed to the room, so that what stands still never shimmers. The camera moves
  // that grid by whole pixels and, while it moves with a target, so that the target stays on its pixel.
  const along = (axis: 0 | 1, origin: number, camera: number, lock: Lock | null): [phase: number, shift: number] => {
    const phase = origin * scale[axis] - Math.floor(origin * scale[axis]);
    if (!lock) return [phase, toPixel(middle[axis] - camera * scale[axis] - phase)];
    const target = lock[0] + lock[1] * lag;
    return [phase, toPixel(middle[axis] + (target - camera) * scale[axis]) - toPixel(target * scale[axis] + phase)];
  };
  const [across, down] = [along(0, view.originX, x, view.lockX), along(1, view.originY, y, view.lockY)];
  return { turn, scale, phase: [across[0], down[0]], shift: [across[1], down[1]], snap: true };
}
