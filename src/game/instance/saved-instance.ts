import type { CompiledObject } from '../../actors/compiled-object.js';
import { captureTimers, type SavedTimers } from '../../actors/saved-timers.js';
import { Status } from '../../actors/status.js';
import { ChartCapturer } from '../../actors/xstate/saved-chart.js';
import { label } from '../../base/checks.js';
import { messageOf, TickstageError } from '../../base/errors.js';
import { timelineState } from '../../clock/timeline.js';
import type { Purpose } from '../../core/saves.js';
import { setVelocity } from '../../core/velocity.js';
import { type Goal, pathOf } from '../../features/motion/index.js';
import type { LiveRoom } from '../../features/rooms/index.js';
import type { Features } from '../features.js';
import { GameInstance } from './instance.js';
import { type InstanceRecord, plainFieldsOf } from './saved-fields.js';

/** Turns instances into records. Only a save refuses a child that cannot come back. */
export class InstanceCapturer {
  /** For each object, a new instance's plain values. */
  private readonly defaults: unknown[][] = [];

  constructor(
    private readonly world: Features<GameInstance>,
    readonly purpose: Purpose,
  ) {}

  capture(me: GameInstance): InstanceRecord {
    const saved: InstanceRecord = {
      id: me.id,
      object: me.kind.name,
      layer: me.exists ? me.layer : '',
      vars: me.ownVars,
    };
    const whole = this.purpose !== 'hash';
    const defaults = this.defaultsOf(me.kind);
    const fields: Record<string, unknown> = plainFieldsOf(me);
    let index = 0;
    for (const key in fields) {
      if (!Object.is(fields[key], defaults[index++])) (saved as Record<string, unknown>)[key] = fields[key];
    }
    const goal = me.journey as Goal | null;
    if (!whole && goal && 'x' in goal) saved.journey = { x: goal.x, y: goal.y, speed: goal.speed };
    // Setting the sprite resets this, so the object's default says nothing about it.
    if (saved.sprite) saved.loops = Boolean(me.loops);
    if (!isSameMask(me.mask, me.kind.defaults.mask)) saved.mask = me.mask;
    if (me.xPrevious !== me.x || me.yPrevious !== me.y) saved.previous = [me.xPrevious, me.yPrevious];
    const { speed, direction } = me;
    if (speed !== 0 || direction !== 0) saved.velocity = [me.hSpeed, me.vSpeed, speed, direction];
    if (me.owner) saved.owner = me.owner.id;
    if (me.stored && me.exists) saved.waitsIn = me.home.room.name;
    if (me.status & Status.deactivated) saved.deactivated = true;
    if (me.faulted) saved.faulted = true;
    if (whole && me.beforeFault && me.exists) saved.beforeFault = me.beforeFault;
    if (me.kind.hasMachine) {
      const refuse = (problem: string): void => {
        if (this.purpose === 'save') throw new TickstageError(`Cannot save "${me.kind.name}" ${me.id}: ${problem}.`);
      };
      saved.chart = new ChartCapturer(me, whole, refuse).capture(me.ensureChart(), me.exists && !me.faulted);
    }
    const timers: SavedTimers = me.timers ? captureTimers(me, whole) : [];
    if (timers.length > 0) saved.timers = timers;
    const plugins = this.world.plugins.saver.captureHeld(me, 'instanceState', whole);
    if (plugins) saved.plugins = plugins;
    return saved;
  }

  private defaultsOf(kind: CompiledObject): unknown[] {
    const { world, defaults } = this;
    if (!defaults[kind.index]) {
      const blank = new GameInstance(world, kind, 0, world.rooms.current.defaultLayer);
      defaults[kind.index] = Object.values(plainFieldsOf(blank));
    }
    return defaults[kind.index];
  }
}

/** A loaded mask is a copy, and must count as the default all the same. */
export function isSameMask(mask: object | null, usual: object | null = null): boolean {
  return mask === usual || JSON.stringify(mask) === JSON.stringify(usual);
}

/** A new instance with the record's place, look and motion. Its setters refuse what is wrong. It is in no roster. */
export function buildInstance(world: Features<GameInstance>, saved: InstanceRecord, room: LiveRoom): GameInstance {
  const kind = world.runtime.kinds.kind(saved.object);
  const me = new GameInstance(world, kind, saved.id, room.findLayer(saved.layer) ?? room.defaultLayer);
  try {
    setFields(me, saved);
  } catch (cause) {
    throw new TickstageError(`"${saved.object}" ${saved.id} does not fit: ${messageOf(cause)}`, { cause });
  }
  me.setPrevious(...(saved.previous ?? [me.x, me.y]));
  if (saved.velocity) setVelocity(me, ...saved.velocity);
  me.expose();
  me.ownVars = saved.vars;
  me.pluginStates = saved.plugins ?? null;
  me.beforeFault = (saved.faulted && saved.beforeFault) || null;
  me.status =
    (saved.deactivated ? Status.deactivated : 0) |
    (saved.destroyed ? Status.gone : 0) |
    (saved.faulted ? Status.faulted : 0) |
    (saved.waitsIn ? Status.stored : 0);
  return me;
}

function setFields(me: GameInstance, saved: InstanceRecord): void {
  const { assets, timelines } = me.world;
  const plain = plainFieldsOf(me);
  // The sprite comes first, because setting it resets the animation.
  if (saved.sprite !== undefined) me.sprite = saved.sprite;
  for (const [key, value] of Object.entries(saved)) {
    if (Object.hasOwn(plain, key) && value !== undefined) (me as unknown as Record<string, unknown>)[key] = value;
  }
  // Setting a negative `imageSpeed` may have moved it.
  if (me.imageSpeed < 0) me.imageIndex = (saved as { imageIndex?: number }).imageIndex ?? 0;
  if (saved.mask !== undefined) me.mask = saved.mask;
  me.name = label(me.name, 'The name of an instance');
  me.timeline = me.timeline ? timelineState(me.timeline) : null;
  if (me.journey && 'name' in me.journey) pathOf(assets, me.journey);
  if (me.timeline) timelines.catalog.get(me.timeline.name);
}
