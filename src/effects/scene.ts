import { getOrMake } from '../base/collections.js';
import { TickstageError } from '../base/errors.js';
import * as Extra from '../draw/extras.js';
import { GfxWriter } from '../draw/gfx-writer.js';
import type { Shading } from '../draw/shading.js';
import type { World } from '../game/world.js';
import { withoutComments } from '../render/effects/compile.js';

/** What effects need of the `gfx` that they are given. */
export function open(gfx: object, user: string): { gfx: GfxWriter; world: World } {
  if (gfx instanceof GfxWriter) return { gfx, world: (gfx.scene as unknown as { core: World }).core };
  throw new TickstageError(`${user} needs the gfx of a draw handler first, but got ${String(gfx)}.`);
}

/** By a list's `shadings`, which each recording replaces. */
const numbers = new WeakMap<readonly Shading[], Map<object, Map<string, number>>>();

/** Gives the next draw a shading. All draws with one `owner` and `variant` share it, and so can share a draw call. */
export function useShading<S extends Shading>({ writer }: GfxWriter, owner: object, variant: string, make: () => S): S {
  const { shadings } = writer.list;
  const byOwner = getOrMake(numbers, shadings, () => new Map());
  const byVariant = getOrMake(byOwner, owner, () => new Map<string, number>());
  const number = getOrMake(byVariant, variant, () => shadings.push(make()));
  writer.setExtra(Extra.shading, number);
  return shadings[number - 1] as S;
}

/** Seconds that the room has run, in the frame that is `lag` behind the latest step. */
export function secondsOf({ rooms, clock }: World, lag: number): number {
  return (rooms.current.ticks - (clock.halted ? 0 : lag)) / clock.stepsPerSecond;
}

/** Whether GLSL reads `time`, and so changes the picture by itself. */
export function readsTime(glsl: string): boolean {
  return /\btime\b/.test(withoutComments(glsl));
}

export function reportShader(world: World, owner: string, problem: string): void {
  world.runtime.faults.warn(
    `The shader of ${owner} does not compile${problem}The game is drawn without it.`,
    'shader-failed',
  );
}
