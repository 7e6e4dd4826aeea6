import { Definition } from '../../actors/definition.js';
import type { SavedScopes } from '../../actors/saved-scopes.js';
import { captureScopes, findUnsavableTimer } from '../../actors/saved-scopes.js';
import type { ActorCopy } from '../../actors/xstate/actor-copy.js';
import { copyActor, hasContext } from '../../actors/xstate/actor-copy.js';
import { Delay } from '../../actors/xstate/delay.js';
import { isStandIn } from '../../actors/xstate/ended-actor.js';
import { entityOf } from '../../actors/xstate/instance-actor.js';
import type { Actor } from '../../actors/xstate/internals.js';
import { childrenOf } from '../../actors/xstate/internals.js';
import type { Fields } from '../../api/game-types.js';
import { Copier, isFlat } from '../../base/data.js';
import type { SavedTime } from '../../clock/saved-time.js';
import { captureSource, captureTime } from '../../clock/saved-time.js';
import { TimeNode } from '../../clock/time-node.js';
import type { Track } from '../../clock/timer-queue.js';
import { forEachRun, Page, ROW_LENGTH } from '../../core/rows.js';
import type { WorldSnapshot } from '../../core/saves.js';
import type { RoomsCopy } from '../../features/rooms/index.js';
import { copyRooms } from '../../features/rooms/index.js';
import type { Features } from '../features.js';
import { GameInstance } from '../instance/instance.js';
import type { InstanceCopy } from './instance-copy.js';
import { copyInstance, matches, noteEqual } from './instance-copy.js';

/** An instance's copy, with its rows, its `vars`, its actor's copy and one timer's. */
const BYTES_PER_INSTANCE = 484;

/** A copy of a world's data. It holds the handles themselves, and a restore gives each its state back. */
export class StateSnapshot implements WorldSnapshot {
  readonly step: number;
  readonly bytes: number;
  /** What it fits: a hot reload replaces this. */
  readonly compiled: object;
  /** Those that exist, oldest first, and then the destroyed ones that something refers to. */
  readonly instances: InstanceCopy[] = [];
  /** Of each of them. */
  readonly members: GameInstance[] = [];
  readonly vars: Fields[] = [];
  /** Those of `vars` that hold objects, or that something else holds. A spread copies the others. */
  readonly deepVars = new Set<Fields>();
  readonly existing: number;
  /** A row for each of them. */
  readonly page: Page;
  readonly children = new Map<Actor, ActorCopy>();
  readonly nextId: number;
  readonly timersMade: number;
  /** The tick that each track of timers was at. */
  readonly ticks: Map<Track, number>;
  readonly rooms: RoomsCopy;
  readonly time: SavedTime;
  /** Every time source that it holds, by id. */
  readonly sources: Map<number, TimeNode>;
  /** Those that are out of the tree: a retired one with its state, a destroyed one without. */
  readonly looseSources = new Map<TimeNode, object | null>();
  readonly parts: unknown[];
  readonly plugins: { state: object; local: object }[];
  readonly code: SavedScopes;
  /** Whether some of its data is held twice, so that copying it must keep track. */
  readonly sharesData: boolean;
  /** Why a restore would not bring back the very world, apart from `code.interrupted`. */
  problem: string | undefined = undefined;

