import { type AnyInstance, maths } from 'tickstage';
import { health, topDown } from 'tickstage/behaviours';
import { drawLight } from 'tickstage/effects';
import { particles } from 'tickstage/particles';
import { palette } from '../assets/palette.js';
import { meter } from '../shared/drawing.js';
import { fire, numbers, sparkle } from './effects.js';
import { defineObject, NIGHT_STEPS } from './types.js';

export const FULL_LIFE = 100;
const MENDS_EVERY = 300;
const near: AnyInstance[] = [];

export const Hero = defineObject({
  name: 'hero',
  sprite: 'hero',
  mask: { radius: 4 },
  blockedBy: ['walls'],
  behaviours: [
    topDown({ speed: 1.3, acceleration: 0.3 }),
    health({ max: FULL_LIFE, invulnerableSteps: 30, destroys: false }),
  ],
  on: {
    step(me) {
      const { game } = me;
      if (me.hSpeed !== 0) me.xScale = Math.sign(me.hSpeed);
      if (me.speed === 0) me.imageIndex = 1;
      if (game.globals.steps < NIGHT_STEPS && game.queryCircleInto(near, me.x, me.y, 3, 'monster') > 0)
        me.send({ type: 'damage', amount: near[0].vars.bite });
      const { oil = 0 } = game.globals.ranks;
      if (oil > 0 && game.stepCount % MENDS_EVERY === 0) me.send({ type: 'heal', amount: oil });
      if (game.stepCount % 4 > 0) return;
      const count = game.queryCircleInto(near, me.x, me.y, 40 + 18 * oil, 'pickup');
      for (let i = 0; i < count; i++) near[i].send({ type: 'pull' });
    },
    'health.hurt'(me, { amount }) {
      me.flash(palette.red, 8);
      me.game.camera.shake(3, 8);
      me.game.audio.play('hurt');
      me.game.plugin(particles).text(numbers, `-${amount}`, me, { z: 22, color: palette.red });
    },
    'health.healed'(me, { amount }) {
      me.flash(palette.lime, 8);
      me.game.plugin(particles).text(numbers, amount, me, { z: 22, color: palette.lime });
      me.game.plugin(particles).burst(sparkle, me, { z: 8, color: palette.lime });
    },
    'health.died'(me) {
      me.game.plugin(particles).burst(fire, me, { count: 60, scale: 2 });
      me.game.broadcast('onHeroFell', me);
      me.destroy();
    },
    'tag.onUpgrade'(me, { args }) {
      if (args.name === 'supper') me.send({ type: 'heal', amount: FULL_LIFE / 2 });
    },
    draw({ x, y, game, vars }, gfx) {
      const flicker = 3 * maths.sin(game.stepCount * 7) + 2 * maths.sin(game.stepCount * 19);
      const radius = 175 + 20 * (game.globals.ranks.oil ?? 0) + flicker;
      drawLight(gfx, x, y - 2, { radius, color: 0xffcc78, intensity: 1.15, blockedBy: 'walls', softness: 6 });
      gfx.self();
      gfx.sprite('haze', x, y - 8, {
        layer: 'glow',
        xScale: 4,
        yScale: 4,
        tint: palette.orange,
        alpha: 0.22,
        blend: 'add',
      });
      if (vars.health.hp < FULL_LIFE) meter(gfx, x, y + 6, 18, vars.health.hp / FULL_LIFE, palette.red);
    },
  },
});
