import type { Definition } from '../actors/definition.js';
import { Kinds } from '../actors/kinds.js';
import { Population } from '../actors/population.js';
import { firstDifference } from '../base/data.js';
import { Pairs } from '../game/collisions/pairs.js';
import { Queries } from '../game/collisions/queries.js';
import { InputEvents } from '../game/input/input-events.js';
import { Rows } from '../game/instance/rows.js';
import { Picture } from '../game/picture/picture.js';
import type { World } from '../game/world.js';

class LineageByName extends Set<Definition> {
  override has(object: Definition): boolean {
    for (const { name } of this) if (name === object?.name) return true;
    return false;
  }
}

/** Code that has not run again holds an object as it was before an edit. Its name is what counts. */
export function acceptOlderObjects(kinds: Kinds): void {
  const strict = kinds.definition.bind(kinds);
  kinds.definition = (object, user) => strict(typeof object === 'string' ? object : object?.name, user);
  for (const kind of kinds.all) Object.assign(kind, { lineage: new LineageByName(kind.lineage) });
}

/**
 * Gives a world the definitions of `next`, which is used up. All that anybody can hold or subscribe to stays the same
 * object. The instances fit the new definitions only after the load that must follow.
 */
export function redefine(world: World, next: World): void {
  const { runtime, picture } = world;
  const { population } = runtime;
  const { options, assets } = next;
  const instances = [...population.byId.values()];
  // The kinds of `next` list its rosters, so they cannot be taken over.
  const kinds = new Kinds(options.objects, Object.keys(options.input ?? {}), world.clock.stepsPerSecond);
  acceptOlderObjects(kinds);
  rebind(world, next);
  Object.assign(runtime, { kinds });
  Object.assign(population, new Population(kinds));
  Object.assign(world, { options, assets, rows: new Rows(population.everyone) });
  Object.assign(world, { queries: new Queries(world), pairs: new Pairs(world), inputEvents: new InputEvents(world) });
  Object.assign(world.rooms, { plans: next.rooms.plans });
  Object.assign(world.timelines, { catalog: next.timelines.catalog });
  picture.list.frames.length = 0;
  for (const frame of next.picture.list.frames) picture.list.frames.push(frame);
  Object.assign(picture, new Picture(world, picture.list));
  world.stepper.plan();
  for (const me of instances) population.byId.set(me.id, me);
}

/** What a player has bound stays, unless that action's own binding was edited. */
function rebind({ input, options }: World, next: World): void {
  const bindings = { ...next.input.bindings };
  const states = new Map(input.actions);
  input.actions.clear();
  for (const [action, fresh] of next.input.actions) {
    input.actions.set(action, states.get(action) ?? fresh);
    if (!firstDifference(options.input?.[action], next.options.input?.[action]))
      bindings[action] = input.bindings[action];
  }
  input.bindings = bindings;
}
