import { type Instance, maths } from 'tickstage';
import { createMachine } from 'xstate';
import { palette } from '../assets/palette.js';
import { burst } from './burst.js';
import { shadow, write } from './drawing.js';
import { Hero } from './hero.js';
import { wipeMarks } from './mark.js';
import { defineObject } from './types.js';

const SIGHT_PIXELS = 104;
export const WARNING_STEPS = 36;
export const STRIKE_STEPS = 24;

/** Every monster hunts, warns, strikes and recovers. A child says how it aims, and what its strike is. */
export const Enemy = defineObject({
  name: 'enemy',
  mask: { x: -6, y: -9, width: 12, height: 9 },
  blockedBy: ['walls', 'water', 'solid'],
  vars: {
    ward: '',
    hp: 3,
    pace: 0.7,
    range: 50,
    color: palette.violet as number,
    girth: 22,
    height: 14,
    hover: 0,
    /** How far through a leap it is, from 0 to 1. */
    hop: 0,
    flash: 0,
  },
  machine: createMachine({
    initial: 'well',
    states: {
      well: {
        initial: 'lurking',
        on: { hit: 'staggered' },
        states: {
          lurking: { on: { step: { guard: 'seesHero', target: 'hunting' } } },
          hunting: { on: { step: { guard: 'canStrike', target: 'warning' } } },
          // It has taken aim and will not turn, so a player who reads the warning is never hit.
          warning: { tags: 'warning', entry: ['warn', 'aim'], after: { [`${WARNING_STEPS} steps`]: 'striking' } },
          striking: {
            entry: [{ type: 'show', params: 'strike' }, 'strike'],
            after: { [`${STRIKE_STEPS} steps`]: { target: 'recovering', actions: 'land' } },
          },
          recovering: { entry: 'rest', after: { 800: 'hunting' } },
        },
      },
      staggered: {
        entry: ['rest', 'wound', 'recoil'],
        after: { '12 steps': [{ guard: 'isSpent', target: 'slain' }, { target: 'well.hunting' }] },
      },
      slain: { type: 'final', entry: 'perish' },
    },
  }),
  guards: {
    seesHero(me) {
      const hero = me.game.first(Hero);
      return (
        hero && me.distanceTo(hero) < SIGHT_PIXELS && !me.game.raycast(me.x, me.y - 3, hero.x, hero.y - 3, 'walls')
      );
    },
    canStrike: (me) => me.distanceTo(Hero) < me.vars.range && me.game.globals.hearts > 0,
    isSpent: (me) => me.vars.hp <= 0,
  },
  actions: {
    show: (me, _, tag) => (me.sprite = `${me.object.name}/${tag}`),
    warn(me) {
      Object.assign(me, { sprite: `${me.object.name}/warn`, speed: 0, friction: 0, direction: me.directionTo(Hero) });
      me.game.audio.play('warn', { at: me });
    },
    aim() {},
    strike() {},
    land() {},
    rest: (me) => Object.assign(me, { sprite: `${me.object.name}/move`, friction: 0.25 }),
    wound(me) {
      me.vars.hp--;
      me.vars.flash = 1;
      me.tween({ vars: { flash: 0 } }, 10, 'steps');
      burst(me, palette.cream, 18, 8 + me.vars.hover);
      me.game.freeze(me.vars.hp > 0 ? 3 : 6);
      me.game.camera.shake(1.5, 8);
      me.game.audio.play('strike', { at: me, pitch: me.game.random.float(0.9, 1.2) });
    },
    recoil(me, { direction }) {
      wipeMarks(me);
      Object.assign(me, { direction, speed: 3.2 });
    },
    perish(me) {
      burst(me, me.vars.color, 32);
      me.game.audio.play('pop', { at: me });
      me.game.broadcast('onEnemyDestroyed', me, { ward: me.vars.ward });
    },
  },
  on: {
    roomStart: (me) => me.game.broadcast('onEnemyAppeared', me, { ward: me.vars.ward }),
    // A pillar that was lit before the hero fell stays lit, and its monsters stay away.
    'tag.onPillarLit': (me, { args }) => args.ward === me.vars.ward && me.destroy(),
    'tag.onWardenFell': (me, { source }) => source?.id !== me.id && me.destroy(),
    // They shoulder each other aside, or a pack would merge into one.
    'collision.enemy': (me, { other }) =>
      me.moveAndCollide(Math.sign(me.x - other.x) * 0.3, Math.sign(me.y - other.y) * 0.3, ['walls', 'water', 'solid']),
    draw(me, gfx) {
      const { girth, flash } = me.vars;
      const sprite = me.sprite ?? '';
      const look = {
        imageIndex: me.imageIndex,
        xScale: me.xScale * (1 + flash * 0.15),
        yScale: 1 - flash * 0.1,
        fill: 0xffffff,
        fillAmount: flash,
      };
      const y = me.y - lift(me);
      shadow(gfx, me.x, me.y, girth);
      gfx.sprite(sprite, me.x, y, { ...look, alpha: me.alpha });
      if (me.hasStateTag('warning')) write(gfx, '!', me.x, y - me.vars.height - 10, { tint: palette.gold });
    },
  },
  during: {
    'well.hunting': {
      step(me) {
        Object.assign(me, { direction: me.directionTo(Hero), speed: me.vars.pace, friction: 0 });
        me.xScale = me.hSpeed < 0 ? -1 : 1;
        // Straight behind a column it would have no side to slide to.
        if (me.placeMeeting(me.x + me.hSpeed * 3, me.y + me.vSpeed * 3, 'solid')) me.direction += 80;
      },
    },
  },
});

/** How far above the floor a monster is drawn. */
export function lift({ vars }: Instance<{ hover: number; hop: number; girth: number }>): number {
  return vars.hover + maths.sin(vars.hop * 180) * vars.girth * 0.8;
}
