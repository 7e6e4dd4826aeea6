import { createMachine } from 'xstate';
import { palette } from '../assets/palette.js';
import { ribbon, write } from './drawing.js';
import { defineObject, FULL_HEARTS, SCREEN } from './types.js';

const FADE_STEPS = 30;
const fadeTo = (darkness: number) => ({ type: 'fade', params: darkness });

/** Leads from one room to the next, or back to the checkpoint, through a fade. Every room has one. */
export const Director = defineObject({
  name: 'director',
  depth: -300,
  vars: { darkness: 1, next: '' },
  machine: createMachine({
    initial: 'playing',
    on: { 'tag.onRetry': '.retrying' },
    states: {
      playing: { entry: fadeTo(0), on: { 'tag.onWayOut': 'leaving', 'tag.onHeroFell': 'lost' } },
      leaving: { entry: fadeTo(1), after: { [`${FADE_STEPS} steps`]: { actions: 'goOn' } } },
      lost: {
        entry: [fadeTo(0.55), 'mourn'],
        initial: 'silent',
        states: {
          // A player who is still hammering on the attack button should not skip this.
          silent: { after: { 1000: 'asking' } },
          asking: { on: { 'pressed.confirm': { actions: 'retry' }, 'pressed.attack': { actions: 'retry' } } },
        },
      },
      retrying: { entry: fadeTo(1), after: { [`${FADE_STEPS} steps`]: { actions: 'goBack' } } },
    },
  }),
  actions: {
    fade: (me, _, darkness) => me.tween({ vars: { darkness } }, FADE_STEPS - 1, 'steps'),
    goOn: (me) => me.game.gotoRoom(me.vars.next),
    mourn({ game }) {
      game.globals.falls++;
      game.audio.music(null, { fade: 0.4 });
      game.audio.play('lament');
    },
    retry: (me) => me.game.broadcast('onRetry', me),
    goBack({ game }) {
      game.globals.hearts = FULL_HEARTS;
      game.gotoRoom(game.globals.checkpoint, { args: { afterFall: true } });
    },
  },
  on: {
    'tag.onWayOut': (me, { args }) => (me.vars.next = args.to),
    drawGui(me, gfx) {
      gfx.rect(0, 0, SCREEN.width, SCREEN.height, { color: palette.ink, alpha: me.vars.darkness });
      if (!me.matches('lost')) return;
      ribbon(gfx, 36, 48);
      write(gfx, 'Your light goes out', SCREEN.width / 2, 44, { scale: 2, tint: palette.red });
      if (me.matches('lost.asking')) write(gfx, 'Attack to rise at the last campfire', SCREEN.width / 2, 68);
    },
  },
});
