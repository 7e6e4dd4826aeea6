import { maths } from 'tickstage';
import { createMachine } from 'xstate';
import { palette } from '../assets/palette.js';
import { caption } from './drawing.js';
import { languages } from './languages.js';
import { SCREEN } from './marks.js';
import { defineObject } from './types.js';

const FADE_STEPS = 30;

/** The title, or an ending's name. The story waits until it is gone. */
export const Card = defineObject({
  name: 'card',
  vars: { title: '', subtitle: '' },
  machine: createMachine({
    initial: 'appearing',
    states: {
      appearing: { entry: { type: 'fade', params: 1 }, on: { 'tweenEnd.fade': 'shown' } },
      shown: { on: { 'pressed.talk': 'fading', 'pressed.point': 'fading' } },
      fading: { entry: { type: 'fade', params: 0 }, on: { 'tweenEnd.fade': 'gone' } },
      gone: { type: 'final' },
    },
  }),
  actions: { fade: (me, _, alpha) => me.tween({ alpha }, FADE_STEPS, 'steps', { id: 'fade' }) },
  on: {
    create: (me) => (me.alpha = 0),
    drawGui({ alpha, vars, game }, gfx) {
      const middle = SCREEN.width / 2;
      gfx.rect(0, 150, SCREEN.width, 66, { color: palette.ink, alpha: alpha * 0.8 });
      gfx.rect(middle - 40, 183, 80, 0.5, { color: palette.gold, alpha });
      caption(gfx, languages.term(vars.title), middle, 154, 22, { alpha });
      caption(gfx, languages.term(vars.subtitle), middle, 187, 9, { alpha, italic: true, color: palette.gold });
      const pulse = 0.8 + 0.2 * maths.sin(game.stepCount * 4);
      caption(gfx, languages.term('Press Enter or tap'), middle, 201, 8, { alpha: alpha * pulse, color: palette.mist });
    },
  },
});
