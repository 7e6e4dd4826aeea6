import { Status } from '../../actors/status.js';
import type { AnyEvent, Fields } from '../../api/game-types.js';
import type { AnyInstance } from '../../api/instance.js';
import type { GotoOptions } from '../../api/room.js';
import { Catalog } from '../../base/catalog.js';
import { colour, onlyKeys, whole } from '../../base/checks.js';
import { TickstageError } from '../../base/errors.js';
import type { Core } from '../../core/core.js';
import type { Transform } from '../../core/transform.js';
import type { RoomLayer } from './live-room.js';
import { LiveRoom } from './live-room.js';
import { RoomPlan } from './plan.js';
import { IS_TRANSITION, type Transition } from './transition.js';

export interface RoomMember extends Transform {
  home: RoomLayer;
  readonly layer: string;
  /** For an instance that a room placed, `ROOM#INDEX`. */
  placedAs: string | undefined;
}

function planRooms({ options: { rooms }, width, height, assets, runtime }: Core<RoomMember>): Catalog<RoomPlan> {
  const definitions = rooms?.length ? rooms : [{ name: 'room' }];
  return new Catalog(
    'room',
    definitions.map((room) => new RoomPlan(room, { width, height }, assets, runtime.kinds)),
  );
}

export interface RoomRequest {
  readonly action: 'goto' | 'restartRoom' | 'restart' | 'end';
  readonly room?: string;
  readonly args?: Fields;
}

/** `cleanUp` handlers can spawn. What they spawn is cleaned up too, but not for ever. */
const MAX_CLEAN_UP_ROUNDS = 100;

const DEFAULT_TRANSITION_STEPS = 40;

/** Which room the game is in, and the order in which rooms are entered and left. */
export class Rooms {
  plans: Catalog<RoomPlan>;
  current: LiveRoom;
  /** Persistent rooms that the game has left. */
  waiting = new Map<string, LiveRoom>();
  request: RoomRequest | null = null;
  transition: Transition | null = null;
  /** Where `restart` leads. */
  firstRoom: string;
  started = false;
  ended = false;

  constructor(private readonly core: Core<RoomMember>) {
    this.plans = core.once('rooms', () => planRooms(core));
    const [first] = this.plans.all();
    this.firstRoom = first.name;
    this.current = new LiveRoom(first);
  }

  tileLayerNames(): string[] {
    return this.plans
      .all()
      .flatMap(({ layers }) => layers.flatMap(({ definition }) => (definition.tiles ? definition.name : [])));
  }

  /** The active instance that the current room placed, for `NAME#ID`. */
  findPlaced(reference: string): RoomMember | undefined {
    const [name, placedAs] = this.current.plan.references.get(reference) ?? [];
    if (name === undefined) return undefined;
    return this.core.runtime.population.allNamed(name).find((me) => me.placedAs === placedAs && me.active);
  }

  start(name = this.firstRoom): void {
    const plan = this.plans.get(name);
    this.started = true;
    this.firstRoom = name;
    // The first room is open from the outset, so that its cameras and tiles can be set up before the start.
    if (plan !== this.current.plan) this.open(new LiveRoom(plan));
    this.populate({}, true);
  }

  ask(request: RoomRequest): void {
    this.core.clock.forbidInDraw('Changing room');
    if (request.room !== undefined) this.plans.get(request.room);
    if (request.action === 'end' && this.ended) return;
    if (request.action !== 'restart') this.checkNotEnded('change room');
    if (this.request?.action !== 'end' || request.action === 'restart') this.request = request;
  }

  goto(room: string, options: GotoOptions): void {
    onlyKeys(options, ['args', 'fade', 'color', 'transition'], 'gotoRoom');
    const { args, color = 0, transition: style, fade = style ? DEFAULT_TRANSITION_STEPS : 0 } = options;
    const half = Math.ceil(whole(fade, 'The fade of gotoRoom, in steps,') / 2);
    const { core, transition: old } = this;
    colour(color, 'The color of gotoRoom');
    if (style !== undefined && !(style?.version && core.game.plugin(style) === IS_TRANSITION))
      throw new TickstageError('The transition of gotoRoom must be a result of defineTransition.');
    this.ask({ action: 'goto', room, args });
    if (half === 0 || this.request?.action === 'end') return;
    this.request = null;
    // It goes on from the cover that there is, so a door may ask again in each step.
    this.transition = {
      room,
      args: args ?? {},
      closed: old ? Math.floor((old.closed * half) / old.half) : 0,
      half,
      color,
      style: style?.name ?? null,
      beganPaused: old?.room === room && !core.clock.halted ? old.beganPaused : null,
    };
  }

  /** A later pause holds a cover that is closing, or the change would take the pause menu away and leave the pause. */
  advanceTransition(): void {
    const { transition: now, core } = this;
    if (!now || this.request) return;
    if (now.room === null) {
      if (--now.closed <= 0) this.transition = null;
      return;
    }
    now.beganPaused ??= core.clock.paused;
    if ((core.clock.paused && !now.beganPaused) || ++now.closed < now.half) return;
    now.closed = now.half;
    this.request = { action: 'goto', room: now.room, args: now.args };
  }

