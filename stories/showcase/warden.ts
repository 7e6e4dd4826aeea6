import { type Instance, maths } from 'tickstage';
import { palette } from '../assets/palette.js';
import { Bat } from './bat.js';
import { leap, pound, ram } from './blows.js';
import { burst } from './burst.js';
import { glow, write } from './drawing.js';
import { Ember } from './ember.js';
import { Enemy, lift } from './enemy.js';
import { Hero } from './hero.js';
import { markLane, markSpot, wipeMarks } from './mark.js';
import { cast } from './orb.js';
import { Slime } from './slime.js';
import { defineObject, SCREEN } from './types.js';
import { CHARGE_STEPS, LEAP_STEPS, WIND_UP_STEPS, wardenChart } from './warden-chart.js';

const FULL_HP = 48;
const SLAM_RADIUS = 38;
const CHARGE_SPEED = 4.4;
const RING = [0, 45, 90, 135, 180, 225, 270, 315];

/** The boss. It has a statechart of its own, and still inherits how a monster is wounded and drawn. */
export const Warden = defineObject({
  name: 'warden',
  parent: Enemy,
  sprite: 'warden/asleep',
  mask: { x: -16, y: -18, width: 32, height: 20 },
  blockedBy: ['walls'],
  vars: { hp: FULL_HP, girth: 64, jump: 0 },
  machine: wardenChart,
  guards: {
    isDisturbed: (me) => me.distanceTo(Hero) < 72,
    isInTheAir: (me) => me.matches('fighting.body.leaping'),
    hasLeapt: (me) => me.vars.jump > 0,
    healthBelow: (me, _, part) => me.vars.hp < FULL_HP * part,
  },
  delays: { patience: (me) => (me.hasStateTag('furious') ? 700 : 1100) },
  actions: {
    beginBattle: (me) => me.game.audio.music('battle', { fade: 0.5 }),
    roar(me) {
      burst(me, palette.orange, 70, 26);
      me.game.camera.shake(4, 50);
      me.game.audio.play('quake', { pitch: 0.7 });
    },
    aimLeap(me) {
      me.vars.jump = Math.max(1, me.distanceTo(Hero));
      markSpot(me, me.vars.jump, SLAM_RADIUS, WIND_UP_STEPS + LEAP_STEPS);
    },
    leap: (me) => leap(me, me.vars.jump, LEAP_STEPS),
    slam(me) {
      pound(me, SLAM_RADIUS - 2);
      burst(me, palette.stone, 60, 0);
      if (!me.matches('fighting.temper.stern')) cast(me, RING);
      me.game.camera.shake(6, 20);
      me.game.audio.play('quake');
    },
    aimCharge(me) {
      me.vars.jump = 0;
      markLane(me, CHARGE_SPEED * CHARGE_STEPS + 16, 18, WIND_UP_STEPS);
    },
    charge: (me) => (me.speed = CHARGE_SPEED),
    halt: (me) => (me.speed = 0),
    spit: (me) => cast(me, me.hasStateTag('furious') ? [-40, -20, 0, 20, 40] : [-20, 0, 20], me.directionTo(Hero)),
    callSlimes: (me) => summon(me, Slime),
    callBats: (me) => summon(me, Bat),
    yield(me) {
      wipeMarks(me);
      me.game.freeze(20);
      me.game.audio.music(null, { fade: 1 });
      me.game.broadcast('onWardenFell', me);
    },
    shatter(me) {
      for (const color of [palette.stone, palette.gold, palette.cream]) burst(me, color, 90, 24);
      me.game.spawn(Ember, { x: me.x, y: me.y - 8 });
      me.game.camera.shake(8, 40);
      me.game.audio.play('quake', { pitch: 0.6 });
    },
  },
  on: {
    // Nothing shoulders it aside. What it walks into breaks, or is pushed away.
    'collision.enemy'() {},
    'collisionStart.solid': (_, { other }) => other.send({ type: 'crush' }),
    'collision.hero'(me, { other }) {
      if (other.hasStateTag('untouchable') || me.matches('fighting.body.leaping')) return;
      const away = maths.direction(other.x - me.x, other.y - me.y + 5);
      other.moveAndCollide(2 * maths.cos(away), -2 * maths.sin(away), ['walls', 'solid']);
    },
    // It is big enough to hide the hero, who then shows through.
    endStep(me) {
      const hidesHero = me.game.queryRect(me.x - 22, me.y - 44, 44, 36, Hero).length > 0;
      me.alpha = maths.lerp(me.alpha, hidesHero ? 0.6 : 1, 0.2);
    },
    draw(me, gfx) {
      const chest = me.y - lift(me) - 23;
      me.inherited();
      if (me.hasStateTag('flaring')) glow(gfx, me.x, chest, 44 + (me.game.stepCount % 6) * 3, palette.pink, 0.8);
      else if (me.hasStateTag('furious')) glow(gfx, me.x, chest, 60, palette.red, 0.5);
    },
  },
  during: {
    'fighting.body.stalking': {
      step: (me) => Object.assign(me, { direction: me.directionTo(Hero), speed: me.distanceTo(Hero) > 36 ? 0.6 : 0 }),
    },
    'fighting.body.charging': { 'collision.hero': ram },
    fighting: {
      drawGui(me, gfx) {
        const [width, left, top] = [150, SCREEN.width / 2 - 75, SCREEN.height - 13];
        const filled = (width * me.vars.hp) / FULL_HP;
        write(gfx, 'The Warden', SCREEN.width / 2, top - 12);
        gfx.rect(left - 2, top - 2, width + 4, 9, { color: palette.ink });
        gfx.rect(left - 2, top - 2, width + 4, 9, { color: palette.clay, outline: 1 });
        gfx.rect(left, top, filled, 5, { color: me.vars.flash > 0.5 ? palette.cream : palette.red });
        gfx.rect(left, top, filled, 1, { color: palette.orange });
        for (const third of [1, 2]) gfx.rect(left + (width * third) / 3, top, 1, 5, { color: palette.ink });
      },
    },
    crumbling: {
      step(me) {
        if (me.game.stepCount % 12 !== 0) return;
        burst(me, me.game.random.pick([palette.orange, palette.gold, palette.pink]), 40, me.game.random.int(8, 48));
        me.game.camera.shake(3, 10);
        me.game.audio.play('pop', { pitch: me.game.random.float(0.6, 1) });
      },
    },
  },
});

function summon({ game, x, y }: Instance, kind: typeof Slime | typeof Bat): void {
  for (const side of [-1, 1]) burst(game.spawn(kind, { x: x + side * 9, y }), palette.violet, 26);
}
