import type { RouteTable } from '../../actors/routes.js';
import type { LaterEvent } from '../../actors/timers.js';
import { DataTimer } from '../../actors/timers.js';
import type { ActorCopy } from '../../actors/xstate/actor-copy.js';
import { actorMatches, copyActor, hasContext } from '../../actors/xstate/actor-copy.js';
import { Delay } from '../../actors/xstate/delay.js';
import type { InstanceActor } from '../../actors/xstate/instance-actor.js';
import type { Actor } from '../../actors/xstate/internals.js';
import type { AnyEvent } from '../../api/game-types.js';
import { type Copier, isSameFlat } from '../../base/data.js';
import { timelineState } from '../../clock/timeline.js';
import type { Timer, Track } from '../../clock/timer-queue.js';
import { ALL_OF_LOOK, FastPath } from '../../core/rows.js';
import type { Sprite } from '../../draw/sprite.js';
import type { RoomLayer } from '../../features/rooms/index.js';
import type { Mask } from '../../space/shapes.js';
import type { GameInstance } from '../instance/instance.js';

export interface TimerCopy {
  readonly timer: DataTimer;
  readonly track: Track | null;
  readonly due: number;
  readonly early: number;
  readonly order: number;
  readonly isNamed: boolean;
  /** A copy of what it will send, unless that is only a type. */
  readonly event: AnyEvent | undefined;
  readonly next: TimerCopy | null;
}

/**
 * All of an instance but its rows and `vars`. Most instances change none of this in a step, so snapshots share one
 * copy for as long as it `matches`. What few instances have is apart, so that the rest do not pay for it.
 */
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
  readonly player: number | undefined;
  readonly friction: number;
  readonly gravity: number;
  readonly gravityDirection: number;
  readonly rare: Pick<
    GameInstance,
    'owner' | 'journey' | 'tweens' | 'timeline' | 'pluginStates' | 'beforeFault' | 'accents'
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
  const isAfter = timer instanceof Delay && timer.isAfter;
  const { track, due, early, order, key } = timer;
  const isNamed = key !== timer;
  return { timer, track, due, early, order, isNamed, event: isAfter ? undefined : copier.copy(event), next };
}

function copyTimers({ timers }: GameInstance, copier: Copier): TimerCopy | null {
  if (timers?.only) return copyTimer(timers.only, null, copier);
  let first: TimerCopy | null = null;
  for (const timer of timers?.pending.reverse() ?? []) first = copyTimer(timer, first, copier);
  return first;
}

function flagsOf(me: GameInstance): number {
  return (
    (me.persistent ? Flag.persistent : 0) |
    (me.runsWhilePaused ? Flag.runsWhilePaused : 0) |
    (me.visible ? Flag.visible : 0) |
    (me.loops ? Flag.loops : 0) |
    (me.finished ? Flag.finished : 0) |
    (me.outside ? Flag.outside : 0)
  );
}

export function hasRare(me: GameInstance): boolean {
  return (
    (me.owner ?? me.journey ?? me.tweens ?? me.timeline ?? me.pluginStates ?? me.beforeFault ?? me.accents) !== null
  );
}

/** Call it when the instance is as the copy says. Unless it holds data that can change unseen, it needs no look next time. */
export function noteEqual(me: GameInstance, copy: InstanceCopy): void {
  const { chart } = me;
  if (chart && (chart.made || chart.hasLentContext || hasContext(copy.root as ActorCopy))) return;
  for (let each = copy.timers; each; each = each.next) if (each.event) return;
  me.equalCopy = copy;
}

/** Whether the instance is as its copy says. It says no to whatever would take a deep look. */
export function matches(me: GameInstance, copy: InstanceCopy): boolean {
  const { chart } = me;
  const isSame =
    me.status === copy.status &&
    me.table === copy.table &&
    me.home === copy.home &&
    me.shown === copy.shown &&
    me.mask === copy.mask &&
    me.ownDepth === copy.ownDepth &&
    me.name === copy.name &&
    me.placedAs === copy.placedAs &&
    me.player === copy.player &&
    Object.is(me.friction, copy.friction) &&
    Object.is(me.gravity, copy.gravity) &&
    Object.is(me.gravityDirection, copy.gravityDirection) &&
    chart === copy.chart &&
    flagsOf(me) === copy.flags &&
    copy.rare === null &&
    !hasRare(me);
  if (!isSame) return false;
  if (chart && (chart.childrenMade + copy.childrenMade > 0 || !actorMatches(chart, copy.root as ActorCopy)))
    return false;
  let count = 0;
  for (let each = copy.timers; each; each = each.next, count++) {
    const { timer, track } = each;
    // A timer on a track is one that the instance still has.
    if (!track || timer.track !== track || timer.due !== each.due || timer.early !== each.early) return false;
    if (each.isNamed === (timer.key === timer)) return false;
    if (each.event && !isSameFlat((timer as LaterEvent).event, each.event)) return false;
  }
  return count === (me.timers?.count ?? 0);
}

export function copyInstance(me: GameInstance, copier: Copier): InstanceCopy {
  const { owner, journey, tweens, timeline, pluginStates, beforeFault, accents, chart } = me;
  return {
    me,
    status: me.status,
    flags: flagsOf(me),
    table: me.table,
    home: me.home,
    shown: me.shown,
    mask: me.mask,
    ownDepth: me.ownDepth,
    name: me.name,
    placedAs: me.placedAs,
    player: me.player,
    friction: me.friction,
    gravity: me.gravity,
    gravityDirection: me.gravityDirection,
    rare: hasRare(me) ? copier.copy({ owner, journey, tweens, timeline, pluginStates, beforeFault, accents }) : null,
    timers: copyTimers(me, copier),
    chart,
    root: chart && copyActor(chart.snapshot, false, chart.isRunning, copier),
    childrenMade: chart?.childrenMade ?? 0,
    offspring: chart?.offspring?.size ? [...chart.offspring] : null,
  };
}

/** Puts back all but what runs: its status, timers and actors. */
export function restoreFields(me: GameInstance, copy: InstanceCopy, copier: Copier): void {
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
  if (me.player !== copy.player) me.player = copy.player;
  me.friction = copy.friction;
  me.gravity = copy.gravity;
  me.gravityDirection = copy.gravityDirection;
  const rare = copy.rare && copier.copy(copy.rare);
  me.owner = rare?.owner ?? null;
  me.journey = rare?.journey ?? null;
  me.tweens = rare?.tweens ?? null;
  me.timeline = rare?.timeline ? timelineState(rare.timeline) : null;
  me.pluginStates = rare?.pluginStates ?? null;
  me.beforeFault = rare?.beforeFault ?? null;
  me.accents = rare?.accents ?? null;
  me.invalidate(ALL_OF_LOOK | FastPath.steadyMotion);
}