  constructor(readonly world: Features<GameInstance>) {
    const { runtime, time, clock } = world;
    const { population } = runtime;
    const found = new Set<object>();
    const copier = new Copier(new Map(permanentObjects(world).map((each) => [each, each])), (handle) => {
      if (!(handle instanceof GameInstance && handle.exists)) found.add(handle);
      return handle;
    });
    const add = (me: GameInstance): void => {
      this.members.push(me);
      const isDeep = !isFlat(me.ownVars);
      this.vars.push(isDeep ? copier.copy(me.ownVars) : { ...me.ownVars });
      if (isDeep) this.deepVars.add(this.vars[this.instances.length]);
      if (me.equalCopy) {
        this.instances.push(me.equalCopy as InstanceCopy);
        return;
      }
      const last = me.lastCopy as InstanceCopy | null;
      if (last && matches(me, last) && adoptContext(last, copier)) {
        this.instances.push(last);
        noteEqual(me, last);
        return;
      }
      const copy = copyInstance(me, copier);
      this.instances.push(copy);
      let canMatch = !copy.rare && copy.childrenMade === 0;
      if (copy.childrenMade > 0)
        for (const child of [...(copy.offspring ?? []), ...heldBy(me.chart?.made)]) found.add(child);
      for (let each = copy.timers; each; each = each.next) {
        if (!(each.timer instanceof Delay) || each.timer.isForInstance) continue;
        found.add(each.timer.target);
        canMatch = false;
      }
      me.lastCopy = canMatch ? copy : null;
      if (canMatch && matches(me, copy)) noteEqual(me, copy);
    };
    for (const me of population.byId.values()) add(me);
    this.existing = this.instances.length;
    this.rooms = copyRooms(world.rooms, copier);
    this.time = copier.copy(captureTime(time));
    this.sources = new Map(time.sources);
    this.parts = copier.copy(Array.from(world.parts.values(), (part) => part.capture()));
    this.plugins = copier.copy(
      Array.from(world.plugins.own.values(), ({ state, local }) => ({ state: { ...state }, local: { ...local } })),
    );
    // Copying one of these can find more.
    for (const handle of found) {
      const owner = entityOf(handle);
      if (handle instanceof GameInstance && handle.world === world) {
        if (!handle.exists) add(handle);
      } else if (handle instanceof TimeNode && handle.registry === time) this.addSource(handle, copier);
      else if (owner?.runtime === runtime) {
        const actor = handle as Actor;
        for (const next of [actor._parent ?? owner, ...heldBy(actor)]) found.add(next);
        if (actor._parent)
          this.children.set(
            actor,
            copyActor(actor._snapshot, true, owner.chart?.offspring?.has(actor) ?? false, copier),
          );
      } else if (!isConstant(handle, world))
        this.problem ??= `a ${handle.constructor?.name || 'class instance'}: only plain data, Maps, Sets, Dates and typed arrays can be copied`;
    }
    const { members } = this;
    this.page = new Page(members.length);
    forEachRun(members, ({ page, at }, index, count) => this.page.copy(page, at, index * ROW_LENGTH, count));
    let sharesVars = false;
    for (let i = 0; i < members.length; i++) {
      const held = copier.copyOf(members[i].ownVars);
      if (!held || held === this.vars[i]) continue;
      this.vars[i] = held;
      this.deepVars.add(held);
      sharesVars = true;
    }
    this.problem ??= findUnsavableTimer(runtime);
    this.code = captureScopes(runtime);
    this.step = clock.stepCount;
    this.nextId = population.nextId;
    this.timersMade = clock.timers.made;
    this.ticks = new Map(clock.timers.tracks.map((track) => [track, track.now]));
    this.compiled = world.compiled;
    world.hooks.emit('snapshot', this);
    this.sharesData = copier.foundShared || sharesVars;
    this.bytes =
      copier.bytes + (this.instances.length + this.children.size + this.code.scopes.length) * BYTES_PER_INSTANCE;
  }

  get isExact(): boolean {
    return this.problem === undefined && this.code.interrupted.length === 0;
  }

  private addSource(node: TimeNode, copier: Copier): void {
    if (this.sources.get(node.id) === node) return;
    this.looseSources.set(node, node.destroyed ? null : copier.copy(captureSource(node)));
    if (!node.destroyed) this.sources.set(node.id, node);
  }
}

/** They look like plain data, but stay the same objects for the game's whole life. */
export function permanentObjects({ globals, plugins }: Features<GameInstance>): object[] {
  return [globals, ...[...plugins.own.values()].flatMap(({ state, local }) => [state, local])];
}

function adoptContext({ root }: InstanceCopy, copier: Copier): boolean {
  return !root || !hasContext(root) || copier.adopt(root.original, root.context);
}

function heldBy(actor: Actor | null | undefined): Actor[] {
  return actor ? childrenOf(actor).map(([, child]) => child) : [];
}

function isConstant(handle: object, { game }: Features<GameInstance>): boolean {
  return (
    handle === game ||
    handle instanceof Definition ||
    handle instanceof Error ||
    isStandIn(handle) ||
    Object.isFrozen(handle)
  );
}
