import { createGame, defineObject, defineRoom } from 'tickstage';
import { createMachine } from 'xstate';
import { sprites } from './assets/sprites.js';
import { drawWithShadow, label } from './shared/drawing.js';
import { meadow, Prop, props } from './shared/scenery.js';
import { addStick } from './shared/stick.js';
import { arrowsAndStick, Walker } from './shared/walking.js';
import type { Story } from './story.js';

const SIGHT_PIXELS = 55;

const Sentry = defineObject({
  name: 'sentry',
  sprite: 'slime',
  machine: createMachine({
    initial: 'asleep',
    states: {
      asleep: { on: { step: { guard: 'seesHero', target: 'startled' } } },
      startled: { entry: 'stretch', after: { 400: 'chasing' } },
      chasing: { exit: 'halt', after: { 2000: 'homing' } },
      homing: { entry: 'goHome', on: { arrived: 'asleep' } },
    },
  }),
  vars: { homeX: 0, homeY: 0 },
  guards: { seesHero: (me) => me.distanceTo(Walker) < SIGHT_PIXELS },
  actions: {
    stretch(me) {
      me.yScale = 1.8;
      me.tween({ yScale: 1 }, 24, 'steps', { ease: 'bounceOut' });
    },
    halt: (me) => (me.speed = 0),
    goHome: (me) => me.moveTo(me.vars.homeX, me.vars.homeY, 0.7),
  },
  on: {
    create: (me) => Object.assign(me.vars, { homeX: me.x, homeY: me.y }),
    draw: drawWithShadow,
    drawGui: (me, gfx) => label(gfx, String(me.state), me.x, me.y - 21),
  },
  // These handlers run only in their state, so no handler has to ask which state it is in.
  during: {
    asleep: {
      drawEnd: (me, gfx) => gfx.circle(me.x, me.y, SIGHT_PIXELS, { outline: 1, alpha: 0.35 }),
    },
    chasing: {
      step(me) {
        me.direction = me.directionTo(Walker);
        me.speed = me.distanceTo(Walker) > 14 ? 1 : 0;
      },
    },
  },
});

const room = defineRoom({
  ...meadow,
  name: 'meadow',
  instances: [
    { object: Walker, x: 50, y: 110 },
    { object: Sentry, x: 160, y: 66 },
    { object: Sentry, x: 250, y: 118 },
    ...props('tree', [30, 62], [296, 56]),
  ],
});

export default {
  title: 'Statecharts',
  about: 'Each instance is an XState actor, and “during” gives a state its own step and draw handlers.',
  controls: { '← ↑ ↓ →': 'walk up to a slime' },
  create: () => createGame({ sprites, objects: [Walker, Sentry, Prop], rooms: [room], input: arrowsAndStick }),
  attach: addStick,
} satisfies Story;
