import { defineObject, type Instance } from 'tickstage';
import { palette } from '../assets/palette.js';
import { label } from '../shared/drawing.js';
import { Puff } from '../shared/scenery.js';

export const Tree = defineObject({ name: 'tree', sprite: 'tree', depth: 150 });
export const Bush = defineObject({ name: 'bush', sprite: 'bush', depth: 150 });
export const Spikes = defineObject({ name: 'spikes', sprite: 'spikes' });
export const Flag = defineObject({ name: 'flag', sprite: 'flag', depth: 2 });

const TILE = 16;
const LIFT_REST_STEPS = 40;

/** Glides to the other end, which is then where it came from. The engine carries whoever stands on it. */
function setOff(me: Instance): void {
  const { to, steps } = me.vars;
  me.vars.to = { cx: me.x / TILE, cy: me.y / TILE };
  me.tween({ x: to.cx * TILE, y: to.cy * TILE }, steps, 'steps', { id: 'trip', ease: 'sineInOut' });
}

export const Lift = defineObject({
  name: 'lift',
  sprite: 'lift',
  depth: 1,
  // Fields in LDtk: the cell that it goes to, and how long one way takes.
  vars: { to: { cx: 0, cy: 0 }, steps: 120 },
  on: { create: setOff, 'tweenEnd.trip': (me) => me.setAlarm('rest', LIFT_REST_STEPS), 'alarm.rest': setOff },
});

export const Hint = defineObject({
  name: 'hint',
  depth: 2,
  on: { draw: ({ x, y }, gfx) => label(gfx, '↓ + jump', x + 40, y - 30) },
});

/** Its mask is tall, so that jumping over it counts as well. */
export const Checkpoint = defineObject({
  name: 'checkpoint',
  sprite: 'torch',
  depth: 2,
  mask: { x: -6, y: -80, width: 12, height: 80 },
  on: { 'collisionStart.player': ({ game, x, y }) => game.spawn(Puff, { x, y: y - 20, speed: 0.5, direction: 90 }) },
});

export const Coin = defineObject({
  name: 'coin',
  sprite: 'coin',
  on: {
    'collision.player'(me) {
      me.game.globals.coins++;
      me.game.audio.play('coin');
      me.destroy();
    },
  },
});

export const Afterimage = defineObject({
  name: 'afterimage',
  sprite: 'hero-lunge',
  depth: 1,
  on: {
    create(me) {
      Object.assign(me, { tint: palette.sky, alpha: 0.4 });
      me.tween({ alpha: 0 }, 12, 'steps', { id: 'fade' });
    },
    'tweenEnd.fade': (me) => me.destroy(),
  },
});

export const Score = defineObject({
  name: 'score',
  on: {
    drawGui({ game }, gfx) {
      const { coins, won } = game.globals;
      gfx.sprite('coin', 12, 11);
      label(gfx, `${coins} / ${coins + game.count(Coin)}`, 20, 11.5, { align: 'left' });
      if (!won) return;
      gfx.nineSlice('panel', 100, 24, 120, 34);
      label(gfx, 'You made it!', 160, 41, { size: 13, color: palette.gold });
    },
  },
});
