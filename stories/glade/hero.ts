import { createMachine, not } from 'xstate';
import { palette } from '../assets/palette.js';
import { drawWithShadow } from '../shared/drawing.js';
import { stayInRoom, walk } from '../shared/walking.js';
import { defineObject } from './types.js';

const HEARTS = 5;

export const Hero = defineObject({
  name: 'hero',
  sprite: 'hero-idle',
  mask: { x: -4, y: -5, width: 8, height: 5 },
  blockedBy: ['prop'],
  vars: { hearts: HEARTS, aim: 0 },
  machine: createMachine({
    id: 'hero',
    type: 'parallel',
    states: {
      body: {
        initial: 'walking',
        states: {
          walking: { on: { step: { guard: 'wantsToSwing', target: 'swinging' } } },
          swinging: { entry: 'swing', after: { '14 steps': 'walking' } },
          reeling: { after: { '16 steps': [{ guard: 'isSpent', target: 'fallen' }, { target: 'walking' }] } },
          fallen: { entry: 'fall', after: { 1500: { actions: 'startOver' } } },
        },
      },
      skin: {
        initial: 'bare',
        states: {
          bare: { on: { hit: { target: ['shielded', '#hero.body.reeling'], actions: 'hurt' } } },
          shielded: { exit: 'stopBlinking', after: { 1200: { guard: not('isSpent'), target: 'bare' } } },
        },
      },
    },
  }),
  guards: {
    // A press shortly before the last swing ends still counts.
    wantsToSwing: (me) => me.game.input.pressed('attack', 8),
    isSpent: (me) => me.vars.hearts <= 0,
  },
  actions: {
    swing(me) {
      me.game.input.consume('attack');
      Object.assign(me, { sprite: 'hero-lunge', direction: me.vars.aim, speed: 1.6 });
      me.game.spawn(Slash, { x: me.x, y: me.y - 7, angle: me.vars.aim, direction: me.vars.aim, speed: 0.6, owner: me });
      me.game.audio.play('swish');
    },
    hurt(me, { direction }) {
      me.vars.hearts--;
      Object.assign(me, { sprite: 'hero-fall', direction, speed: 3 });
      me.game.camera.shake(3, 14);
      me.game.audio.play('hit', { pitch: 0.7 });
    },
    stopBlinking: (me) => (me.alpha = 1),
    fall: (me) => me.tween({ angle: 90 * me.xScale }, 20, 'steps', { ease: 'bounceOut' }),
    startOver: (me) => me.game.restartRoom(),
  },
  on: {
    create: (me) => (me.friction = 0.15),
    endStep: stayInRoom,
    draw: drawWithShadow,
    drawGui({ vars }, gfx) {
      for (let i = 0; i < HEARTS; i++)
        gfx.sprite('heart', 11.5 + i * 10, 10, i < vars.hearts ? {} : { tint: palette.dusk });
    },
  },
  during: {
    'body.walking': {
      step(me) {
        walk(me, 1.7);
        if (me.speed > 0) me.vars.aim = me.direction;
      },
    },
    'skin.shielded': { step: (me) => (me.alpha = me.game.stepCount % 8 < 4 ? 0.4 : 1) },
  },
});

export const Slash = defineObject({
  name: 'slash',
  sprite: 'slash',
  sortOffset: 8,
  on: {
    'collisionStart.slime': (me, { other }) => other.send({ type: 'hit', direction: me.angle }),
    animationEnd: (me) => me.destroy(),
  },
});
