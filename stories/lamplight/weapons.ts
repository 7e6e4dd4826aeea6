import { type Gfx, type Instance, type InstanceOf, maths } from 'tickstage';
import { drawLight } from 'tickstage/effects';
import { particles } from 'tickstage/particles';
import { palette } from '../assets/palette.js';
import { scatter } from '../shared/drawing.js';
import { fire, ring, sparkle } from './effects.js';
import { Hero } from './hero.js';
import { Monster } from './monsters.js';
import { defineObject, type Lamplight } from './types.js';
import type { UpgradeName } from './upgrades.js';

/** A blow shows one number for so much of its radius. More would hide the fight. */
const RADIUS_PER_NUMBER = 24;

function strike(game: Lamplight, { x, y }: { x: number; y: number }, radius: number, amount: number, push = 0): void {
  const struck = game.queryCircle(x, y, radius, Monster);
  const numbers = Math.floor(radius / RADIUS_PER_NUMBER);
  const every = Math.ceil(struck.length / Math.max(1, numbers));
  for (const [i, monster] of struck.entries())
    monster.send({ type: 'hit', amount, push, shown: numbers > 0 && i % every === 0 });
}

function rankOf(me: Instance): number {
  return me.game.globals.ranks[me.object.name as UpgradeName] ?? 0;
}

/** It waits for the upgrade of its own name, and from then on gets `fire` again and again. */
export const Weapon = defineObject({
  name: 'weapon',
  vars: { reload: 60 },
  on: {
    'tag.onUpgrade'(me, { args }) {
      if (args.name === me.object.name) me.setAlarm('reloaded', 1);
    },
    'alarm.reloaded'(me) {
      const hero = me.game.first(Hero);
      if (!hero) return;
      me.teleport(hero.x, hero.y);
      me.setAlarm('reloaded', Math.round(me.vars.reload * (1 - 0.09 * (me.game.globals.ranks.haste ?? 0))));
      me.send({ type: 'fire' });
    },
  },
});

export const Spark = defineObject({
  name: 'spark',
  sprite: 'bolt',
  layer: 'glow',
  mask: { radius: 4 },
  // Only the first hit of a volley's middle spark shows a number, or a crowd would be left with a heap of them.
  vars: { amount: 0, pierces: 0, isFresh: true },
  on: {
    create(me) {
      me.angle = me.direction;
      me.z = 7;
      me.setAlarm('spent', 55);
    },
    'alarm.spent': (me) => me.destroy(),
    'collisionStart.monster'(me, { other }) {
      other.send({ type: 'hit', amount: me.vars.amount, push: 1.2, shown: me.vars.isFresh });
      me.vars.isFresh = false;
      me.game.plugin(particles).burst(fire, me, { count: 3, scale: 0.5 });
      if (me.vars.pierces-- === 0) me.destroy();
    },
    draw(me, gfx) {
      drawLight(gfx, me.x, me.y, { radius: 36, color: palette.orange });
      gfx.self();
    },
  },
});

export const Sparks = defineObject({
  name: 'sparks',
  parent: Weapon,
  vars: { reload: 38 },
  on: {
    fire(me) {
      const rank = rankOf(me);
      if (me.distanceTo(Monster) > 200) return;
      const vars = { amount: 4 + 6 * rank, pierces: 2 * rank - 1 };
      for (let i = 0; i < rank; i++) {
        const direction = me.directionTo(Monster) + Math.ceil(i / 2) * (i % 2 ? 11 : -11);
        me.game.spawn(Spark, { x: me.x, y: me.y, speed: 4, direction, vars: { ...vars, isFresh: i === 0 } });
      }
      me.game.audio.play('shot');
    },
  },
});

export const Wisp = defineObject({
  name: 'wisp',
  sprite: 'wisp',
  layer: 'glow',
  mask: { radius: 9 },
  vars: { place: 0 },
  on: {
    step(me) {
      const hero = me.game.first(Hero);
      if (!hero) return me.destroy();
      const { steps, ranks } = me.game.globals;
      const angle = steps * (3.4 + 0.3 * (ranks.haste ?? 0)) + (360 * me.vars.place) / me.game.count(me.object);
      me.x = hero.x + 40 * maths.cos(angle);
      me.y = hero.y - 36 * maths.sin(angle);
    },
    'collisionStart.monster'(me, { other }) {
      other.send({
        type: 'hit',
        amount: 5 + 3 * (me.game.globals.ranks.wisps ?? 0),
        push: 1.5,
        shown: other.id % 5 === 0,
      });
    },
    draw(me, gfx) {
      drawLight(gfx, me.x, me.y, { radius: 40, color: palette.blue });
      gfx.self();
    },
  },
});

