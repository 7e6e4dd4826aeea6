import { Definition } from '../../actors/definition.js';
import type { FollowOptions, Viewport } from '../../api/camera.js';
import { finite, notNegative, onlyKeys, positive } from '../../base/checks.js';
import { TickstageError } from '../../base/errors.js';
import type { Core } from '../../core/core.js';
import type { Transform } from '../../core/transform.js';

export interface Following {
  readonly target: Transform | Definition;
  readonly lerp: number;
  readonly deadZone: readonly [number, number];
  readonly offset: readonly [number, number];
  readonly bounded: boolean;
}

/** The whole screen, where it says nothing else. Frozen, so that no change to it goes unchecked. */
export function checkViewport(core: Core, viewport: Partial<Viewport> = {}): Viewport {
  if (typeof viewport !== 'object' || viewport === null)
    throw new TickstageError(`A viewport is { x, y, width, height }, but got ${String(viewport)}.`);
  const { x = 0, y = 0, width = core.width, height = core.height } = viewport;
  return Object.freeze({
    x: finite(x, "A viewport's x"),
    y: finite(y, "A viewport's y"),
    width: positive(width, "A viewport's width"),
    height: positive(height, "A viewport's height"),
  });
}

function checkZoneSize(size: number): number {
  return size === Infinity ? size : notNegative(size, 'Both sizes of a dead zone');
}

export function checkFollowing(core: Core, target: unknown, options: FollowOptions): Following | null {
  onlyKeys(options, ['lerp', 'deadZone', 'offset', 'bounded'], 'follow');
  if (target === null) return null;
  if (!(core.owns(target) || target instanceof Definition)) {
    throw new TickstageError(`A camera follows an instance of its game, an object or null, but got ${String(target)}.`);
  }
  if (target instanceof Definition) core.runtime.kinds.definition(target);
  const { lerp = 1, deadZone = [0, 0], offset = [0, 0], bounded = true } = options;
  const { 0: across, 1: down, width = across, height = down } = Object(deadZone);
  return {
    target,
    lerp: Math.min(1, positive(lerp, 'The lerp of follow')),
    deadZone: [checkZoneSize(width), checkZoneSize(height)],
    offset: [finite(offset?.[0], 'The offset of follow'), finite(offset?.[1], 'The offset of follow')],
    bounded: Boolean(bounded),
  };
}
