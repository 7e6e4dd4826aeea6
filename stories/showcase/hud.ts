import { type Instance, maths } from 'tickstage';
import { palette } from '../assets/palette.js';
import { ribbon, write } from './drawing.js';
import { Pillar } from './pillar.js';
import { defineObject, FULL_HEARTS, SCREEN } from './types.js';

const NOTICE_STEPS = 300;

export const Hud = defineObject({
  name: 'hud',
  depth: -200,
  vars: { headline: '', detail: '' },
  on: {
    // These two are properties of the map.
    create: (me) => announce(me, me.game.room.properties.title, me.game.room.properties.hint),
    'tag.onGateOpened': (me) => announce(me, 'The gate opens', 'Go north'),
    step: (me) => me.game.globals.stepsPlayed++,
    drawGuiBegin: (_, gfx) => gfx.sprite('vignette', 0, 0),
    drawGui(me, gfx) {
      const { game, vars } = me;
      const alpha = maths.clamp(me.getAlarm('notice') / 30, 0, 1);
      ribbon(gfx, 0, 27, alpha);
      for (let i = 0; i < FULL_HEARTS; i++)
        gfx.sprite(i < game.globals.hearts ? 'bits/heart' : 'bits/heart-empty', 13 + i * 12, 18);
      for (const [i, pillar] of game.all(Pillar).toReversed().entries()) {
        const { souls, needs } = pillar.vars;
        const [x, isLit] = [SCREEN.width - 40 - i * 42, pillar.matches('lit')];
        gfx.sprite(isLit ? 'bits/gem' : 'bits/gem-dark', x, 18);
        write(gfx, isLit ? 'Lit' : `${souls}/${needs}`, x + 18, 9, { tint: palette.ice });
      }
      write(gfx, vars.headline, SCREEN.width / 2, 4, { tint: palette.gold, alpha });
      write(gfx, vars.detail, SCREEN.width / 2, 14, { alpha });
    },
  },
});

function announce(me: Instance<{ headline: string; detail: string }>, headline: string, detail: string): void {
  Object.assign(me.vars, { headline, detail });
  me.setAlarm('notice', NOTICE_STEPS);
}
