import { type Gfx, maths } from 'tickstage';
import { nameOfBinding } from 'tickstage/menus';
import { palette } from '../assets/palette.js';
import { flame, halo, ribbon, write } from './drawing.js';
import { defineObject, newAdventure, SCREEN } from './types.js';

export const Title = defineObject({
  name: 'title',
  on: {
    create: (me) => Object.assign(me.game.globals, newAdventure()),
    'pressed.confirm'(me) {
      me.game.audio.play('blip');
      me.game.broadcast('onWayOut', me, { to: 'court' });
    },
    draw({ game }, gfx) {
      const { stepCount } = game;
      const middle = SCREEN.width / 2;
      drawCamp(gfx, 'night', stepCount);
      gfx.sprite('logo', middle, 38 + 1.5 * maths.sin(stepCount * 2));
      write(gfx, 'The Warden has stolen the dawn', middle, 68, { tint: palette.pink });
      write(gfx, 'Press Enter or tap', middle, 150, {
        tint: palette.gold,
        alpha: 0.75 + 0.25 * maths.sin(stepCount * 5),
      });
      ribbon(gfx, 199, 17);
      // The font has no arrows.
      const keyFor = (action: string): string => nameOfBinding(game, action).replace(/[←↑↓→]/, 'Arrows');
      const moves = [...new Set(['up', 'left', 'down', 'right'].map(keyFor))].join(' ');
      write(gfx, `${moves}: move   ${keyFor('attack')}: attack   ${keyFor('roll')}: roll`, middle, 203, {
        tint: palette.stone,
      });
    },
  },
});

/** The hero's camp, where the story begins and ends. */
export function drawCamp(gfx: Gfx, sky: 'night' | 'dawn', step: number): void {
  gfx.sprite(sky, 0, 0);
  halo(gfx, 72, 174, 66 + 3 * maths.sin(step * 9), palette.orange, 0.42);
  gfx.sprite('props/campfire', 72, 178);
  gfx.sprite('hero/idle-side', 100, 176, { imageIndex: (step / 30) % 2 });
  flame(gfx, 72, 174, step);
}
