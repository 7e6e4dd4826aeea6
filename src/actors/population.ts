import type { ObjectDefinition } from '../api/object.js';
import { getOrMake } from '../base/collections.js';
import type { CompiledObject } from './compiled-object.js';
import type { CompiledObjects } from './compiled-objects.js';
import { Roster, type RosterMember } from './roster.js';

export interface PopulationMember extends RosterMember {
  readonly kind: CompiledObject;
  readonly name: string | undefined;
}

/** Every instance that exists, and the rosters through which phases and queries reach only those that concern them. */
export class Population<E extends PopulationMember = PopulationMember> {
  /** Oldest first, with those that wait in other rooms. */
  readonly byId = new Map<number, E>();
  readonly everyone: Roster<E>;
  nextId = 1;
  private readonly rosters: Roster<E>[] = [];
  /** By an object's `index`: the rosters that list its instances. */
  private readonly byKind: Roster<E>[][];
  private readonly byObject = new Map<ObjectDefinition, Roster<E>>();
  private readonly byEvent = new Map<string, Roster<E>>();
  /** Without those that wait in other rooms. */
  private readonly byName = new Map<string, Roster<E>>();

  constructor(private readonly kinds: CompiledObjects) {
    this.byKind = kinds.all.map(() => []);
    this.everyone = this.roster(() => true);
  }

  roster(takes: (kind: CompiledObject) => boolean): Roster<E> {
    const kinds = new Set(this.kinds.all.filter(takes));
    const roster = new Roster<E>(kinds);
    roster.fill(this.byId.values());
    this.rosters.push(roster);
    for (const { index } of kinds) this.byKind[index].push(roster);
    return roster;
  }

  /** The instances of an object and its descendants, or without one all instances. */
  of(object: ObjectDefinition | undefined): Roster<E> {
    if (object === undefined) return this.everyone;
    return (
      this.byObject.get(object) ??
      getOrMake(this.byObject, object, () => {
        const definition = this.kinds.definition(object);
        return this.roster((kind) => kind.lineage.has(definition));
      })
    );
  }

  /** The instances that handle an event in some state. */
  hearing(type: string): Roster<E> {
    return getOrMake(this.byEvent, type, () => this.roster((kind) => kind.mayHandle(type)));
  }

  named(name: string): E | undefined {
    return this.byName.get(name)?.first();
  }

  allNamed(name: string): readonly E[] {
    return this.byName.get(name)?.items ?? [];
  }

  add(entity: E): void {
    this.byId.set(entity.id, entity);
    this.addName(entity);
    for (const roster of this.byKind[entity.kind.index]) roster.add(entity);
  }

  /** Call it when an entity has become active, or stopped being so. */
  noteActive(entity: E): void {
    for (const roster of this.byKind[entity.kind.index]) roster.noteActive(entity);
    if (entity.name !== undefined) this.byName.get(entity.name)?.noteActive(entity);
  }

  /** Call it once the entity no longer `exists`. */
  remove(entity: E): void {
    this.byId.delete(entity.id);
    if (entity.name !== undefined && !entity.stored) {
      const namesakes = this.byName.get(entity.name);
      namesakes?.noteGone();
      if (namesakes?.isEmpty) this.byName.delete(entity.name);
    }
    for (const roster of this.byKind[entity.kind.index]) roster.noteGone();
  }

  /** Replaces all instances. The entities come oldest first. */
  reset(entities: readonly E[]): void {
    this.byId.clear();
    for (const entity of entities) this.byId.set(entity.id, entity);
    this.refill();
  }

  /** Brings the rosters up to date after instances have gone into, or come out of, a stored persistent room. */
  refill(): void {
    for (const roster of this.rosters) roster.fill(this.byId.values());
    this.byName.clear();
    for (const entity of this.byId.values()) if (!entity.stored) this.addName(entity);
  }

  private addName(entity: E): void {
    if (entity.name !== undefined) getOrMake(this.byName, entity.name, () => new Roster<E>()).add(entity);
  }
}
