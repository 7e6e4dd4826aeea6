import type { CompiledObject } from '../../actors/compiled-object.js';
import type { Roster } from '../../actors/roster.js';
import type { Core } from '../../core/core.js';
import { overlaps, Shape } from '../../space/shapes.js';
import type { Bodies, Body, Collider } from './bodies.js';

/** The older comes first. */
export type Pair = readonly [Collider, Collider];

type Edge = 'start' | 'end';

interface Interest {
  /** The names of the three events that others get for this object. */
  readonly names: { readonly overlap: string; readonly start: string; readonly end: string };
  readonly targets: readonly CompiledObject[];
  /** By the other's `index`: whether it hears of it at all, and whether of starts or ends. */
  readonly hears: readonly boolean[];
  readonly tracks: readonly boolean[];
}

function interestOf(kind: CompiledObject, all: readonly CompiledObject[]): Interest {
  const handles = (prefix: string): boolean[] => all.map((other) => kind.mayHandle(`${prefix}.${other.name}`));
  const [overlap, start, end] = ['collision', 'collisionStart', 'collisionEnd'].map(handles);
  const tracks = all.map(({ index }) => start[index] || end[index]);
  const hears = all.map(({ index }) => overlap[index] || tracks[index]);
  return {
    names: {
      overlap: `collision.${kind.name}`,
      start: `collisionStart.${kind.name}`,
      end: `collisionEnd.${kind.name}`,
    },
    targets: all.filter(({ index }) => hears[index]),
    hears,
    tracks,
  };
}

export function keyOf([a, b]: Pair): string {
  return `${a.id}:${b.id}`;
}

function byAge(p: Pair, q: Pair): number {
  return p[0].id - q[0].id || p[1].id - q[1].id;
}

/** The `collisions` phase: finds the step's pairs, then tells both sides of each, the oldest pair first. */
export class Pairs {
  /** Pairs that overlapped last step, where a side wants to know of starts or ends. */
  contacts = new Map<string, Pair>();
  /** Starts and ends that came while an instance was paused, deactivated or in another room. It hears them later. */
  readonly missed = new Map<string, [me: Collider, other: Collider, what: Edge]>();
  private readonly interests: readonly Interest[];
  private readonly listeners: Roster<Collider>;

  constructor(
    private readonly core: Core<Collider>,
    private readonly bodies: Bodies,
  ) {
    const { kinds, population } = core.runtime;
    const listens = (kind: CompiledObject): boolean => [...kind.mentions].some((name) => name.startsWith('collision'));
    this.interests = core.once('collisions', () =>
      kinds.all.map((kind) => interestOf(kind, listens(kind) ? kinds.all : [])),
    );
    this.listeners = population.roster((kind) => this.interests[kind.index].targets.length > 0);
  }

  runPhase(): void {
    if (this.missed.size > 0) this.tellMissed();
    if (this.listeners.count === 0 && this.contacts.size === 0) return;
    const pairs = this.find();
    if (this.contacts.size > 0) this.endContacts(pairs);
    for (const pair of pairs) {
      const [a, b] = pair;
      if (!a.active || !b.active) continue;
      if (this.isTracked(pair) && !this.contacts.has(keyOf(pair))) {
        this.contacts.set(keyOf(pair), pair);
        this.tell(a, b, 'start');
        this.tell(b, a, 'start');
      }
      this.tell(a, b, 'overlap');
      this.tell(b, a, 'overlap');
    }
  }

  /** A start and an end that were both missed cancel out. */
  noteMissed(me: Collider, other: Collider, what: Edge): void {
    const key = keyOf([me, other]);
    if (!this.missed.delete(key) && me.kind.mayHandle(this.interests[other.kind.index].names[what]))
      this.missed.set(key, [me, other, what]);
  }

  private tellMissed(): void {
    for (const [key, [me, other, what]] of this.missed) {
      if (!me.updatesThisStep && me.exists && !me.faulted) continue;
      this.missed.delete(key);
      this.tell(me, other, what);
    }
  }

  private find(): Pair[] {
    const pairs: Pair[] = [];
    const probe = new Shape();
    const found: Body[] = [];
    for (const me of this.listeners.items) {
      if (!me.updatesThisStep || !me.shapeAt(me.x, me.y, probe)) continue;
      for (const kind of this.interests[me.kind.index].targets) {
        this.bodies.gridOf(kind).query(probe, found, me.body);
        const mutual = this.interests[kind.index].hears[me.kind.index];
        for (let body = found.pop(); body; body = found.pop()) {
          const other = body.me;
          const foundByOther = mutual && other.id < me.id && other.updatesThisStep;
          if (!foundByOther && overlaps(probe, body)) pairs.push(me.id < other.id ? [me, other] : [other, me]);
        }
      }
    }
    return pairs.sort(byAge);
  }

  private endContacts(pairs: readonly Pair[]): void {
    const touching = new Set(pairs.filter((pair) => this.isTracked(pair)).map(keyOf));
    const parted = [...this.contacts].filter(([key, pair]) => !touching.has(key) && !this.waitsOutPause(pair));
    for (const [key] of parted) this.contacts.delete(key);
    for (const [a, b] of parted.map(([, pair]) => pair).sort(byAge)) {
      this.tell(a, b, 'end');
      this.tell(b, a, 'end');
    }
  }

  private isTracked([a, b]: Pair): boolean {
    return this.interests[a.kind.index].tracks[b.kind.index] || this.interests[b.kind.index].tracks[a.kind.index];
  }

  /** A contact that nobody can hear of now is kept: its sides are paused, or wait in another room. */
  private waitsOutPause([a, b]: Pair): boolean {
    if (a.stored && b.stored) return a.exists && b.exists;
    const hears = (me: Collider, other: Collider): boolean => this.interests[me.kind.index].tracks[other.kind.index];
    const listens = (me: Collider, other: Collider): boolean => me.updatesThisStep && hears(me, other);
    return this.core.clock.halted && !listens(a, b) && !listens(b, a);
  }

  private tell(me: Collider, other: Collider, what: keyof Interest['names']): void {
    if (!me.updatesThisStep) {
      if (what !== 'overlap' && me.exists && !me.faulted) this.noteMissed(me, other, what);
      return;
    }
    // A handler has woken it in this very phase.
    if (what !== 'overlap' && this.missed.size > 0 && this.missed.delete(keyOf([me, other]))) return;
    const type = this.interests[other.kind.index].names[what];
    const route = me.table.route(type, false);
    if (route) this.core.runtime.dispatcher.follow(me, route, { type, other }, false);
  }
}
