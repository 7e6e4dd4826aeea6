import { maths } from 'tickstage';
import { createMachine, not } from 'xstate';
import { drawWithShadow } from '../shared/drawing.js';
import { Prop, Puff } from '../shared/scenery.js';
import { stayInRoom } from '../shared/walking.js';
import { Hero } from './hero.js';
import { defineObject } from './types.js';

export const Slime = defineObject({
  name: 'slime',
  sprite: 'slime',
  blockedBy: ['prop'],
  vars: { hp: 2 },
  machine: createMachine({
    initial: 'well',
    states: {
      well: {
        initial: 'roaming',
        on: { hit: { target: 'hurt', actions: 'recoil' } },
        states: {
          roaming: {
            entry: 'wander',
            after: { 1500: { target: 'roaming', reenter: true } },
            on: { step: { guard: { type: 'heroWithin', params: 90 }, target: 'chasing' } },
          },
          chasing: {
            on: {
              step: [
                { guard: { type: 'heroWithin', params: 34 }, target: 'crouching' },
                { guard: not({ type: 'heroWithin', params: 150 }), target: 'roaming' },
              ],
            },
          },
          // The crouch warns the player: the slime has taken aim, and will not turn.
          crouching: { entry: 'crouch', exit: 'rise', after: { 550: 'leaping' } },
          leaping: { entry: 'leap', after: { 300: 'resting' } },
          resting: { after: { 700: 'chasing' } },
        },
      },
      hurt: { exit: 'recover', after: { 250: [{ guard: 'isSpent', target: 'gone' }, { target: 'well.resting' }] } },
      // A final state destroys the instance.
      gone: { type: 'final', entry: 'burst' },
    },
  }),
  guards: {
    heroWithin: (me, _, pixels) => me.distanceTo(Hero) < pixels,
    isSpent: (me) => me.vars.hp <= 0,
  },
  actions: {
    // Loosely toward the hero, so that they find each other in the end.
    wander: (me) => Object.assign(me, { direction: me.directionTo(Hero) + me.game.random.float(-80, 80) }),
    crouch(me) {
      Object.assign(me, { sprite: 'slime-gold', speed: 0, direction: me.directionTo(Hero) });
      me.tween({ yScale: 0.6 }, 20, 'steps', { id: 'crouch' });
    },
    rise(me) {
      me.cancel('crouch');
      Object.assign(me, { sprite: 'slime', yScale: 1 });
    },
    leap: (me) => (me.speed = 3.4),
    recoil(me, { direction }) {
      me.vars.hp--;
      Object.assign(me, { direction, speed: 2.2, blend: 'add' });
      me.game.freeze(4);
      me.game.audio.play('hit', { at: me });
    },
    recover: (me) => (me.blend = 'normal'),
    burst(me) {
      for (let direction = 0; direction < 360; direction += 72)
        me.game.spawn(Puff, { x: me.x, y: me.y - 5, direction, speed: 0.7 });
      me.game.broadcast('onEnemyDestroyed', me, { worth: 1 });
    },
  },
  on: { create: (me) => (me.friction = 0.13), endStep: stayInRoom, draw: drawWithShadow },
  during: {
    'well.roaming': { step: (me) => (me.speed = 0.5) },
    'well.chasing': { step: (me) => Object.assign(me, { direction: me.directionTo(Hero), speed: 0.85 }) },
    'well.leaping': { 'collision.hero': (me, { other }) => other.send({ type: 'hit', direction: me.direction }) },
  },
});

/** Keeps the glade stocked with slimes. */
export const Swamp = defineObject({
  name: 'swamp',
  on: {
    create: (me) => me.setAlarm('breed', 1),
    'alarm.breed'(me) {
      const { game } = me;
      const angle = game.random.float(360);
      const place = { x: 280 + 170 * maths.cos(angle), y: 180 + 110 * maths.sin(angle) };
      if (game.count(Slime) < 5 && game.queryCircle(place.x, place.y, 20, [Prop, Hero]).length === 0) {
        game.spawn(Slime, place);
        game.spawn(Puff, { ...place, xScale: 2, yScale: 2 });
      }
      me.setAlarm('breed', game.count(Slime) < 3 ? 20 : 180);
    },
  },
});
