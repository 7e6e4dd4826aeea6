import { maths } from 'tickstage';
import { palette } from '../assets/palette.js';
import { label } from '../shared/drawing.js';
import { Prop } from '../shared/scenery.js';
import { defineObject } from './types.js';

export const REACH_PIXELS = 64;
const KILLS_TO_WAKE = 5;

/** It knows nothing of slimes, and they know nothing of it. All that they share is a tag. */
export const Pillar = defineObject({
  name: 'pillar',
  parent: Prop,
  sprite: 'pillar',
  vars: { kills: 0, flash: 0 },
  on: {
    create: (me) => me.game.spawn(Ring, { x: me.x, y: me.y, owner: me }),
    'tag.onEnemyDestroyed'(me, { source, args }) {
      if (!source || me.distanceTo(source) > REACH_PIXELS) return;
      me.vars.kills += args.worth;
      me.vars.flash = 1;
      me.tween({ vars: { flash: 0 } }, 40, 'steps');
      me.game.audio.play(me.vars.kills === KILLS_TO_WAKE ? 'fanfare' : 'chime');
    },
    draw(me, gfx) {
      const { kills, flash } = me.vars;
      const awake = kills >= KILLS_TO_WAKE;
      const top = me.y - 47 + 2 * maths.sin(me.game.stepCount * 3);
      me.inherited();
      gfx.sprite('gem', me.x, top, awake ? {} : { tint: palette.stone });
      gfx.sprite('glow', me.x, top, { blend: 'add', tint: palette.sky, alpha: awake ? 1 : flash });
      label(gfx, awake ? `Awake! ${kills}` : `${kills} / ${KILLS_TO_WAKE}`, me.x, me.y - 62, { scale: 1 + flash / 2 });
    },
  },
});

/** Shows the pillar's reach, on the ground under everybody. */
export const Ring = defineObject({
  name: 'ring',
  depth: 50,
  on: {
    draw({ x, y }, gfx) {
      gfx.circle(x, y, REACH_PIXELS, { color: palette.lime, alpha: 0.18 });
      gfx.circle(x, y, REACH_PIXELS, { color: palette.ice, alpha: 0.6, outline: 1 });
    },
  },
});
