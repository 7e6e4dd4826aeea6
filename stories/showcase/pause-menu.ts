import type { Instance } from 'tickstage';
import { createMachine } from 'xstate';
import { palette } from '../assets/palette.js';
import { flame, write } from './drawing.js';
import { defineObject, SCREEN } from './types.js';

const CHOICES = ['Resume', 'Back to the campfire', 'Quit to title'] as const;

export const PauseMenu = defineObject({
  name: 'pauseMenu',
  depth: -400,
  runsWhilePaused: true,
  vars: { row: 0 },
  machine: createMachine({
    initial: 'closed',
    states: {
      closed: {
        on: { 'pressed.pause': 'open', 'tag.onHeroFell': 'gone', 'tag.onWayOut': 'gone', 'tag.onRetry': 'gone' },
      },
      open: {
        entry: 'holdWorld',
        exit: 'releaseWorld',
        on: { 'pressed.pause': 'closed', 'pressed.confirm': { target: 'closed', actions: 'choose' } },
      },
      gone: { type: 'final' },
    },
  }),
  actions: {
    holdWorld(me) {
      me.vars.row = 0;
      me.game.pause();
      me.game.audio.play('blip');
    },
    releaseWorld({ game }) {
      // The same button chooses and attacks, and the hero remembers recent presses.
      game.input.consume('attack');
      game.resume();
    },
    choose(me) {
      const choice = CHOICES[me.vars.row];
      if (choice === 'Back to the campfire') me.game.broadcast('onRetry', me);
      if (choice === 'Quit to title') me.game.broadcast('onWayOut', me, { to: 'title' });
    },
  },
  during: {
    open: {
      'pressed.up': (me) => moveCursor(me, -1),
      'pressed.down': (me) => moveCursor(me, 1),
      drawGui({ vars, game }, gfx) {
        const middle = SCREEN.width / 2;
        gfx.rect(0, 0, SCREEN.width, SCREEN.height, { color: palette.ink, alpha: 0.6 });
        gfx.rect(middle - 90, 54, 180, 108, { color: palette.ink });
        gfx.rect(middle - 88, 56, 176, 104, { color: palette.night });
        gfx.rect(middle - 88, 56, 176, 104, { color: palette.clay, outline: 1 });
        write(gfx, 'Paused', middle, 66, { scale: 2, tint: palette.gold });
        gfx.rect(middle - 82, 94 + vars.row * 19, 164, 17, { color: palette.dusk });
        flame(gfx, middle - 72, 108 + vars.row * 19, game.stepCount);
        for (const [row, choice] of CHOICES.entries())
          write(gfx, choice, middle, 98 + row * 19, { tint: row === vars.row ? palette.cream : palette.stone });
      },
    },
  },
});

function moveCursor({ vars, game }: Instance<{ row: number }>, rows: number): void {
  vars.row = (vars.row + rows + CHOICES.length) % CHOICES.length;
  game.audio.play('blip', { pitch: 0.8 });
}
