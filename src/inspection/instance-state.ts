import { Self } from '../actors/behaviours/self.js';
import { Alarm, LaterEvent } from '../actors/timers.js';
import { Delay } from '../actors/xstate/delay.js';
import { childrenOf, EXIT_NOTE } from '../actors/xstate/internals.js';
import type { Untyped } from '../api/game-types.js';
import type { Timer } from '../clock/timer-queue.js';
import { IN_FRONT } from '../draw/draw-list.js';
import { nameOfTarget } from '../features/tweens/index.js';
import { worldOf } from '../game/game.js';
import type { GameInstance } from '../game/instance/instance.js';
import type { World } from '../game/world.js';
import type { SequenceStatus } from '../sequences/steps.js';
import { contains, Shape } from '../space/shapes.js';
import type { ChartState, Geometry, TimerState } from './inspection.js';

/** Half the size given to an instance that has neither sprite nor mask. */
const BARE_RADIUS_PIXELS = 8;

/** The types of the actions that the engine adds to a machine. A tool should not show them. */
export const ENGINE_ACTIONS: readonly string[] = [EXIT_NOTE];

export function chartOf(me: GameInstance): ChartState {
  const { kind, table, chart } = me;
  const behaviours = [...(kind.behaviours?.values() ?? [])].map((attached) => {
    const { state, vars, options } = new Self(me, attached);
    return [attached.name, { ...(attached.states.length > 0 && { state }), vars, options }];
  });
  const running: SequenceStatus[] =
    (worldOf(me.game).plugins.own.get('sequences')?.api as Untyped)?.statusOf?.(me) ?? [];
  const children = chart?.made ? childrenOf(chart.made) : [];
  return {
    root: kind.hasMachine ? kind.boundMachine.states.get('') : undefined,
    active: table.nodes,
    behaviours: Object.fromEntries(behaviours),
    sequences: Object.fromEntries(
      running.map(({ id, step, steps, doing }) => [id, `step ${step} of ${steps}: ${doing.join(' and ')}`]),
    ),
    context: chart?.snapshot.context,
    children: Object.fromEntries(children.map(([id, { _snapshot }]) => [id, _snapshot.value ?? _snapshot.status])),
  };
}

function identify(timer: Timer): Pick<TimerState, 'kind' | 'name'> {
  if (timer instanceof Alarm) return { kind: 'alarm', name: timer.name };
  if (timer instanceof LaterEvent) return { kind: 'sendLater', name: timer.event.type };
  return timer instanceof Delay ? { kind: 'delay', name: timer.event.type } : { kind: 'callLater', name: '' };
}

export function timersOf(me: GameInstance): TimerState[] {
  const { time, clock } = me.world;
  const timers = (me.timers?.pending ?? []).map((timer) => ({ ...identify(timer), stepsLeft: timer.stepsLeft }));
  const tweens = (me.tweens ?? []).map(
    ({ id, changes, steps, stepsDone }): TimerState => ({
      kind: 'tween',
      name: id ?? changes.map(nameOfTarget).join(', '),
      stepsLeft: steps - stepsDone,
      partLeft: 1 - stepsDone / steps,
    }),
  );
  const sources = [...time.sources.values()]
    .filter(({ settings, state }) => (settings.target as unknown) === me && state === 'active')
    .map(
      ({ name, settings, timeRemaining }): TimerState => ({
        kind: 'timeSource',
        name: name ?? settings.event?.type ?? '',
        stepsLeft: Math.ceil(timeRemaining * (settings.units === 'steps' ? 1 : clock.stepsPerSecond) - 1e-9),
        partLeft: timeRemaining / settings.period,
      }),
    );
  return [...timers, ...tweens, ...sources];
}

function outlineOf(me: GameInstance, shape: Shape): Shape {
  const { shown, x, y } = me;
  if (!shown) return me.shapeAt(x, y, shape) ?? shape.place({ radius: BARE_RADIUS_PIXELS }, x, y, 1, 1, 0);
  const { width, height } = shown.definition;
  return shape.place({ x: -shown.originX, y: -shown.originY, width, height }, x, y, me.xScale, me.yScale, me.angle);
}

function isDrawn(me: GameInstance): boolean {
  return me.visible && (me.shown !== null || me.table.draw !== null);
}

export function geometryOf(me: GameInstance): Geometry {
  return {
    mask: me.shapeAt(me.x, me.y, new Shape()),
    outline: outlineOf(me, new Shape()),
    sortY: isDrawn(me) && me.sortKey !== IN_FRONT ? me.y + me.sortOffset : undefined,
    lagX: me.backX,
    lagY: me.backY,
  };
}

export function instancesAt(world: World, screenX: number, screenY: number): GameInstance[] {
  const { x, y } = world.cameras.at(screenX, screenY).screenToWorld(screenX, screenY);
  const shape = new Shape();
  const hits: { me: GameInstance; rank: number; area: number }[] = [];
  for (const me of world.runtime.population.everyone.items) {
    if (!me.active) continue;
    const onMask = me.shapeAt(me.x, me.y, shape) !== null && contains(shape, x, y);
    if (!contains(outlineOf(me, shape), x, y) && !onMask) continue;
    const area = (shape.right - shape.left) * (shape.bottom - shape.top);
    hits.push({ me, rank: (isDrawn(me) ? 0 : 2) + (onMask ? 0 : 1), area });
  }
  return hits.sort((a, b) => a.rank - b.rank || a.area - b.area || b.me.y - a.me.y).map(({ me }) => me);
}
