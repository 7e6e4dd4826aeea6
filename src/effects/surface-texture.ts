import { TickstageError } from '../base/errors.js';
import { SurfaceTarget } from '../render/effects/surface-target.js';
import type { Renderer } from '../render/renderer.js';
import type { PaintLog } from './painting.js';
import type { Surface } from './surface-types.js';

/** By each surface's `paint`, which a hot reload replaces along with the log. */
export const logs = new WeakMap<object, PaintLog>();

export function logOf(surface: unknown, name: string): PaintLog {
  const log = logs.get((surface as Surface)?.paint);
  if (log) return log;
  throw new TickstageError(`The plugin "${name}" is no surface.`);
}

/** What brings a view's copy of the surface up to date, and gives its texture. */
export function textureOf(surface: unknown, name: string): (renderer: Renderer) => unknown {
  const log = logOf(surface, name);
  if (log.isOpen) throw new TickstageError(`The surface "${name}" cannot be drawn on itself. Use a second one.`);
  return (renderer) => renderer.resources.get(log, () => new SurfaceTarget(renderer, log)).update();
}
