import { createMachine } from 'xstate';
import { palette } from '../assets/palette.js';
import { burst } from './burst.js';
import { firelight, flame, write } from './drawing.js';
import { Hero } from './hero.js';
import { defineObject, FULL_HEARTS } from './types.js';

const REACH_PIXELS = 44;

/** A checkpoint. It catches as the hero passes, and heals. */
export const Campfire = defineObject({
  name: 'campfire',
  sprite: 'props/campfire',
  sortOffset: -8,
  machine: createMachine({
    initial: 'cold',
    states: {
      cold: { on: { step: { guard: 'isHeroNear', target: 'burning' } } },
      burning: {
        entry: 'kindle',
        initial: 'fresh',
        states: { fresh: { after: { 1800: 'steady' } }, steady: {} },
      },
    },
  }),
  guards: { isHeroNear: (me) => me.distanceTo(Hero) < REACH_PIXELS && me.game.globals.hearts > 0 },
  actions: {
    kindle(me) {
      Object.assign(me.game.globals, { checkpoint: me.game.room.name, hearts: FULL_HEARTS });
      burst(me, palette.gold, 30);
      me.game.audio.play('kindle', { pitch: 0.75, volume: 0.7 });
    },
  },
  on: {
    roomStart(me, { args }) {
      if (!args?.afterFall) return;
      me.game.first(Hero)?.teleport(me.x + 20, me.y + 4);
      me.game.camera.teleport(me.x, me.y);
    },
    draw(me, gfx) {
      if (me.matches('burning')) firelight(gfx, me.x, me.y - 4, me.game.stepCount);
      gfx.self();
      if (me.matches('burning')) flame(gfx, me.x, me.y - 4, me.game.stepCount);
      if (me.matches('burning.fresh')) write(gfx, 'Checkpoint', me.x, me.y - 32, { tint: palette.gold });
    },
  },
});
