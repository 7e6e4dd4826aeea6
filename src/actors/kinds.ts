import type { ObjectDefinition } from '../api/object.js';
import { Catalog } from '../base/catalog.js';
import { TickstageError } from '../base/errors.js';
import { Definition } from './definition.js';
import type { KnownNames } from './event-names.js';
import { COLLISION_PREFIXES, splitEvent, wildcardsFor } from './event-names.js';
import { Kind, type KindContext } from './kind.js';
import { checkXState } from './xstate/check-version.js';

/** A game's objects. Ancestors that are not listed can be searched for and collided with, but not spawned. */
export class Kinds implements KindContext {
  readonly objects: readonly string[];
  readonly all: readonly Kind[];
  private readonly definitions = new Catalog<Definition>('object');
  private readonly listed: Catalog<Kind>;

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
    this.all = definitions.map((definition, index) => new Kind(definition, index, this));
    this.listed = new Catalog('object', this.all);
    for (const kind of this.all) {
      // A parent may leave names to its children; it is then refused only if it is spawned itself.
      if (kind.hasMachine && this.descendants(kind.definition).length === 1) kind.program.checkComplete();
    }
  }

  /** A listed object or an ancestor of one. */
  definition(object: ObjectDefinition | string, user?: string): Definition {
    const found = this.definitions.get(typeof object === 'string' ? object : object?.name, user);
    if (typeof object === 'string' || found === object) return found;
    throw new TickstageError(`This object "${found.name}" is not the one of that name in createGame's objects.`);
  }

  kind(object: ObjectDefinition | string, user?: string): Kind {
    return this.listed.get(this.definition(object, user).name, user);
  }

  descendants(definition: Definition): Kind[] {
    return this.all.filter((kind) => kind.lineage.has(definition));
  }

  namesOf(type: string): string[] {
    const [prefix, rest] = splitEvent(type);
    const other = rest !== undefined && COLLISION_PREFIXES.includes(prefix) ? this.definitions.find(rest) : undefined;
    const exact = other ? other.lineage.map(({ name }) => `${prefix}.${name}`).reverse() : [type];
    return [...exact, ...wildcardsFor(type)];
  }
}
