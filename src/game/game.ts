import type { Observable } from 'rxjs';
import type { Entity } from '../actors/entity.js';
import type { Game, GameOptions, Snapshot } from '../api/game.js';
import type { Untyped } from '../api/game-types.js';
import type { Target } from '../api/instance.js';
import type { ObjectDefinition } from '../api/object.js';
import type { Plugin } from '../api/plugin.js';
import type { GotoOptions, SpawnOptions } from '../api/room.js';
import { onlyKeys, text, whole } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import { type CallLaterOptions, callLater } from '../clock/call-later.js';
import type { TimeUnits } from '../clock/duration.js';
import type { Phase } from '../clock/phases.js';
import type { TimeSourceOptions } from '../clock/time-source.js';
import { coreOf } from '../core/core.js';
import { select } from '../core/select.js';
import type { RoomRequest } from '../features/rooms/index.js';
import type { GameInstance } from './instance/instance.js';
import { spawn } from './instance/spawn.js';
import { checkOptions } from './options.js';
import { restoreSnapshot, takeSnapshot } from './snapshots/public.js';
import { World } from './world.js';

const DEFAULT_MAX_STEPS = 10_000;

/** `Game` in `api/` documents each member. This checks calls, and hands them to the core and the features. */
class GameFace implements Record<keyof Game, unknown> {
  readonly #world: World;

  constructor(options: GameOptions, original?: World) {
    const create = (from: World): World => new GameFace(from.options, from).#world;
    this.#world = new World(this as unknown as Game, checkOptions(options), create, original);
    this.#world.setUp();
  }

