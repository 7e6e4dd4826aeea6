import type { CompiledObjects } from '../actors/compiled-objects.js';
import type { Definition } from '../actors/definition.js';
import { Population } from '../actors/population.js';
import { Rows } from '../core/rows.js';
import { checkObjects } from '../game/options.js';
import type { World } from '../game/world.js';

class LineageByName extends Set<Definition> {
  override has(object: Definition): boolean {
    for (const { name } of this) if (name === object?.name) return true;
    return false;
  }
}

/** Code that has not run again holds an object as it was before an edit. Its name is what counts. */
export function acceptOlderObjects(kinds: CompiledObjects): void {
  const strict = kinds.definition.bind(kinds);
  kinds.definition = (object, user) => strict(typeof object === 'string' ? object : object?.name, user);
  for (const kind of kinds.all) Object.assign(kind, { lineage: new LineageByName(kind.lineage) });
}

/**
 * Gives a world the definitions of `next`, which is used up. All that anybody can hold or subscribe to stays the same
 * object. The instances fit the new definitions only after the load that must follow.
 */
export function redefine(world: World, next: World): void {
  const { runtime, drawList, options: before } = world;
  const { population } = runtime;
  const { options, assets } = next;
  const instances = [...population.byId.values()];
  const { kinds } = next.runtime;
  acceptOlderObjects(kinds);
  Object.assign(runtime, { kinds });
  Object.assign(population, new Population(kinds));
  Object.assign(world, { options, assets, compiled: next.compiled, rows: new Rows(population.everyone) });
  drawList.frames.length = 0;
  for (const frame of next.drawList.frames) drawList.frames.push(frame);
  world.hooks.emit('redefine', before);
  checkObjects(world);
  world.plugins.install();
  for (const me of instances) population.byId.set(me.id, me);
}
