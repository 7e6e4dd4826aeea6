import type { AnyInstance } from 'tickstage';
import type { Action } from './controls.js';
import { GALE_COST } from './moves.js';

/** What the computer holds down, and for how many steps more. */
export interface Plan {
  actions: Action[];
  steps: number;
}

/** It looks at the fight only when a plan has run out, so it reacts about as late as a person does. */
export function choosePlan(me: AnyInstance, opponent: AnyInstance, random = me.game.random): Plan {
  const distance = Math.abs(opponent.x - me.x);
  const [ahead, back]: Action[] = opponent.x > me.x ? ['right', 'left'] : ['left', 'right'];
  const plan = (steps: number, ...actions: Action[]): Plan => ({ actions, steps });
  const gale = me.vars.spirit >= GALE_COST ? plan(8, 'special') : plan(12, ahead);
  if (me.matches('jumping')) return distance < 62 && me.vSpeed > 0 ? plan(6, 'light') : plan(3);
  if (me.matches('attacking'))
    return random.pick([plan(9, 'heavy'), plan(9, 'down', 'light'), gale, plan(14), plan(14)]);
  if (opponent.matches('attacking') && distance < 90 && random.chance(0.6))
    return opponent.vars.move === 'sweep' ? plan(16, back, 'down') : plan(16, back);
  if (distance > 130) return random.chance(0.12) ? gale : plan(14, ahead);
  if (distance > 70)
    return random.pick([plan(12, ahead), plan(16, ahead), plan(10, back), plan(12), plan(3, 'up', ahead)]);
  return random.pick([
    plan(6, 'light'),
    plan(6, 'light'),
    plan(6, 'down', 'light'),
    plan(6, 'heavy'),
    plan(18, back),
    plan(16),
  ]);
}
