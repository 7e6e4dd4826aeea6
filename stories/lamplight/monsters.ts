import type { Instance } from 'tickstage';
import { drawLight } from 'tickstage/effects';
import { navigation } from 'tickstage/navigation';
import { particles } from 'tickstage/particles';
import { createMachine } from 'xstate';
import { palette } from '../assets/palette.js';
import { meter } from '../shared/drawing.js';
import { embers, numbers, remains } from './effects.js';
import { Hero } from './hero.js';
import { defineObject, NIGHT_STEPS } from './types.js';

export const AROUND_WALLS = { blockedBy: 'walls' };
/** Each monster looks where it is going once in so many steps, and they take turns. */
const THINK_EVERY = 10;

const chart = createMachine({
  initial: 'alive',
  states: {
    alive: {
      initial: 'hunting',
      on: { 'tag.onDawn': 'burning' },
      states: {
        hunting: { on: { shove: 'reeling', pounce: 'crouching' } },
        reeling: { entry: 'recoil', after: { 160: 'hunting' } },
        crouching: { entry: 'crouch', after: { 550: 'lunging' } },
        lunging: { entry: 'lunge', after: { 500: 'panting' } },
        panting: { entry: 'stop', after: { 900: 'hunting' } },
      },
    },
    burning: { entry: 'stop', after: { sunReaches: 'ashes' } },
    ashes: { entry: 'crumble' },
  },
});

function thinks(me: Instance): boolean {
  return (me.game.stepCount + me.id) % THINK_EVERY === 0;
}

/** One flow field leads them all round the walls. Returns the hero, if this one has looked for him. */
function hunt(me: Instance, flies = false): Instance | undefined {
  const hero = thinks(me) ? me.game.first(Hero) : undefined;
  if (!hero) return undefined;
  if (flies) me.moveTowards(hero.x, hero.y, me.vars.pace);
  else me.game.plugin(navigation).grid(AROUND_WALLS).flowField(hero).steer(me, me.vars.pace);
  me.xScale = hero.x < me.x ? -1 : 1;
  return hero;
}

export const Monster = defineObject({
  name: 'monster',
  mask: { radius: 5 },
  blockedBy: ['walls'],
  separation: { radius: 5 },
  vars: { life: 8, full: 0, pace: 0.42, bite: 6, worth: 1, weight: 1, color: palette.leaf as number },
  machine: chart,
  delays: { sunReaches: (me) => 300 + Math.min(2500, Math.round(me.distanceTo(Hero) * 8)) },
  actions: {
    recoil(me, { push }) {
      me.direction = me.directionTo(Hero) + 180;
      me.speed = push / me.vars.weight;
    },
    stop(me) {
      me.speed = 0;
    },
    crouch(me) {
      me.speed = 0;
      me.direction = me.directionTo(Hero);
      me.flash(palette.gold, 20);
    },
    lunge(me) {
      me.speed = 2.8;
    },
    crumble(me) {
      me.game.plugin(particles).burst(embers, me, { z: 6, scale: 2 });
      me.destroy();
    },
  },
  on: {
    create(me) {
      const lateness = me.game.globals.steps / NIGHT_STEPS;
      me.vars.life = Math.round(me.vars.life * (1 + 5 * lateness * lateness));
      me.vars.full = me.vars.life;
      me.imageIndex = me.id % 4;
    },
    hit(me, { amount, push, shown }) {
      const fx = me.game.plugin(particles);
      me.vars.life -= amount;
      if (shown) fx.text(numbers, amount, me, { z: 16, color: amount >= 30 ? palette.gold : palette.cream });
      if (me.vars.life > 0) {
        me.flash(palette.cream, 4);
        // Not a guard: a monster whose transitions have none never needs an actor made for it.
        if (push > me.vars.weight) me.send({ type: 'shove', push });
        return;
      }
      fx.burst(remains, me, { z: 6, color: me.vars.color });
      me.game.broadcast('onMonsterSlain', me, { worth: me.vars.worth });
      me.destroy();
    },
  },
  during: { 'alive.hunting': { step: (me) => hunt(me) } },
});

export const Ghoul = defineObject({ name: 'ghoul', parent: Monster, sprite: 'ghoul' });

export const Skeleton = defineObject({
  name: 'skeleton',
  parent: Monster,
  sprite: 'skeleton',
  vars: { life: 22, pace: 0.58, bite: 9, worth: 2, color: palette.mist as number },
});

export const Bat = defineObject({
  name: 'bat',
  parent: Monster,
  sprite: 'bat',
  blockedBy: [],
  separation: { radius: 6, group: 'air' },
  vars: { life: 4, pace: 0.85, bite: 4, color: palette.violet as number },
  during: { 'alive.hunting': { step: (me) => hunt(me, true) } },
});

export const Hound = defineObject({
  name: 'hound',
  parent: Monster,
  sprite: 'hound',
  vars: { life: 26, pace: 0.9, bite: 12, worth: 4, color: palette.red as number },
  during: {
    'alive.hunting': {
      step(me) {
        const hero = hunt(me);
        if (hero && me.distanceTo(hero) < 70) me.send({ type: 'pounce' });
      },
    },
  },
});

export const Reaper = defineObject({
  name: 'reaper',
  parent: Hound,
  sprite: 'reaper',
  mask: { radius: 11 },
  blockedBy: [],
  separation: null,
  vars: { life: 380, pace: 0.7, bite: 16, worth: 120, weight: 9, color: palette.violet as number },
  on: {
    draw({ x, y, vars }, gfx) {
      drawLight(gfx, x, y - 16, { radius: 70, color: palette.violet, intensity: 1.5 });
      gfx.self();
      meter(gfx, x, y - 48, 30, vars.life / vars.full, palette.violet);
    },
  },
});
