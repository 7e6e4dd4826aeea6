import { createMachine } from 'xstate';
import { palette } from '../assets/palette.js';
import { glow } from './drawing.js';
import { defineObject } from './types.js';

/** Opens when it has heard of as many lit pillars as it has `locks`, and leads `to` the next room. */
export const Gate = defineObject({
  name: 'gate',
  sprite: 'props/gate-shut',
  mask: { x: -10, y: -4, width: 20, height: 7 },
  vars: { to: '', locks: 1 },
  machine: createMachine({
    initial: 'shut',
    states: {
      shut: { always: { guard: 'isUnlocked', target: 'opening' } },
      opening: { entry: 'raiseBars', on: { animationEnd: 'open' } },
      open: { tags: 'open', on: { 'collision.hero': { guard: 'isHeroAlive', target: 'passed' } } },
      passed: { tags: 'open', entry: 'letThrough' },
    },
  }),
  guards: { isUnlocked: (me) => me.vars.locks <= 0, isHeroAlive: (me) => me.game.globals.hearts > 0 },
  actions: {
    raiseBars(me) {
      me.play('props/gate-opening', { loop: false });
      me.game.camera.shake(2, 50);
      me.game.audio.play('quake', { volume: 0.6 });
      me.game.broadcast('onGateOpened', me);
    },
    letThrough: (me) => me.game.broadcast('onWayOut', me, { to: me.vars.to }),
  },
  on: {
    'tag.onPillarLit': (me) => me.vars.locks--,
    draw(me, gfx) {
      gfx.self();
      if (me.hasStateTag('open')) glow(gfx, me.x, me.y - 4, 64, palette.sky, 0.6);
    },
  },
});
