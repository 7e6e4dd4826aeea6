import { defineObject, type Instance, maths } from 'tickstage';
import { Puff } from '../shared/scenery.js';
import { controller } from './controller.js';
import { Afterimage } from './things.js';

// In pixels and steps. A full jump clears three tiles up or five across, and a dash adds three.
const RUN_SPEED = 1.9;
const GROUND_GRIP = 0.35;
const AIR_GRIP = 0.2;
const GRAVITY = 0.26;
const JUMP_SPEED = 5.3;
const FALL_SPEED = 5;
const SLIDE_SPEED = 0.8;
const DASH_SPEED = 5;
const JUMP_BUFFER_STEPS = 7;

const heading = (me: Instance): number => me.game.input.axis('left', 'right');
const wallAt = (me: Instance, dx: number): boolean => me.placeMeeting(me.x + dx, me.y, 'ground');
const wallSide = (me: Instance): number => (wallAt(me, 3) ? 1 : wallAt(me, -3) ? -1 : 0);

function steer(me: Instance, grip: number): void {
  me.hSpeed += maths.clamp(heading(me) * RUN_SPEED - me.hSpeed, -grip, grip);
  me.xScale = Math.sign(heading(me)) || me.xScale;
}

function squash(me: Instance, amount: number): void {
  me.vars.squash = amount;
  me.tween({ vars: { squash: 0 } }, 12, 'steps', { ease: 'quadOut' });
  me.game.spawn(Puff, { x: me.x, y: me.y - 2, xScale: 0.7, yScale: 0.7 });
}

function jump(me: Instance): void {
  me.game.input.consume('jump');
  me.game.audio.play('jump');
  me.vSpeed = -JUMP_SPEED;
  squash(me, -0.3);
}

export const Player = defineObject({
  name: 'player',
  sprite: 'hero-idle',
  mask: { x: -4, y: -14, width: 8, height: 14 },
  blockedBy: ['ground'],
  vars: { hasDash: true, squash: 0, safeX: 0, safeY: 0 },
  machine: controller,
  guards: {
    onGround: (me) => me.vSpeed >= 0 && me.placeMeeting(me.x, me.y + 1, 'ground'),
    nearWall: (me) => wallSide(me) !== 0,
    slidesOnWall: (me) => me.vSpeed >= 0 && wallAt(me, Math.sign(heading(me))),
    isDescending: (me) => me.vSpeed >= 0,
    wantsJump: (me) => me.game.input.pressed('jump', JUMP_BUFFER_STEPS),
    holdsJump: (me) => me.game.input.held('jump'),
    hasDash: (me) => me.vars.hasDash,
  },
  actions: {
    jump,
    cutJump: (me) => (me.vSpeed *= 0.45),
    land(me) {
      me.vars.hasDash = true;
      squash(me, 0.3);
    },
    kickOffWall(me) {
      me.xScale = -wallSide(me) || me.xScale;
      me.hSpeed = me.xScale * 2.2;
      me.sprite = 'hero-jump';
      jump(me);
    },
    startDash(me) {
      me.vars.hasDash = false;
      me.xScale = Math.sign(heading(me)) || me.xScale;
      Object.assign(me, { sprite: 'hero-lunge', hSpeed: me.xScale * DASH_SPEED, vSpeed: 0, gravity: 0 });
      me.game.camera.shake(1.5, 8);
      me.game.audio.play('swish');
    },
    endDash: (me) => Object.assign(me, { hSpeed: maths.clamp(me.hSpeed, -RUN_SPEED, RUN_SPEED), gravity: GRAVITY }),
    vanish(me) {
      for (let direction = 0; direction < 360; direction += 45)
        me.game.spawn(Puff, { x: me.x, y: me.y - 8, direction, speed: 1.2 });
      Object.assign(me, { visible: false, speed: 0, gravity: 0 });
      me.game.camera.shake(3, 16);
      me.game.audio.play('hit');
    },
    respawn(me) {
      me.teleport(me.vars.safeX, me.vars.safeY);
      Object.assign(me, { visible: true, gravity: GRAVITY });
    },
    celebrate(me) {
      Object.assign(me, { sprite: 'hero-idle', hSpeed: 0 });
      me.game.globals.won = true;
      me.game.audio.play('fanfare');
    },
  },
  on: {
    create(me) {
      me.gravity = GRAVITY;
      Object.assign(me.vars, { safeX: me.x, safeY: me.y });
    },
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
        steer(me, GROUND_GRIP);
        me.sprite = heading(me) === 0 ? 'hero-idle' : 'hero-run';
      },
    },
    'playing.air': {
      step(me) {
        steer(me, AIR_GRIP);
        me.vSpeed = Math.min(me.vSpeed, FALL_SPEED);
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
