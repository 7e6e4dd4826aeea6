import { maths } from 'tickstage';
import type { Step } from 'tickstage/sequences';
import { walkable } from './board.js';
import type { Order } from './rules.js';

const WALK_SPEED = 1.9;
export const MISSILE_STEPS = 14;

function walk({ unit, to }: Order): Step[] {
  const grid = walkable(unit.game);
  const cells = grid.path(unit, to) ?? [];
  if (cells.length < 2) return [];
  return [
    { who: unit, set: { sprite: `${unit.object.name}/walk` } },
    { who: unit, path: grid.pointsOf(cells), speed: WALK_SPEED },
  ];
}

function attack({ unit: who, to, target }: Order): Step[] {
  if (!target) return [];
  const from = walkable(who.game).pointOf(to);
  const [dx, dy] = [target.x - from.x, target.y - from.y];
  const lunge = (pixels: number, over: number): Step => {
    const share = pixels / maths.length(dx, dy);
    return { who, tween: { vars: { lungeX: dx * share, lungeY: dy * share } }, over, ease: 'quadOut' };
  };
  const release: Step[] = who.vars.missile
    ? [{ send: { type: 'shoot' } }, { all: [lunge(2, 4), { wait: MISSILE_STEPS }] }]
    : [lunge(10, 4)];
  return [
    { who, set: { sprite: `${who.object.name}/ready`, xScale: Math.sign(dx) || 1 } },
    lunge(-3, 14),
    { who, set: { sprite: `${who.object.name}/strike` } },
    { sound: 'swing' },
    release,
    { send: { type: 'hit' } },
    { wait: 10 },
    lunge(0, 10),
  ];
}

/** An order as a sequence. That is data, so a save in the middle of a walk or a swing goes on from there. */
export function showOf(order: Order): Step[] {
  const { unit: who, target } = order;
  return [walk(order), attack(order), { who, set: { sprite: `${who.object.name}/idle` } }, { wait: target ? 14 : 4 }];
}