  get width() {
    return this.#world.width;
  }
  get height() {
    return this.#world.height;
  }
  get stepsPerSecond() {
    return this.#world.clock.stepsPerSecond;
  }
  get stepCount() {
    return this.#world.clock.stepCount;
  }
  get phases$() {
    return this.#world.clock.phases$;
  }
  get scheduler() {
    return this.#world.time.scheduler;
  }
  get paused() {
    const { clock, stepper, runtime, match } = this.#world;
    // A handler must not see a hold, which a replay does not have. A match goes on through one.
    const isHeld = clock.holds > 0 && !stepper.busy && !match;
    return clock.paused || isHeld || (runtime.inputGate.journal?.holding ?? false);
  }
  get time() {
    return { global: this.#world.time.global, game: this.#world.time.game };
  }
  get room() {
    return this.#world.rooms.current;
  }
  get transition() {
    const now = this.#world.rooms.transition;
    return now && { to: now.room, cover: now.closed / now.half };
  }
  get ended() {
    return this.#world.rooms.ended;
  }
  get cameras() {
    return this.#world.cameras.list;
  }
  get camera() {
    return this.#world.cameras.list[0];
  }
  get input() {
    return this.#world.input;
  }
  get inputs() {
    return this.#world.inputs;
  }
  get audio() {
    return this.#world.audio;
  }
  get globals() {
    return this.#world.globals;
  }
  get random() {
    return this.#world.random;
  }
  get loaded$() {
    return this.#world.loaded.stream;
  }
  get replaying() {
    if (this.#world.replaying) this.#world.runtime.inputGate.journal?.catchUp();
    return this.#world.replaying;
  }
  get seeking() {
    return this.#world.runtime.inputGate.journal?.seeking ?? false;
  }
  get settled$() {
    return this.#world.stepper.settled.stream;
  }
  get errors$() {
    return this.#world.runtime.faults.errors.stream;
  }

  start({ room }: { room?: string } = {}): void {
    const { rooms } = this.#world;
    if (room !== undefined && rooms.plans.get(room) && rooms.started) {
      throw new TickstageError(`The game has already started. Use gotoRoom("${room}").`);
    }
    this.#world.ensureStarted(room);
  }

  step(count = 1, { draw = true }: { draw?: boolean } = {}): void {
    const world = this.#world;
    world.stepper.forbidInStep('step');
    whole(count, 'The count of steps');
    world.ensureStarted();
    for (let i = 0; i < count && !world.rooms.ended && !world.disposed && !world.clock.holds; i++) {
      world.stepper.step(draw);
      world.runtime.faults.throwUnheard();
    }
    world.runtime.faults.throwUnheard();
  }

  stepUntil(predicate: (game: Untyped) => unknown, { max = DEFAULT_MAX_STEPS, draw = true } = {}): number {
    this.#world.ensureStarted();
    for (let steps = 0; ; steps++) {
      if (predicate(this)) return steps;
      if (steps >= max || this.ended) {
        const why = this.ended ? 'the game ended' : 'its "max"';
        throw new TickstageError(`stepUntil gave up after ${steps} steps (${why}), waiting for ${predicate}`);
      }
      this.step(1, { draw });
    }
  }

  plugin<Api>(plugin: Plugin<Api>): Api {
    return this.#world.plugins.get(plugin);
  }

  phase$(phase: Phase) {
    return this.#world.clock.phase$(phase);
  }
  pause(name?: string): void {
    this.#setPaused(true, name);
  }
  resume(name?: string): void {
    this.#setPaused(false, name);
  }

  freeze(steps: number): void {
    const { clock } = this.#world;
    clock.forbidInDraw('freeze');
    clock.frozenSteps = Math.max(clock.frozenSteps, whole(Math.round(steps), 'The steps of a freeze'));
  }

  afterStep(callback: () => void): void {
    this.#world.stepper.afterStep(callback);
  }

  callLater(period: number, units: TimeUnits, options?: CallLaterOptions): Observable<void> {
    return callLater(this.#world.clock, () => this.#world.time.calls, period, units, options);
  }

  createTimeSource(options: TimeSourceOptions) {
    return this.#world.time.create(options);
  }
  timeSource(name: string) {
    return this.#world.time.named.get(String(name));
  }

  spawn(object: ObjectDefinition, options: SpawnOptions = {}): GameInstance {
    const world = this.#world;
    world.clock.forbidInDraw('spawn');
    const kind = world.runtime.kinds.kind(object);
    world.ensureStarted();
    world.rooms.checkNotEnded('spawn');
    return spawn(world, kind, options);
  }

  all(object?: ObjectDefinition) {
    return this.#world.runtime.population.of(object).active();
  }
  first(object: ObjectDefinition) {
    return this.#world.runtime.population.of(object).first();
  }
  count(object?: ObjectDefinition) {
    return this.#world.runtime.population.of(object).count;
  }
  nearest(x: number, y: number, object: ObjectDefinition) {
    return this.#world.queries.nearest(x, y, object);
  }
  named(name: string) {
    return (
      this.#world.runtime.population.named(String(name)) ??
      (this.#world.rooms.findPlaced(name) as GameInstance | undefined)
    );
  }

  get(id: number): GameInstance | undefined {
    const found = this.#world.runtime.population.byId.get(id);
    return found?.active ? found : undefined;
  }

  activateAll(object?: ObjectDefinition): void {
    for (const me of this.#world.runtime.population.of(object).items) if (me.exists) me.activate();
  }

  queryPoint(x: number, y: number, target?: Target) {
    return this.#world.queries.point(x, y, target);
  }

  queryRect(x: number, y: number, width: number, height: number, target?: Target) {
    const found: GameInstance[] = [];
    found.length = this.queryRectInto(found, x, y, width, height, target);
    return found;
  }

  queryCircle(x: number, y: number, radius: number, target?: Target) {
    const found: GameInstance[] = [];
    found.length = this.queryCircleInto(found, x, y, radius, target);
    return found;
  }

  queryRectInto(into: GameInstance[], x: number, y: number, width: number, height: number, target?: Target) {
    return this.#world.queries.area(x, y, x + width, y + height, false, target, into);
  }

  queryCircleInto(into: GameInstance[], x: number, y: number, radius: number, target?: Target) {
    return this.#world.queries.area(x - radius, y - radius, x + radius, y + radius, true, target, into);
  }

  queryLine(x1: number, y1: number, x2: number, y2: number, target?: Target) {
    return this.#world.queries.line(x1, y1, x2, y2, target);
  }
  raycast(x1: number, y1: number, x2: number, y2: number, target: Target) {
    return this.#world.queries.ray(x1, y1, x2, y2, target);
  }

  broadcast(name: string, from?: Entity | null, args: unknown = {}): void {
    const { clock, runtime } = this.#world;
    const source = from ?? undefined;
    clock.forbidInDraw('broadcast');
    if (text(name, 'The name of a tag').startsWith('tag.')) {
      throw new TickstageError(`Broadcast "${name.slice(4)}" without "tag.", which only its handlers have.`);
    }
    if (runtime.inputGate.admits({ kind: 'broadcast', name, source, args })) runtime.tags.broadcast(name, source, args);
  }

  tag$(name: string) {
    return this.#world.runtime.tags.stream(text(name, 'The name of a tag'));
  }

  gotoRoom(room: string, options: GotoOptions = {}): void {
    this.#world.rooms.goto(text(room, 'The name of a room'), options);
  }

  restartRoom(): void {
    this.#world.rooms.ask({ action: 'restartRoom' });
  }
  restart(): void {
    this.#conclude('restart');
  }
  end(): void {
    this.#conclude('end');
  }

  select<Value>(selector: (game: Untyped) => Value, equals?: (a: Value, b: Value) => boolean): Observable<Value> {
    return select(this.#world, () => selector(this), equals);
  }

  save(): string {
    const { stepper, saves } = this.#world;
    stepper.forbidInStep('save');
    return saves.write(saves.capture('save'));
  }
  load(text: string): void {
    this.#world.saves.load(text, 'play');
  }
  snapshot(): Snapshot {
    return takeSnapshot(this.#world);
  }
  restore(snapshot: Snapshot): void {
    restoreSnapshot(this.#world, snapshot);
  }

  fork(options: { seed?: number } = {}): Game {
    onlyKeys(options, ['seed'], 'fork');
    return this.#world.fork(options.seed).game;
  }

  hash(): string {
    return this.#world.saves.hash().hex;
  }

  dispose(): void {
    this.#world.stepper.afterStep(() => this.#world.dispose());
  }

  #setPaused(paused: boolean, name = ''): void {
    const { clock, runtime } = this.#world;
    clock.forbidInDraw(paused ? 'pause' : 'resume');
    if (name !== '') text(name, 'The name of a pause');
    // In a match the page's call happens later, and perhaps after another that is still on its way.
    const isNews =
      paused !== clock.pauses.includes(name) ||
      (this.#world.match ? clock.code.current === 'page' : !name && this.#world.replaying && runtime.inputGate.outside);
    if (isNews && runtime.inputGate.admits({ kind: 'pause', paused, ...(name && { name }) }))
      clock.setPaused(paused, name);
  }

  #conclude(action: RoomRequest['action']): void {
    const world = this.#world;
    world.ensureStarted();
    world.rooms.ask({ action });
    if (world.stepper.busy) return;
    world.runtime.dispatcher.relay(action, () => world.rooms.carryOutRequest());
    world.stepper.notify();
  }
}

/** Makes a game from its definitions, and checks them. It runs anywhere; `mount` shows it in a browser. */
export function createGame(options: GameOptions): Game {
  return new GameFace(options) as unknown as Game;
}

/** For hosts and tools inside this package. */
export const worldOf = coreOf as (game: Game) => World;
