import type { RouteTable } from '../../actors/routes.js';
import type { LaterEvent } from '../../actors/timers.js';
import { DataTimer } from '../../actors/timers.js';
import type { ActorCopy } from '../../actors/xstate/actor-copy.js';
import { copyActor } from '../../actors/xstate/actor-copy.js';
import { Delay } from '../../actors/xstate/delay.js';
import type { InstanceActor } from '../../actors/xstate/instance-actor.js';
import type { Actor } from '../../actors/xstate/internals.js';
import type { AnyEvent, Fields } from '../../api/game-types.js';
import type { Copier } from '../../base/data.js';
import { timelineState } from '../../clock/timeline.js';
import type { Timer } from '../../clock/timer-queue.js';
import { ALL_OF_LOOK, FastPath, ROW_LENGTH } from '../../core/rows.js';
import type { Sprite } from '../../draw/sprite.js';
import type { RoomLayer } from '../../features/rooms/index.js';
import type { Mask } from '../../space/shapes.js';
import type { GameInstance } from '../instance/instance.js';

/** An instance's two rows, its velocity, and its friction and gravity. */
export const NUMBERS_PER_INSTANCE = 2 * ROW_LENGTH + 7;

export interface TimerCopy {
  readonly timer: DataTimer;
  readonly steps: number;
  readonly early: number;
  readonly order: number;
  readonly isNamed: boolean;
  /** A copy of what it will send, unless that is only a type. */
  readonly event: AnyEvent | undefined;
  readonly next: TimerCopy | null;
}

/** All of an instance but its numbers. What few instances have is apart, so that the rest do not pay for it. */
export interface InstanceCopy {
  readonly me: GameInstance;
  readonly status: number;
  readonly flags: number;
  readonly table: RouteTable;
  readonly home: RoomLayer;
  readonly shown: Sprite | null;
  readonly mask: Mask | null;
  readonly ownDepth: number | null;
  readonly name: string | undefined;
  readonly placedAs: string | undefined;
  readonly vars: Fields;
  readonly rare: Pick<
    GameInstance,
    'owner' | 'journey' | 'tweens' | 'timeline' | 'pluginStates' | 'beforeFault'
  > | null;
  readonly timers: TimerCopy | null;
  readonly chart: InstanceActor | null;
  readonly root: ActorCopy | null;
  readonly childrenMade: number;
  /** Its running descendants, in the order that they started. */
  readonly offspring: readonly Actor[] | null;
}

const Flag = { persistent: 1, runsWhilePaused: 2, visible: 4, loops: 8, finished: 16, outside: 32 } as const;

function copyTimer(timer: Timer, next: TimerCopy | null, copier: Copier): TimerCopy | null {
  if (!(timer instanceof DataTimer)) return next;
  const { event } = timer as Partial<LaterEvent>;
  const isAfter = timer instanceof Delay && timer.id === timer.event.type && timer.id.startsWith('xstate.after.');
  const { stepsLeft: steps, early, order, key } = timer;
  return { timer, steps, early, order, isNamed: key !== timer, event: isAfter ? undefined : copier.copy(event), next };
}

export function copyInstance(me: GameInstance, copier: Copier): InstanceCopy {
  const { owner, journey, tweens, timeline, pluginStates, beforeFault, chart } = me;
  const only = me.timers?.only;
  const hasRare = owner || journey || tweens || timeline || pluginStates || beforeFault;
  return {
    me,
    status: me.status,
    flags:
      (me.persistent ? Flag.persistent : 0) |
      (me.runsWhilePaused ? Flag.runsWhilePaused : 0) |
      (me.visible ? Flag.visible : 0) |
      (me.loops ? Flag.loops : 0) |
      (me.finished ? Flag.finished : 0) |
      (me.outside ? Flag.outside : 0),
    table: me.table,
    home: me.home,
    shown: me.shown,
    mask: me.mask,
    ownDepth: me.ownDepth,
    name: me.name,
    placedAs: me.placedAs,
    vars: copier.copy(me.ownVars),
    rare: hasRare ? copier.copy({ owner, journey, tweens, timeline, pluginStates, beforeFault }) : null,
    timers: only
      ? copyTimer(only, null, copier)
      : (me.timers?.pending.reduceRight<TimerCopy | null>((next, timer) => copyTimer(timer, next, copier), null) ??
        null),
    chart,
    root: chart && copyActor(chart.root, chart.isRunning, copier),
    childrenMade: chart?.childrenMade ?? 0,
    offspring: chart?.offspring?.size ? [...chart.offspring] : null,
  };
}

export function copyNumbers(me: GameInstance, to: Float64Array, start: number): void {
  const { page, at, velocity } = me;
  const { numbers, looks } = page;
  for (let column = 0; column < ROW_LENGTH; column++) {
    to[start + column] = numbers[at + column];
    to[start + ROW_LENGTH + column] = looks[at + column];
  }
  const rest = start + 2 * ROW_LENGTH;
  to[rest] = velocity.h;
  to[rest + 1] = velocity.v;
  to[rest + 2] = velocity.speed;
  to[rest + 3] = velocity.direction;
  to[rest + 4] = me.friction;
  to[rest + 5] = me.gravity;
  to[rest + 6] = me.gravityDirection;
}

/** Puts back all but what runs: its status, timers and actors. */
export function restoreFields(
  me: GameInstance,
  copy: InstanceCopy,
  from: Float64Array,
  start: number,
  copier: Copier,
): void {
  const { page, at } = me;
  const { numbers, looks } = page;
  for (let column = 0; column < ROW_LENGTH; column++) {
    numbers[at + column] = from[start + column];
    looks[at + column] = from[start + ROW_LENGTH + column];
  }
  const rest = start + 2 * ROW_LENGTH;
  me.velocity.restore(from[rest], from[rest + 1], from[rest + 2], from[rest + 3]);
  if (me.friction !== from[rest + 4]) me.friction = from[rest + 4];
  if (me.gravity !== from[rest + 5]) me.gravity = from[rest + 5];
  if (me.gravityDirection !== from[rest + 6]) me.gravityDirection = from[rest + 6];
  const { flags } = copy;
  me.persistent = (flags & Flag.persistent) !== 0;
  me.runsWhilePaused = (flags & Flag.runsWhilePaused) !== 0;
  me.visible = (flags & Flag.visible) !== 0;
  me.loops = (flags & Flag.loops) !== 0;
  me.finished = (flags & Flag.finished) !== 0;
  me.outside = (flags & Flag.outside) !== 0;
  me.shown = copy.shown;
  if (me.mask !== copy.mask) me.mask = copy.mask;
  me.ownDepth = copy.ownDepth;
  me.name = copy.name;
  me.placedAs = copy.placedAs;
  me.vars = copier.copy(copy.vars);
  const rare = copy.rare && copier.copy(copy.rare);
  me.owner = rare?.owner ?? null;
  me.owned = null;
  me.journey = rare?.journey ?? null;
  me.tweens = rare?.tweens ?? null;
  me.timeline = rare?.timeline ? timelineState(rare.timeline) : null;
  me.pluginStates = rare?.pluginStates ?? null;
  me.beforeFault = rare?.beforeFault ?? null;
  me.invalidate(ALL_OF_LOOK | FastPath.linearMotion);
  me.body?.touch();
}
