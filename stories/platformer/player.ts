import { defineObject, type Instance, maths } from 'tickstage';
import { platformer } from 'tickstage/behaviours';
import { Puff } from '../shared/scenery.js';
import { controller } from './controller.js';
import { Afterimage } from './things.js';

// In pixels and steps. A full jump clears three tiles up or five across, and a dash adds three.
const RUN_SPEED = 1.9;
const JUMP_SPEED = 5.3;
const JUMP_BUFFER_STEPS = 6;
const SLIDE_SPEED = 0.8;
const DASH_SPEED = 5;

const heading = (me: Instance): number => me.game.input.axis('left', 'right');
/** Slopes and one-way ledges are no walls to cling to. */
const wallAt = (me: Instance, dx: number): boolean => me.sweep(dx, 0, 'ground')?.normal.y === 0;
const wallSide = (me: Instance): number => (wallAt(me, 3) ? 1 : wallAt(me, -3) ? -1 : 0);

function squash(me: Instance, amount: number): void {
  me.vars.squash = amount;
  me.tween({ vars: { squash: 0 } }, 12, 'steps', { ease: 'quadOut' });
  me.game.spawn(Puff, { x: me.x, y: me.y - 2, xScale: 0.7, yScale: 0.7 });
}

function leap(me: Instance): void {
  me.game.audio.play('jump');
  squash(me, -0.3);
}

export const Player = defineObject({
  name: 'player',
  sprite: 'hero-idle',
  mask: { x: -4, y: -14, width: 8, height: 14 },
  blockedBy: ['ground', 'lift'],
  // Given outright, so that slopes are still ground in a dash, which has no gravity.
  maxSlope: 50,
  cornerNudge: 3,
  behaviours: [platformer({ speed: RUN_SPEED, jumpSpeed: JUMP_SPEED, bufferSteps: JUMP_BUFFER_STEPS })],
  vars: { hasDash: true, squash: 0, safeX: 0, safeY: 0 },
  machine: controller,
  guards: {
    onGround: (me) => me.vars.platformer.grounded,
    nearWall: (me) => wallSide(me) !== 0,
    slidesOnWall: (me) => me.vSpeed >= 0 && wallAt(me, Math.sign(heading(me))),
    wantsJump: (me) => me.game.input.pressed('jump', JUMP_BUFFER_STEPS + 1),
    hasDash: (me) => me.vars.hasDash,
  },
  actions: {
    leap,
    takeOver: (me) => (me.vars.platformer.suspended = true),
    handBack: (me) => (me.vars.platformer.suspended = false),
    land(me) {
      me.vars.hasDash = true;
      squash(me, 0.3);
    },
    kickOffWall(me) {
      const facing = -wallSide(me) || me.xScale;
      me.game.input.consume('jump');
      Object.assign(me, { sprite: 'hero-jump', xScale: facing, hSpeed: facing * 2.2, vSpeed: -JUMP_SPEED });
      Object.assign(me.vars.platformer, { facing, rising: true });
      leap(me);
    },
    startDash(me) {
      me.vars.hasDash = false;
      me.xScale = Math.sign(heading(me)) || me.xScale;
      Object.assign(me, { sprite: 'hero-lunge', hSpeed: me.xScale * DASH_SPEED, vSpeed: 0, gravity: 0 });
      me.game.camera.shake(1.5, 8);
      me.game.audio.play('swish');
    },
    endDash: (me) => (me.hSpeed = maths.clamp(me.hSpeed, -RUN_SPEED, RUN_SPEED)),
    vanish(me) {
      for (let direction = 0; direction < 360; direction += 45)
        me.game.spawn(Puff, { x: me.x, y: me.y - 8, direction, speed: 1.2 });
      Object.assign(me, { visible: false, speed: 0, gravity: 0 });
      me.game.camera.shake(3, 16);
      me.game.audio.play('hit');
    },
    respawn(me) {
      me.teleport(me.vars.safeX, me.vars.safeY);
      me.visible = true;
    },
    celebrate(me) {
      me.sprite = 'hero-idle';
      me.vars.platformer.enabled = false;
      me.game.globals.won = true;
      me.game.audio.play('fanfare');
    },
  },
  on: {
    create: (me) => Object.assign(me.vars, { safeX: me.x, safeY: me.y }),
    // Climbing out over the top would count as falling out of the room.
    endStep: (me) => (me.y = Math.max(me.y, 4)),
    'collisionStart.checkpoint': (me, { other }) => Object.assign(me.vars, { safeX: other.x, safeY: other.y }),
    draw({ sprite, x, y, xScale, imageIndex, vars }, gfx) {
      if (sprite) gfx.sprite(sprite, x, y, { imageIndex, xScale: xScale * (1 + vars.squash), yScale: 1 - vars.squash });
    },
  },
  during: {
    'playing.ground': {
      step(me) {
        me.xScale = me.vars.platformer.facing;
        me.sprite = heading(me) === 0 ? 'hero-idle' : 'hero-run';
      },
    },
    'playing.air': {
      step(me) {
        me.xScale = me.vars.platformer.facing;
        me.sprite = me.vSpeed < 0 ? 'hero-jump' : 'hero-fall';
      },
    },
    'playing.wallSlide': {
      step: (me) => Object.assign(me, { sprite: 'hero-cling', vSpeed: Math.min(me.vSpeed, SLIDE_SPEED) }),
    },
    'playing.dash': {
      step({ game, x, y, xScale }) {
        if (game.stepCount % 3 === 0) game.spawn(Afterimage, { x, y, xScale });
      },
    },
  },
});