export const Wisps = defineObject({
  name: 'wisps',
  parent: Weapon,
  on: {
    fire(me) {
      for (let place = me.game.count(Wisp); place <= rankOf(me); place++)
        me.game.spawn(Wisp, { x: me.x, y: me.y, z: 5, vars: { place } });
    },
  },
});

export const Bell = defineObject({
  name: 'bell',
  parent: Weapon,
  vars: { reload: 150 },
  on: {
    fire(me) {
      const radius = 48 + 9 * rankOf(me);
      strike(me.game, me, radius, 4 + 5 * rankOf(me), 2.6);
      me.game.plugin(particles).burst(ring, me, { scale: radius / 50 });
      me.game.audio.play('toll');
    },
  },
});

function drawLightning({ x, y, id, alpha }: Instance, gfx: Gfx): void {
  const swerve = (joint: number): number => x + (joint === 0 ? 0 : (scatter(id + joint) - 0.5) * 22);
  drawLight(gfx, x, y, { radius: 90, color: palette.ice, intensity: 2 * alpha });
  for (let joint = 0; joint < 14; joint++) {
    const ends = [swerve(joint), y - joint * 20, swerve(joint + 1), y - joint * 20 - 20] as const;
    gfx.line(...ends, { color: palette.blue, width: 5, alpha: alpha * 0.6, blend: 'add' });
    gfx.line(...ends, { color: palette.cream, width: 1.5, alpha });
  }
}

export const Lightning = defineObject({
  name: 'lightning',
  layer: 'glow',
  on: {
    create(me) {
      me.game.plugin(particles).burst(sparkle, me, { color: palette.ice });
      me.tween({ alpha: 0 }, 14, 'steps', { id: 'fade', ease: 'quadIn' });
    },
    'tweenEnd.fade': (me) => me.destroy(),
    draw: drawLightning,
  },
});

export const Storm = defineObject({
  name: 'storm',
  parent: Weapon,
  vars: { reload: 110 },
  on: {
    fire(me) {
      const { game } = me;
      const crowd: InstanceOf<typeof Monster>[] = game.queryCircle(me.x, me.y, 130, Monster);
      if (crowd.length === 0) return;
      for (let i = 0; i < rankOf(me); i++) {
        const { x, y } = game.random.pick(crowd);
        strike(game, game.spawn(Lightning, { x, y }), 22 + 3 * rankOf(me), 18 + 12 * rankOf(me));
      }
      game.audio.play('thunder');
    },
  },
});

/** It goes off a moment later, so that a chain of them runs visibly through a crowd. */
export const Blast = defineObject({
  name: 'blast',
  on: {
    create: (me) => me.setAlarm('burst', 8),
    'alarm.burst'(me) {
      me.game.plugin(particles).burst(fire, me, { z: 4, scale: 1.3 });
      const rank = me.game.globals.ranks.pyre ?? 0;
      strike(me.game, me, 20 + 2 * rank, 12 + 7 * rank);
      me.destroy();
    },
    draw: (me, gfx) => drawLight(gfx, me.x, me.y, { radius: 50, color: palette.orange, intensity: 1.5 }),
  },
});

/** No monster knows of it: it only listens. Its fuel ends a chain, which would otherwise run through the whole horde. */
export const Pyre = defineObject({
  name: 'pyre',
  parent: Weapon,
  vars: { reload: 120, fuel: 0 },
  on: {
    fire(me) {
      me.vars.fuel = 1 + 2 * rankOf(me);
    },
    'tag.onMonsterSlain'(me, { source }) {
      if (!source || me.vars.fuel === 0 || !me.game.random.chance(0.35)) return;
      me.vars.fuel--;
      me.game.spawn(Blast, { x: source.x, y: source.y });
    },
  },
});
