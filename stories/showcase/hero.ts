import { type Instance, maths } from 'tickstage';
import { drawLight } from 'tickstage/effects';
import { createMachine, not } from 'xstate';
import { palette } from '../assets/palette.js';
import { burst } from './burst.js';
import { glow, shadow } from './drawing.js';
import { Slash } from './slash.js';
import { defineObject } from './types.js';

const RUN_SPEED = 1.6;
/** A press this shortly before the hero is free to act still counts. */
const BUFFER_STEPS = 8;

const toRoll = { guard: { type: 'asks', params: 'roll' }, target: 'rolling' };
const toAttack = { guard: { type: 'asks', params: 'attack' }, target: 'attacking' };

export const Hero = defineObject({
  name: 'hero',
  sprite: 'hero/idle-up',
  mask: { x: -4, y: -6, width: 8, height: 6 },
  blockedBy: ['walls', 'water', 'solid'],
  vars: { aim: 90 },
  machine: createMachine({
    id: 'hero',
    type: 'parallel',
    states: {
      body: {
        initial: 'free',
        on: { 'tag.onWayOut': '.leaving' },
        states: {
          free: { on: { step: [toRoll, toAttack] } },
          attacking: { entry: 'swing', on: { step: toRoll }, after: { '16 steps': 'free' } },
          rolling: { tags: 'untouchable', entry: 'roll', after: { '20 steps': 'rising' } },
          // A moment of danger, or rolling for ever would be safe.
          rising: { on: { step: toAttack }, after: { '5 steps': 'free' } },
          hurt: { entry: 'reel', after: { '14 steps': [{ guard: 'isSpent', target: 'fallen' }, { target: 'free' }] } },
          fallen: { tags: 'untouchable', entry: 'fall' },
          leaving: { tags: 'untouchable' },
        },
      },
      skin: {
        initial: 'bare',
        states: {
          bare: { on: { hit: { guard: not('isUntouchable'), target: ['blinking', '#hero.body.hurt'] } } },
          blinking: { exit: 'stopBlinking', after: { 1200: 'bare' } },
        },
      },
    },
  }),
  guards: {
    asks: (me, _, action) => me.game.input.pressed(action, BUFFER_STEPS),
    isUntouchable: (me) => me.hasStateTag('untouchable'),
    isSpent: (me) => me.game.globals.hearts <= 0,
  },
  actions: {
    swing(me) {
      const { aim } = me.vars;
      me.game.input.consume('attack');
      me.play(pose(me, 'attack'), { loop: false });
      Object.assign(me, { direction: aim, speed: 1.5 });
      me.game.spawn(Slash, { x: me.x, y: me.y - 3, angle: aim, direction: aim, speed: 0.7, owner: me });
      me.game.audio.play('swing', { pitch: me.game.random.float(0.9, 1.15) });
    },
    roll(me) {
      steer(me);
      me.game.input.consume('roll');
      Object.assign(me, { sprite: 'hero/roll', direction: me.vars.aim, speed: 4.4 });
      burst(me, palette.stone, 14);
      me.game.audio.play('roll');
    },
    reel(me, { direction }) {
      me.game.globals.hearts--;
      Object.assign(me, { sprite: 'hero/hurt', direction, speed: 3 });
      burst(me, palette.red, 24);
      me.game.freeze(7);
      me.game.camera.shake(4, 16);
      me.game.audio.play('hurt');
    },
    fall(me) {
      me.sprite = 'hero/fallen';
      me.game.broadcast('onHeroFell', me);
    },
    stopBlinking: (me) => (me.alpha = 1),
  },
  on: {
    create: (me) => (me.friction = 0.16),
    draw(me, gfx) {
      glow(gfx, me.x, me.y - 6, 56, palette.gold, 0.16);
      drawLight(gfx, me.x, me.y - 4, { radius: 96, color: 0x988c70 });
      shadow(gfx, me.x, me.y, 18);
      gfx.self();
    },
  },
  during: {
    'body.free': {
      step(me) {
        const tilt = steer(me);
        Object.assign(me, { direction: me.vars.aim, speed: tilt * (RUN_SPEED + me.friction) });
        me.sprite = pose(me, tilt > 0 ? 'run' : 'idle');
      },
    },
    'skin.blinking': { step: (me) => (me.alpha = me.game.stepCount % 8 < 4 ? 0.45 : 1) },
  },
});

/** Turns the hero toward where the player pushes, and returns how hard that is, from 0 to 1. */
function steer(me: Instance<{ aim: number }>): number {
  const { input } = me.game;
  const [dx, dy] = [input.axis('left', 'right'), input.axis('up', 'down')];
  if (dx !== 0 || dy !== 0) me.vars.aim = maths.direction(dx, dy);
  if (dx !== 0) me.xScale = Math.sign(dx);
  return Math.min(1, maths.length(dx, dy));
}

function pose({ vars }: Instance<{ aim: number }>, name: string): string {
  const upward = maths.sin(vars.aim);
  return `hero/${name}-${upward > 0.8 ? 'up' : upward < -0.8 ? 'down' : 'side'}`;
}
