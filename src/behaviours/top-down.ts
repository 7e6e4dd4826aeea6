import { defineBehaviour, maths } from '../index.js';
import { checkPositive, checkText } from '../utils/index.js';

/** Walks in any direction by four input actions, no faster on a diagonal. Give the object `blockedBy` for walls. */
export const topDown = /* @__PURE__ */ defineBehaviour({
  name: 'topDown',
  options: {
    /** Pixels a step. */
    speed: 2,
    /** How much the velocity can change in a step. By default it starts, turns and stops at once. */
    acceleration: Infinity,
    /** The names of the input actions. */
    left: 'left',
    right: 'right',
    up: 'up',
    down: 'down',
  },
  check({ speed, acceleration, left, right, up, down }) {
    checkPositive(speed, 'The speed of topDown');
    if (acceleration !== Infinity) checkPositive(acceleration, 'The acceleration of topDown');
    for (const action of [left, right, up, down]) checkText(action, 'An action of topDown');
  },
  vars: {
    /** While false it ignores the player, and comes to rest. */
    enabled: true,
    /** The direction that the player last steered in. */
    facing: 0,
  },
  on: {
    step(me, _, { vars, options }) {
      const { input } = me;
      const x = vars.enabled ? input.axis(options.left, options.right) : 0;
      const y = vars.enabled ? input.axis(options.up, options.down) : 0;
      const tilt = maths.length(x, y);
      // Setting the velocity would call off a `moveTo`, so only the player does that.
      if (tilt === 0 && (me.destination || me.speed === 0)) return;
      if (tilt > 0) vars.facing = maths.direction(x, y);
      // A stick that is half tilted walks at half speed.
      const scale = options.speed / Math.max(1, tilt);
      const [dx, dy] = [x * scale - me.hSpeed, y * scale - me.vSpeed];
      const part = Math.min(1, options.acceleration / maths.length(dx, dy));
      me.hSpeed += dx * part;
      me.vSpeed += dy * part;
    },
  },
});
