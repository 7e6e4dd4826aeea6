import { defineBehaviour, TickstageError } from '../index.js';
import { checkFinite, checkPositive } from '../utils/index.js';

/** The events of `health`, for `withTypes`. Send it `damage` and `heal`; it sends the others. */
export type HealthEvents =
  | { type: 'damage' | 'heal'; amount?: number }
  | { type: 'health.hurt' | 'health.healed'; amount: number }
  | { type: 'health.died' | 'health.vulnerable' };

function checkAmount(amount: number, what: string): number {
  if (checkFinite(amount, what) < 0) throw new TickstageError(`${what} must be 0 or more, but is ${amount}.`);
  return amount;
}

/** Hit points, with a time after each hit in which no other counts. */
export const health = /* @__PURE__ */ defineBehaviour({
  name: 'health',
  options: {
    max: 3,
    /** For how long after a hit it takes no damage. */
    invulnerableSteps: 30,
    /** Whether it is destroyed after `health.died`, unless a handler of that has healed it. */
    destroys: true,
  },
  check({ max, invulnerableSteps }) {
    checkPositive(max, 'The max of health');
    checkAmount(invulnerableSteps, 'The invulnerableSteps of health');
  },
  vars: ({ max }) => ({ hp: max, invulnerable: false }),
  on: {
    damage(me, { amount = 1, ...cause }, { vars, options }) {
      const lost = Math.min(vars.hp, checkAmount(amount, 'The amount of damage'));
      if (vars.invulnerable || lost <= 0) return;
      vars.hp -= lost;
      if (options.invulnerableSteps > 0) {
        vars.invulnerable = true;
        // An alarm, so that a crowd that nobody hits costs nothing in a step.
        me.setAlarm('health.vulnerable', Math.ceil(options.invulnerableSteps));
      }
      const dies = vars.hp <= 0;
      me.send({ ...cause, type: 'health.hurt', amount: lost });
      if (!dies || vars.hp > 0) return;
      me.send({ ...cause, type: 'health.died' });
      if (options.destroys && vars.hp <= 0) me.destroy();
    },
    heal(me, { amount = 1 }, { vars, options }) {
      const gained = Math.min(options.max - vars.hp, checkAmount(amount, 'The amount to heal'));
      if (gained <= 0) return;
      vars.hp += gained;
      me.send({ type: 'health.healed', amount: gained });
    },
    'alarm.health.vulnerable'(me, _, { vars }) {
      vars.invulnerable = false;
      me.send({ type: 'health.vulnerable' });
    },
  },
});
