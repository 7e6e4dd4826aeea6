import { palette } from '../assets/palette.js';
import { MIDDLE, minutes, write } from './drawing.js';
import { Monster } from './monsters.js';
import { defineObject, NIGHT_STEPS, SCREEN } from './types.js';
import { needed, UPGRADE_NAMES } from './upgrades.js';

/** Counts experience, and shows how the night stands. */
export const Hud = defineObject({
  name: 'hud',
  vars: { lastSound: 0 },
  on: {
    'tag.onGemTaken'({ game, vars }, { args }) {
      const { globals } = game;
      globals.experience += args.worth;
      if (game.stepCount - vars.lastSound < 3) return;
      vars.lastSound = game.stepCount;
      game.audio.play('gem', { pitch: 1 + Math.min(1, globals.experience / needed(globals.level)) / 2 });
    },
    drawGui({ game }, gfx) {
      const { steps, slain, level, experience, ranks } = game.globals;
      const filled = (SCREEN.width - 2) * Math.min(1, experience / needed(level));
      // Or the horde would swallow the figures.
      gfx.rect(0, 6, SCREEN.width, 25, { color: palette.ink, alpha: 0.6 });
      gfx.rect(0, 0, SCREEN.width, 6, { color: palette.ink });
      gfx.rect(1, 1, filled, 4, { color: palette.blue });
      gfx.rect(1, 1, filled, 1, { color: palette.ice });
      write(gfx, minutes(NIGHT_STEPS - steps), MIDDLE, 10, { scale: 2 });
      write(gfx, `Level ${level}`, 5, 8, { align: 'left', color: palette.sky });
      write(gfx, `${slain} slain`, SCREEN.width - 6, 9, { align: 'right', color: palette.gold });
      write(gfx, `${game.count(Monster)} risen`, SCREEN.width - 6, 20, { align: 'right', color: palette.mist });
      for (const [slot, name] of UPGRADE_NAMES.filter((each) => ranks[each]).entries()) {
        const x = 12 + slot * 16;
        gfx.rect(x - 7, 18, 14, 17, { color: palette.ink });
        gfx.sprite('icons', x, 25, { imageIndex: UPGRADE_NAMES.indexOf(name) });
        gfx.rect(x - 5, 32, 2 * (ranks[name] ?? 0), 2, { color: palette.gold });
      }
    },
  },
});
