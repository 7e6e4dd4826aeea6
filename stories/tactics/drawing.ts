import type { Gfx, Point, TextOptions } from 'tickstage';
import { palette } from '../assets/palette.js';
import { font } from './assets.js';

/** Text in the game's pixel font, which has only capitals. */
export function write(gfx: Gfx, text: string, x: number, y: number, options: TextOptions = {}): void {
  gfx.text(text.toUpperCase(), x, y, { font, color: palette.cream, ...options });
}

export function span([least, most]: readonly number[]): string {
  return least === most ? `${least}` : `${least}-${most}`;
}

/** A part of the bar under a unit, which has one pip to a hit point. */
export function drawPips(
  gfx: Gfx,
  unit: Point & { vars: { maxHp: number } },
  from: number,
  to: number,
  color: number,
): void {
  for (let pip = Math.max(from, 0); pip < to; pip++)
    gfx.rect(unit.x - unit.vars.maxHp + 2 * pip, unit.y + 5, 1.6, 2, { color });
}
