import type { Subscription } from 'rxjs';
import { defer, distinctUntilChanged, EMPTY, type Observable, of } from 'rxjs';
import type { AnyActorRef, StateValue } from 'xstate';
import type { AnyEvent, Fields } from '../api/game-types.js';
import type { SendLaterOptions } from '../api/instance.js';
import type { ObjectDefinition } from '../api/object.js';
import { checkEvent, label } from '../base/checks.js';
import { firstDifference } from '../base/data.js';
import { type CallLaterOptions, callLater } from '../clock/call-later.js';
import type { TimeUnits } from '../clock/duration.js';
import type { BeforeFault } from './before-fault.js';
import type { CompiledObject } from './compiled-object.js';
import type { LiveInstance, QueuedEvent } from './contracts.js';
import type { Definition } from './definition.js';
import { Observers } from './observers.js';
import type { RouteTable } from './routes.js';
import type { Runtime } from './runtime.js';
import { Status } from './status.js';
import { LaterEvent, Timers } from './timers.js';
import { InstanceActor } from './xstate/instance-actor.js';

const INACTIVE = Status.deactivated | Status.stored | Status.gone;
const NO_TAGS: readonly string[] = [];

/** The half of an instance that is an actor: identity, statechart, timers and life. The game adds the rest. */
export abstract class Entity implements LiveInstance {
  status = 0;
  table: RouteTable;
  /** A snapshot's copy that it is known to equal. Whatever changes anything but its rows and `vars` clears this. */
  equalCopy: object | null = null;
  /** Its machine is in a transition or not yet started, so events wait in `inbox`. */
  busy = false;
  /** What `inherited()` leads to right now. */
  overridden: (() => unknown) | null = null;
  /** The engine reads this, because reading `vars` outside a step exposes the instance. */
  ownVars: Fields;
  /** The page has read its data, and so may change that at any time without a setter. */
  exposed = false;
  chart: InstanceActor | null = null;
  timers: Timers | null = null;
  name: string | undefined = undefined;
  ending = false;
  draining = false;
  inbox: QueuedEvent[] | null = null;
  tagNames = NO_TAGS;
  streams: Subscription | null = null;
  beforeFault: BeforeFault | null = null;
  observers: Observers | null = null;
  owner: Entity | null = null;
  owned: Set<Entity> | null = null;
  private outlivesRoom: boolean;
  private ignoresPause: boolean;

  constructor(
    readonly runtime: Runtime,
    readonly kind: CompiledObject,
    readonly id: number,
  ) {
    this.table = kind.stateless;
    this.ownVars = kind.freshVars();
    this.outlivesRoom = Boolean(kind.defaults.persistent);
    this.ignoresPause = Boolean(kind.defaults.runsWhilePaused);
  }

  /** Called when it begins, and after each change of `status`. */
  abstract statusChanged(): void;

  get vars(): Fields {
    this.expose();
    return this.ownVars;
  }

  set vars(value: Fields) {
    this.expose();
    this.ownVars = this.kind.completeVars?.(value, this.ownVars) ?? value;
  }

  /** Comes before handing out data that can be changed in place. */
  expose(): void {
    const { clock } = this.runtime;
    if ((clock.inStep && !clock.onTouch) || this.exposed || clock.code.current !== 'page') return;
    this.exposed = true;
    clock.onTouch?.('expose', this);
  }

  /** Comes first in each setter, so that a recording learns what the page changes. */
  beforeWrite(): void {
    this.runtime.clock.onTouch?.('write', this);
  }

  /** `beforeWrite`, for a field that is in no row. */
  beforeFieldWrite(): void {
    this.beforeWrite();
    this.equalCopy = null;
  }

  get object(): ObjectDefinition {
    return this.kind.definition;
  }

  get exists(): boolean {
    return (this.status & Status.gone) === 0;
  }

  get active(): boolean {
    return (this.status & INACTIVE) === 0;
  }

  get faulted(): boolean {
    return (this.status & Status.faulted) !== 0;
  }

  get stored(): boolean {
    return (this.status & Status.stored) !== 0;
  }

  /** It gets events. */
  get receivesEvents(): boolean {
    return this.status === 0;
  }

  /** It takes part in this step. */
  get updatesThisStep(): boolean {
    return this.status === 0 && (this.ignoresPause || !this.runtime.clock.halted);
  }

  get persistent(): boolean {
    return this.outlivesRoom;
  }

