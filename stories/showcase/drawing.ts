import { type Gfx, maths } from 'tickstage';
import { drawLight } from 'tickstage/effects';
import { palette } from '../assets/palette.js';
import { SCREEN } from './types.js';

const LETTER_WIDTH = 6;
/** The font's first frame is the space. */
const FIRST_LETTER = 32;

interface Lettering {
  tint?: number;
  alpha?: number;
  scale?: number;
}

/** A line in the game's own pixel font, centred on `x`. */
export function write(gfx: Gfx, text: string, x: number, y: number, lettering: Lettering = {}): void {
  const { tint = palette.cream, alpha = 1, scale = 1 } = lettering;
  const left = x - Math.round((text.length * LETTER_WIDTH * scale) / 2);
  for (const [i, letter] of [...text.toUpperCase()].entries()) {
    const look = { imageIndex: letter.charCodeAt(0) - FIRST_LETTER, xScale: scale, yScale: scale, tint, alpha };
    gfx.sprite('font', left + i * LETTER_WIDTH * scale, y, look);
  }
}

/** A dark band across the screen, for words to stand on. */
export function ribbon(gfx: Gfx, top: number, height: number, alpha = 1): void {
  gfx.rect(0, top, SCREEN.width, height, { color: palette.ink, alpha: alpha * 0.75 });
}

export function shadow(gfx: Gfx, x: number, y: number, width: number): void {
  gfx.sprite('shade', x, y - 1, { xScale: width / 48, yScale: width / 48 });
}

/** The haze alone, for a room with no dark to light. */
export function halo(gfx: Gfx, x: number, y: number, radius: number, tint: number, alpha: number): void {
  gfx.sprite('light', x, y, { xScale: radius / 64, yScale: radius / 64, tint, alpha, blend: 'add' });
}

/** A haze in the air, which also lights what is around it unless it is only a speck. */
export function glow(gfx: Gfx, x: number, y: number, radius: number, tint: number, alpha: number): void {
  halo(gfx, x, y, radius, tint, alpha);
  if (radius > 10) drawLight(gfx, x, y, { radius: radius * 1.3, color: tint, intensity: Math.sqrt(alpha) });
}

/** What a flame throws on the floor. Its place sets its rhythm, so that no two flicker together. */
export function firelight(gfx: Gfx, x: number, y: number, step: number): void {
  const time = step + x * 7;
  const flicker = 3 * maths.sin(time * 9) + 2 * maths.sin(time * 23);
  halo(gfx, x, y, 66 + flicker, palette.orange, 0.42);
  drawLight(gfx, x, y, {
    radius: 116 + flicker,
    color: 0xffb060,
    blockedBy: ['walls', 'solid'],
    softness: 8,
    penetration: 40,
  });
}

export function flame(gfx: Gfx, x: number, y: number, step: number): void {
  gfx.sprite('bits/flame', x, y, { imageIndex: (step / 5 + x) % 6 });
}
