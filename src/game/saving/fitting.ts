import * as v from 'valibot';
import type { Revival } from '../../actors/xstate/machine-changes.js';
import { chartsIn } from '../../actors/xstate/saved-chart.js';
import type { Untyped } from '../../api/game-types.js';
import type { ObjectDefinition } from '../../api/object.js';
import type { SavedWorld } from '../../api/saving.js';
import { getOrMake } from '../../base/collections.js';
import { isPlainObject } from '../../base/data.js';
import { SavedRooms } from '../../features/rooms/index.js';
import type { Decoded } from '../../state/decode.js';
import { containersIn, referencesIn } from '../../state/link.js';
import { Count, checked, Fields } from '../../state/schema.js';
import type { Features } from '../features.js';
import type { GameInstance } from '../instance/instance.js';
import type { InstanceRecord } from '../instance/saved-fields.js';
import type { WrittenObject } from './written.js';
import { Written } from './written.js';

const Outline = v.object({
  instances: v.custom<InstanceRecord[]>(
    (list) => Array.isArray(list) && list.every(isPlainObject),
    'Expected a list of objects',
  ),
  globals: Fields,
  nextId: v.pipe(Count, v.minValue(1)),
  rooms: SavedRooms,
  time: v.object({ sources: v.array(v.object({ id: Count, name: v.optional(v.string()) })) }),
  written: Written,
});

/** The data of a save on its way into a game that may have been patched. Its references are not yet handles. */
export class Fitting {
  data: v.InferOutput<typeof Outline> & Record<string, Untyped>;
  /** The containers that hold references. */
  holders: Iterable<object>;
  /** By instance id. */
  readonly revivals = new Map<number, Revival & { event?: string }>();
  /** By instance id, if `migrate` may have changed it. */
  private formerObjects = new Map<number, string>();
  /** By old name. Null for an object that was dropped. */
  private renamed = new Map<string, string | null>();
  private readonly described: Map<string, WrittenObject>;

  constructor(
    private readonly world: Features<GameInstance>,
    { data, holders }: Decoded,
    readonly patches: boolean,
  ) {
    this.data = checked(Outline, data, '');
    this.holders = holders;
    this.described = new Map(this.data.written.objects.map((object) => [object.name, object]));
    this.listDestroyed();
    if (patches) for (const saved of this.data.instances) if (saved.faulted && !saved.destroyed) this.revive(saved);
  }

  /** How an instance's object was defined when it was saved. */
  describe({ id, object }: InstanceRecord): WrittenObject | undefined {
    return this.described.get(this.formerObjects.get(id) ?? object);
  }

  objectName(then: string): string | null {
    return this.renamed.has(then) ? (this.renamed.get(then) as string | null) : then;
  }

  object(then: string): ObjectDefinition | undefined {
    const name = this.objectName(then);
    return name === null ? undefined : this.world.runtime.kinds.definition(name);
  }

  migrate(migrate: (save: SavedWorld) => unknown): void {
    const before = [...this.data.instances];
    const copies = before.map((saved) => ({ ...saved }));
    this.formerObjects = new Map(before.map(({ id, object }) => [id, object]));
    for (const chart of before.flatMap((saved) => chartsIn(saved.chart))) chart.statesBefore ??= [...chart.states];
    this.data = checked(Outline, migrate(this.data as SavedWorld) ?? this.data, '');
    const { instances, written } = this.data;
    const after = new Map(instances.map((saved) => [saved.id, saved]));
    const { objects } = this.world.runtime.kinds;
    for (const saved of copies) {
      const now = after.get(saved.id);
      if (!objects.includes(saved.object) && !this.renamed.get(saved.object))
        this.renamed.set(saved.object, now?.object ?? null);
      // Code that holds an instance is ready for its being destroyed, and not for its being undefined.
      if (!now) instances.push(asDestroyed(saved));
    }
    for (const [then, now] of written.renamed ?? []) this.renamed.set(then, now);
    this.holders = containersIn(this.data);
  }

  /** Makes these instances destroyed ones, with all that they own. */
  remove(records: InstanceRecord[]): void {
    if (records.length === 0) return;
    const owned = new Map<number | undefined, InstanceRecord[]>();
    for (const saved of this.data.instances) getOrMake(owned, saved.owner, () => []).push(saved);
    const removed = new Set(records);
    for (const saved of removed) for (const each of owned.get(asDestroyed(saved).id) ?? []) removed.add(each);
  }

  /** Forgets destroyed instances whose object is gone. */
  dropLost(): void {
    const { data, world } = this;
    const known = new Set(world.runtime.kinds.all.map(({ name }) => name));
    data.instances = data.instances.filter(({ destroyed, object }) => !destroyed || known.has(object));
  }

  /** A destroyed instance is in a save only inside the references to it. From here on it is listed with the rest. */
  private listDestroyed(): void {
    const listed = new Set<unknown>();
    for (const reference of referencesIn(this.holders)) {
      if (reference.type !== 'gone') continue;
      const saved = checked(Fields, reference.payload, 'a destroyed instance') as InstanceRecord;
      if (!listed.has(saved.id)) this.data.instances.push(Object.assign(saved, { destroyed: true }));
      listed.add(saved.id);
      Object.assign(reference, { type: 'instance', payload: saved.id });
    }
  }

  private revive(saved: InstanceRecord): void {
    const { event, timers, chart, scopes = [] } = saved.beforeFault ?? {};
    const isUnborn = event === 'create';
    this.revivals.set(saved.id, { keptTimers: timers !== undefined, event });
    saved.timers = isUnborn ? [] : timers;
    if (saved.chart) saved.chart = isUnborn ? null : Object.assign(saved.chart, chart);
    if (!isUnborn) this.data.code?.scopes?.push(...scopes);
    delete saved.faulted;
    delete saved.beforeFault;
  }
}

function asDestroyed(saved: InstanceRecord): InstanceRecord {
  const chart = saved.chart && Object.assign(saved.chart, { children: undefined, strays: undefined });
  return Object.assign(saved, { destroyed: true, chart, timers: undefined, waitsIn: undefined, owner: undefined });
}
