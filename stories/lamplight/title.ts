import { type Instance, maths } from 'tickstage';
import { iris } from 'tickstage/transitions';
import { palette } from '../assets/palette.js';
import { MIDDLE, write } from './drawing.js';
import { defineObject } from './types.js';

function begin({ game }: Instance): void {
  game.gotoRoom('graveyard', { transition: iris, fade: 60, color: palette.ink });
}

export const Title = defineObject({
  name: 'title',
  on: {
    'pressed.confirm': begin,
    'pressed.tap': begin,
    drawGui({ game }, gfx) {
      gfx.rect(0, 92, game.width, 17, { color: palette.ink, alpha: 0.6 });
      gfx.rect(0, 201, game.width, 28, { color: palette.ink, alpha: 0.6 });
      gfx.sprite('logo', MIDDLE, 62);
      write(gfx, 'Five minutes to dawn. Keep walking, and gather what they drop.', MIDDLE, 96);
      write(gfx, 'Press or tap to begin', MIDDLE, 206, {
        scale: 2,
        color: palette.gold,
        alpha: 0.85 + 0.15 * maths.sin(game.stepCount * 5),
      });
    },
  },
});
