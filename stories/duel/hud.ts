import type { Gfx, TextOptions } from 'tickstage';
import { nameOfBinding } from 'tickstage/menus';
import { palette } from '../assets/palette.js';
import { font } from './assets.js';
import { Fighter, type FighterInstance, SIDES } from './fighter.js';
import { GALE_COST } from './moves.js';
import { type Duel, FULL_HEALTH, FULL_SPIRIT, ROUNDS_TO_WIN, SCREEN } from './types.js';

const MIDDLE = SCREEN.width / 2;
const BAR = 156;
/** From the middle to the inner end of a bar. */
const GAP = 22;

function write(gfx: Gfx, text: string, x: number, y: number, options?: TextOptions): void {
  gfx.text(text, x, y, { font, color: palette.cream, align: 'center', ...options });
}

function drawSide(gfx: Gfx, game: Duel, { vars, input }: FighterInstance, side: number): void {
  const { name, color } = SIDES[side];
  const xAt = (out: number): number => MIDDLE + (side ? 1 : -1) * (GAP + out);
  /** The two sides mirror each other, so a box is placed by its distance out from the middle. */
  const box = (out: number, y: number, width: number, height: number, fill: number): void => {
    const whole = Math.ceil(width);
    if (whole > 0) gfx.rect(xAt(side ? out : out + whole), y, whole, height, { color: fill });
  };
  box(-2, 9, BAR + 4, 12, palette.ink);
  box(0, 11, BAR, 8, palette.dusk);
  box(0, 11, (BAR * vars.trail) / FULL_HEALTH, 8, palette.red);
  box(0, 11, (BAR * vars.health) / FULL_HEALTH, 8, color);
  box(0, 11, (BAR * vars.health) / FULL_HEALTH, 2, palette.cream);
  for (let cell = 0; cell < FULL_SPIRIT / GALE_COST; cell++) {
    const fill = Math.min(1, vars.spirit / GALE_COST - cell);
    box(24 + cell * 19, 23, 20, 6, palette.ink);
    box(25 + cell * 19, 24, 18 * fill, 4, fill === 1 ? palette.pink : palette.slate);
  }
  for (let round = 0; round < ROUNDS_TO_WIN; round++) {
    gfx.circle(xAt(3 + round * 10), 26, 4, { color: palette.ink });
    gfx.circle(xAt(3 + round * 10), 26, 2.5, { color: game.globals.wins[side] > round ? color : palette.dusk });
  }
  const align = side ? 'right' : 'left';
  // Twice the font's size, to stay legible in a view that is smaller than the game.
  write(gfx, name.toUpperCase(), xAt(BAR + 2), 22, { align, color, scale: 2 });
  if (!input.joined) {
    const hint = `PRESS ${nameOfBinding(game, 'light', { player: side }).toUpperCase()} TO PLAY`;
    write(gfx, game.stepCount % 120 < 40 ? 'COMPUTER' : hint, xAt(BAR + 2), 41, { align });
  }
  // It shows on the side of whoever deals it.
  if (vars.combo > 1)
    write(gfx, `${vars.combo} HITS`, side ? 56 : SCREEN.width - 56, 52, { scale: 2, color: SIDES[1 - side].color });
}

export function drawHud(gfx: Gfx, game: Duel, { stepsLeft, banner }: { stepsLeft: number; banner: string }): void {
  for (const [side, fighter] of game.all(Fighter).entries()) drawSide(gfx, game, fighter, side);
  write(gfx, String(Math.ceil(stepsLeft / game.stepsPerSecond)), MIDDLE, 7, { scale: 2 });
  if (!banner) return;
  gfx.rect(0, 72, SCREEN.width, 37, { color: palette.ink, alpha: 0.6 });
  write(gfx, banner, MIDDLE, 77, { scale: 3, color: palette.gold });
}