  checkNotEnded(verb: string): void {
    if (this.ended) throw new TickstageError(`Cannot ${verb}: the game has ended. Call game.restart() or load a save.`);
  }

  carryOutRequest(): void {
    const { request, current, core } = this;
    if (!request) return;
    this.request = null;
    const goesOn = request.action === 'goto' || request.action === 'restartRoom';
    this.transition &&= { ...this.transition, room: null, args: {} };
    if (!goesOn) core.hooks.emit('ending', 'begins');
    this.tellAll({ type: 'roomEnd' });
    core.hooks.emit('roomEnd');
    if (goesOn) {
      this.change(request.room ?? current.name, request.args ?? {}, request.action === 'goto');
      return;
    }
    this.tellAll({ type: 'gameEnd' });
    core.hooks.emit('ending', 'empties');
    core.emptying = true;
    this.cleanUp(() => true);
    core.emptying = false;
    this.waiting.clear();
    this.request = null;
    this.transition = null;
    this.ended = request.action === 'end';
    core.reset(!this.ended);
    if (this.ended) return;
    this.open(new LiveRoom(this.plans.get(this.firstRoom)));
    this.populate({}, true);
  }

  cleanUp(leaves: (me: RoomMember) => boolean): void {
    const { population, life, faults } = this.core.runtime;
    for (let round = 0; round < MAX_CLEAN_UP_ROUNDS; round++) {
      const leaving = [...population.byId.values()].filter((me) => !me.ending && leaves(me));
      if (leaving.length === 0) return;
      for (const me of leaving) life.end(me, false);
    }
    faults.report(new TickstageError(`Room "${this.current.name}" cannot end: its "cleanUp" handlers keep spawning.`));
  }

  /** Spawns what a patch has added to the current room. With `isEntered`, the others have had their `roomStart`. */
  placeNewcomers(isEntered: boolean): void {
    if (this.current.newcomers.length === 0) return;
    const { dispatcher } = this.core.runtime;
    const placed = this.place(this.current.newcomers.splice(0));
    if (isEntered) for (const me of placed) dispatcher.deliver(me, { type: 'roomStart', args: {} });
  }

  /** Spawns some of the current room's `instances`, but none that was carried out of it and still exists. */
  private place(indexes: Iterable<number>): RoomMember[] {
    const { core } = this;
    const { kinds, dispatcher, population } = core.runtime;
    const { name, instances = [] } = this.current.plan.definition;
    const carried = new Set([...population.byId.values()].map((me) => me.placedAs));
    const placed: RoomMember[] = [];
    for (const index of indexes) {
      if (carried.has(`${name}#${index}`) || !instances[index]) continue;
      const { object, id, create, ...options } = instances[index];
      dispatcher.relay(`room "${name}"`, () => {
        const me = core.spawn(kinds.kind(object), options, `${name}#${index}`);
        placed.push(me);
        if (create && me.receivesEvents) dispatcher.run(me, 'create', () => create(me as unknown as AnyInstance));
      });
    }
    return placed;
  }

  private change(name: string, args: Fields, mayKeep: boolean): void {
    const { population, life } = this.core.runtime;
    const left = this.current;
    const belongs = (me: RoomMember): boolean => !me.persistent && !me.stored;
    if (mayKeep && left.plan.definition.persistent) {
      this.waiting.set(left.name, left);
      for (const me of population.byId.values()) if (belongs(me)) life.setStatus(me, Status.stored, true);
    } else {
      this.cleanUp(belongs);
    }
    const known = this.waiting.get(name);
    this.waiting.delete(name);
    this.open(known ?? new LiveRoom(this.plans.get(name)));
    this.placeNewcomers(false);
    if (known) this.finishEntry(args);
    else this.populate(args, false);
  }

  private open(room: LiveRoom): void {
    const { population, life } = this.core.runtime;
    this.current = room;
    for (const me of population.byId.values()) {
      me.equalCopy = null;
      if (!me.stored) me.home = room.findLayer(me.layer) ?? room.defaultLayer;
      else if (me.home.room === room) life.setStatus(me, Status.stored, false);
    }
    population.refill();
    this.core.hooks.emit('roomOpen');
  }

  private populate(args: Fields, gameStarts: boolean): void {
    const { core } = this;
    const { dispatcher } = core.runtime;
    const { name, instances = [], create } = this.current.plan.definition;
    this.place(instances.keys());
    if (gameStarts) this.tellAll({ type: 'gameStart' });
    if (create) dispatcher.relay(`room "${name}"`, () => create(core.game));
    this.finishEntry(args);
  }

  private finishEntry(args: Fields): void {
    const { core } = this;
    core.hooks.emit('roomStart');
    this.tellAll({ type: 'roomStart', args });
    for (const me of core.runtime.population.everyone.items) me.teleport(me.x, me.y);
    core.hooks.emit('roomReady');
    core.drawListStale = true;
  }

  private tellAll(event: AnyEvent): void {
    const { population, dispatcher } = this.core.runtime;
    for (const me of population.hearing(event.type).active()) dispatcher.deliver(me, event);
  }
}
