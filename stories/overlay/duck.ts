import { createMachine } from 'xstate';
import { Splash } from './effects.js';
import { defineObject } from './types.js';

/** Where ducks swim. Labels go over the back row and under the front row, so that they cover no neighbour. */
export const BERTHS = [
  { x: 62, y: 274, label: 15 },
  { x: 108, y: 261, label: -27 },
  { x: 160, y: 276, label: 15 },
  { x: 212, y: 261, label: -27 },
  { x: 258, y: 274, label: 15 },
];
const RANGE = 11;

/** A supporter. It knows nothing of its name label, which React anchors to it. */
export const Duck = defineObject({
  name: 'duck',
  mask: { x: -13, y: -26, width: 26, height: 28 },
  vars: { handle: '', breed: 0, berth: 0 },
  machine: createMachine({
    initial: 'landing',
    states: {
      landing: {
        entry: ['flap', 'descend'],
        on: { arrived: { target: 'afloat', actions: 'splash' }, leave: 'leaving' },
      },
      afloat: {
        initial: 'resting',
        states: {
          resting: { entry: 'settle', after: { aWhile: 'paddling' } },
          paddling: { entry: 'paddle', on: { arrived: 'resting' } },
          quacking: { entry: 'quack', after: { 700: 'resting' } },
        },
        on: {
          'pointer.down': { target: '.quacking', actions: 'beHeard' },
          'tag.goalReached': '.quacking',
          cheer: '.quacking',
          leave: { target: 'leaving', actions: 'splash' },
        },
      },
      leaving: { entry: ['flap', 'climb'], on: { arrived: 'gone' } },
      gone: { type: 'final' },
    },
  }),
  delays: { aWhile: (me) => me.game.random.int(600, 2800) },
  actions: {
    flap: (me) => me.play(`fly-${me.vars.breed}`),
    settle: (me) => me.play(`swim-${me.vars.breed}`),
    descend: (me) => me.moveTo(BERTHS[me.vars.berth].x, BERTHS[me.vars.berth].y, 3),
    climb: (me) => me.moveTo(me.x < 160 ? me.x + 110 : me.x - 110, -8, 3),
    paddle: (me) => me.moveTo(BERTHS[me.vars.berth].x + me.game.random.int(-RANGE, RANGE), me.y, 0.2),
    splash: (me) => me.game.spawn(Splash, { x: me.x, y: me.y + 1 }),
    quack(me) {
      me.speed = 0;
      me.play(`quack-${me.vars.breed}`);
      me.yScale = 1.3;
      me.tween({ yScale: 1 }, 30, 'steps', { ease: 'elasticOut', id: 'stretch' });
    },
    // A page should make no sound that nobody asked for.
    beHeard: (me) => me.game.audio.play('quack', { pitch: 0.85 + me.vars.breed * 0.08 }),
  },
  on: {
    endStep(me) {
      if (me.hSpeed !== 0) me.xScale = Math.sign(me.hSpeed);
    },
  },
});
