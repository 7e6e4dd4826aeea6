import type { ObjectDefinition } from '../api/object.js';
import { Catalog } from '../base/catalog.js';
import { TickstageError } from '../base/errors.js';
import { type CompileContext, CompiledObject } from './compiled-object.js';
import { Definition } from './definition.js';
import type { KnownNames } from './event-names.js';
import { COLLISION_PREFIXES, splitEvent, wildcardsFor } from './event-names.js';
import { checkXState } from './xstate/check-version.js';

/** A game's objects. Ancestors that are not listed can be searched for and collided with, but not spawned. */
export class CompiledObjects implements CompileContext {
  readonly objects: readonly string[];
  readonly all: readonly CompiledObject[];
  private readonly definitions = new Catalog<Definition>('object');
  private readonly listed: Catalog<CompiledObject>;

  constructor(
    objects: readonly ObjectDefinition[],
    readonly actions: readonly string[],
    readonly stepsPerSecond: number,
    readonly pluginEvents: KnownNames['pluginEvents'],
  ) {
    checkXState();
    if (!Array.isArray(objects))
      throw new TickstageError('createGame needs "objects": an array of defineObject results.');
    const definitions = [...new Set(objects)].map((object) => {
      if (object instanceof Definition) return object;
      throw new TickstageError(`objects[${objects.indexOf(object)}] of createGame is not the result of defineObject.`);
    });
    for (const each of definitions.flatMap((definition) => definition.lineage)) this.definitions.add(each);
    this.objects = this.definitions.all().map(({ name }) => name);
    this.all = definitions.map((definition, index) => new CompiledObject(definition, index, this));
    this.listed = new Catalog('object', this.all);
    for (const kind of this.all) {
      // A parent may leave names to its children; it is then refused only if it is spawned itself.
      if (kind.hasMachine && this.descendants(kind.definition).length === 1) kind.boundMachine.checkComplete();
    }
  }

  /** A listed object or an ancestor of one. */
  definition(object: ObjectDefinition | string, user?: string): Definition {
    const found = this.definitions.get(typeof object === 'string' ? object : object?.name, user);
    if (typeof object === 'string' || found === object) return found;
    throw new TickstageError(`This object "${found.name}" is not the one of that name in createGame's objects.`);
  }

  kind(object: ObjectDefinition | string, user?: string): CompiledObject {
    return this.listed.get(this.definition(object, user).name, user);
  }

  descendants(definition: Definition): CompiledObject[] {
    return this.all.filter((kind) => kind.lineage.has(definition));
  }

  namesOf(type: string): string[] {
    const [prefix, rest] = splitEvent(type);
    const other = rest !== undefined && COLLISION_PREFIXES.includes(prefix) ? this.definitions.find(rest) : undefined;
    const exact = other ? other.lineage.map(({ name }) => `${prefix}.${name}`).reverse() : [type];
    return [...exact, ...wildcardsFor(type)];
  }
}
