import { maths } from 'tickstage';
import { palette } from '../assets/palette.js';
import { write } from './drawing.js';
import { MISSILE_STEPS } from './show.js';
import { defineObject } from './types.js';
import type { Unit } from './units.js';

/** Pixels from a unit's feet to its chest. */
const CHEST = 10;
const IN_FRONT = -10;

const Missile = defineObject({
  name: 'missile',
  depth: IN_FRONT,
  on: { 'tweenEnd.flight': (me) => me.destroy() },
});

const Burst = defineObject({
  name: 'burst',
  sprite: 'burst',
  depth: IN_FRONT,
  on: { animationEnd: (me) => me.destroy() },
});

const Damage = defineObject({
  name: 'damage',
  vars: { amount: 0 },
  on: {
    create: (me) => me.tween({ y: me.y - 14 }, 44, 'steps', { ease: 'expoOut', id: 'rise' }),
    'tweenEnd.rise': (me) => me.destroy(),
    drawEnd: (me, gfx) =>
      write(gfx, `${me.vars.amount}`, me.x, me.y, { scale: 2, align: 'center', color: palette.gold }),
  },
});

/** What is seen of a unit that has fallen. */
const Ghost = defineObject({
  name: 'ghost',
  on: {
    create(me) {
      me.tween({ alpha: 0, xScale: 0.2 * me.xScale, yScale: 1.7 }, 30, 'steps', { ease: 'cubicIn', id: 'fade' });
      me.flash(palette.cream, 30);
    },
    'tweenEnd.fade': (me) => me.destroy(),
  },
});

export const effects = [Missile, Burst, Damage, Ghost];

export function shoot(unit: Unit, target: Unit): void {
  const angle = maths.direction(target.x - unit.x, target.y - unit.y);
  const missile = unit.game.spawn(Missile, { ...unit.vars.missile, x: unit.x, y: unit.y - CHEST, angle });
  missile.tween({ x: target.x, y: target.y - CHEST }, MISSILE_STEPS, 'steps', { id: 'flight' });
}

export function showHit(unit: Unit, target: Unit, amount: number): void {
  const { game, x, y, xScale } = target;
  game.spawn(Burst, { x, y: y - CHEST, tint: unit.vars.missile?.tint });
  game.spawn(Damage, { x, y: y - 36, vars: { amount } });
  game.camera.shake(amount / 2, 10);
  game.audio.play('hit');
  if (target.exists) {
    target.flash(palette.cream, 8);
    target.vars.lungeX = 4 * unit.xScale;
    target.tween({ vars: { lungeX: 0 } }, 14, 'steps', { ease: 'quadOut' });
  } else {
    game.spawn(Ghost, { x, y, xScale, sprite: `${target.object.name}/ready` });
    game.audio.play('fall');
  }
}
