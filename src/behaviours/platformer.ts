import { type Contact, defineBehaviour, type Instance, maths, TickstageError } from '../index.js';
import { checkFinite, checkPositive, checkText } from '../utils/index.js';

/** The events that `platformer` sends its instance, for `withTypes`. */
export type PlatformerEvents =
  { type: 'platformer.jumped' | 'platformer.dropped' } | { type: 'platformer.landed'; speed: number };

/** For this long after a drop, the one-way lift that it left does not catch it again. */
const DROP_STEPS = 30;

/** Puts it just inside its floor, if all of that is one-way. From there it falls through. Returns that floor. */
function dropThrough(me: Instance, depth = 1): Contact | undefined {
  const floor = me.sweep(0, 1);
  if (!floor || me.sweep(0, depth, undefined, { oneWay: false })) return undefined;
  me.y += depth;
  return floor;
}

/** Runs, jumps and drops through one-way ledges, by four input actions. Give the object `blockedBy` for its ground. */
export const platformer = /* @__PURE__ */ defineBehaviour({
  name: 'platformer',
  // In pixels and steps. These clear three tiles of 16 up, or four across.
  options: {
    speed: 2,
    /** How much `hSpeed` can change in a step, on the ground and in the air. */
    acceleration: 0.35,
    airAcceleration: 0.2,
    gravity: 0.26,
    /** The fastest that it falls. */
    fallSpeed: 5,
    jumpSpeed: 5.3,
    /** The part of its upward speed that is left when the player lets go. With 1, every jump is a full one. */
    jumpCut: 0.45,
    /** For how many steps after walking off an edge it can still jump. */
    coyoteSteps: 6,
    /** For how many steps a press waits for a landing. */
    bufferSteps: 6,
    /** The names of the input actions. `down` with `jump` drops; make it `null` in a game without one. */
    left: 'left',
    right: 'right',
    jump: 'jump',
    down: 'down' as string | null,
  },
  check({ left, right, jump, down, jumpCut, coyoteSteps, bufferSteps, ...rates }) {
    for (const [name, rate] of Object.entries(rates))
      if (rate !== Infinity || !name.endsWith('cceleration')) checkPositive(rate, `The ${name} of platformer`);
    for (const [name, value] of Object.entries({ jumpCut, coyoteSteps, bufferSteps })) {
      const what = `The ${name} of platformer`;
      if (checkFinite(value, what) < 0) throw new TickstageError(`${what} must be 0 or more, but is ${value}.`);
    }
    for (const action of [left, right, jump, down ?? jump]) checkText(action, 'An action of platformer');
  },
  vars: {
    /** While false it ignores the player, and comes to rest. */
    enabled: true,
    /** While true it leaves velocity and gravity to other code, as in a dash or on a ladder. */
    suspended: false,
    /** 1 or −1: the way that the player last steered. */
    facing: 1,
    grounded: false,
    /** Steps of motion since a floor last held it. */
    airSteps: 0,
    /** False from a jump until the next landing. */
    mayJump: false,
    /** It is going up in a jump that letting go cuts short. */
    rising: false,
    /** The id of the instance that it has dropped through, or 0. */
    droppedFrom: 0,
  },
  on: {
    step(me, _, { vars, options }) {
      const { input } = me;
      if (vars.suspended) return;
      me.gravity = options.gravity;
      const heading = vars.enabled ? input.axis(options.left, options.right) : 0;
      // Setting the velocity would call off a `moveTo`, so only the player does that.
      if (heading === 0 && me.destination) return;
      vars.facing = Math.sign(heading) || vars.facing;
      const most = vars.grounded ? options.acceleration : options.airAcceleration;
      me.hSpeed += maths.clamp(heading * options.speed - me.hSpeed, -most, most);
      // Gravity is added after this.
      me.vSpeed = Math.min(me.vSpeed, options.fallSpeed - options.gravity);

      const wantsJump = vars.enabled && input.pressed(options.jump, options.bufferSteps + 1);
      if (wantsJump && vars.mayJump && vars.airSteps <= options.coyoteSteps) {
        input.consume(options.jump);
        const drops = options.down !== null && input.held(options.down) ? dropThrough(me) : undefined;
        if (!drops) me.vSpeed = -options.jumpSpeed;
        Object.assign(vars, { grounded: false, mayJump: false, rising: !drops, droppedFrom: drops?.other?.id ?? 0 });
        me.send({ type: drops ? 'platformer.dropped' : 'platformer.jumped' });
      } else if (vars.rising && (me.vSpeed >= 0 || !vars.enabled || !input.held(options.jump))) {
        vars.rising = false;
        if (me.vSpeed < 0) me.vSpeed *= options.jumpCut;
      }
    },
    // Gravity presses it on the floor in every step, so this tells that it stands. `endStep` makes the count 0.
    'blockedBy.*'(me, { isFloor, other, vSpeed }, { vars }) {
      if (!isFloor || vSpeed < 0) return;
      if (other?.id === vars.droppedFrom && vars.airSteps < DROP_STEPS && dropThrough(me, 1 + vSpeed)) {
        me.vSpeed = vSpeed;
        return;
      }
      const lands = !vars.grounded;
      Object.assign(vars, { grounded: true, mayJump: true, rising: false, droppedFrom: 0, airSteps: -1 });
      if (lands) me.send({ type: 'platformer.landed', speed: vSpeed });
    },
    endStep(_, __, { vars }) {
      vars.grounded = ++vars.airSteps === 0;
    },
  },
});