  set persistent(value: boolean) {
    this.beforeFieldWrite();
    this.outlivesRoom = Boolean(value);
  }

  get runsWhilePaused(): boolean {
    return this.ignoresPause;
  }

  set runsWhilePaused(value: boolean) {
    this.beforeFieldWrite();
    if (Boolean(value) === this.ignoresPause) return;
    this.ignoresPause = !this.ignoresPause;
    this.timers?.follow();
  }

  is(object: ObjectDefinition): boolean {
    return this.kind.lineage.has(object as Definition);
  }

  get actor(): AnyActorRef {
    this.expose();
    return this.ensureChart().actor;
  }

  get state(): StateValue {
    return this.kind.hasMachine ? this.ensureChart().snapshot.value : {};
  }

  get state$(): Observable<StateValue> {
    return defer(() => this.watched()?.states.startingWith(this.state) ?? of(this.state)).pipe(
      distinctUntilChanged((a, b) => !firstDifference(a, b)),
    );
  }

  /** What is delivered to it, handled or not, but not what comes step after step. */
  get events$(): Observable<AnyEvent> {
    return defer(() => this.watched()?.events.stream ?? EMPTY);
  }

  matches(path: string | StateValue): boolean {
    return this.table.matches(path);
  }

  hasStateTag(tag: string): boolean {
    return this.table.nodes.some((node) => node.tags.includes(tag));
  }

  send(event: AnyEvent): void {
    this.receive(event, false);
  }

  /** `relayed` is for an event that comes through XState's system, whose inspectors have seen it. */
  receive(event: AnyEvent, relayed: boolean): void {
    const { clock, inputGate, dispatcher } = this.runtime;
    clock.forbidInDraw('send');
    if (!inputGate.admits({ kind: 'send', to: this, event: checkEvent(event) })) return;
    if (!relayed && this.receivesEvents) this.chart?.announce(event);
    dispatcher.deliver(this, event, true);
  }

  setAlarm(name: string, steps: number): void {
    this.ownTimers('setAlarm').setAlarm(name, steps);
  }

  getAlarm(name: string): number {
    return this.timers?.getAlarm(name) ?? -1;
  }

  alarm$(name: string): Observable<void> {
    return defer(() => this.watched()?.alarm(name).stream ?? EMPTY);
  }

  callLater(period: number, units: TimeUnits, options?: CallLaterOptions): Observable<void> {
    return callLater(this.runtime.clock, () => this.ownTimers('callLater'), period, units, options);
  }

  sendLater(event: AnyEvent, period: number, units: TimeUnits, { loop, id }: SendLaterOptions = {}): void {
    const timers = this.ownTimers('sendLater');
    const microticks = this.runtime.clock.microticks(period, units);
    const name = label(id, 'The id of sendLater');
    timers.arm(new LaterEvent(this, checkEvent(event), name, loop ? microticks : undefined), microticks);
  }

  cancel(id: string): void {
    this.ownTimers('cancel').cancel(`later.${id}`);
  }

  destroy(): void {
    this.runtime.clock.forbidInDraw('destroy', this);
    this.runtime.life.end(this, true);
  }

  deactivate(): void {
    this.runtime.clock.forbidInDraw('deactivate', this);
    this.runtime.life.setStatus(this, Status.deactivated, true);
  }

  activate(): void {
    this.runtime.clock.forbidInDraw('activate', this);
    this.runtime.life.setStatus(this, Status.deactivated, false);
  }

  inherited(): unknown {
    return this.overridden?.();
  }

  /** Keeps a logged instance from printing the whole world. */
  toJSON(): object {
    return { object: this.kind.name, id: this.id };
  }

  ensureChart(): InstanceActor {
    if (this.chart) return this.chart;
    this.chart = new InstanceActor(this);
    if (!this.kind.hasMachine) this.chart.start();
    if (!this.exists || this.faulted) this.chart.stop();
    return this.chart;
  }

  ownTimers(use: string): Timers {
    this.runtime.clock.forbidInDraw(use, this);
    this.timers ??= new Timers(this);
    return this.timers;
  }

  /** If a restore brings it back, it can be watched anew. */
  endObservers(): void {
    const { observers } = this;
    this.observers = null;
    observers?.complete();
  }

  private watched(): Observers | null {
    if (!this.exists) return null;
    this.observers ??= new Observers(this.runtime.clock.code);
    return this.observers;
  }
}
