import type { Gfx, TextOptions } from 'tickstage';
import { palette } from '../assets/palette.js';
import { font } from './assets.js';
import { SCREEN } from './types.js';

export const MIDDLE = SCREEN.width / 2;

/** Centred on `x`, unless the options say otherwise. */
export function write(gfx: Gfx, text: string, x: number, y: number, options?: TextOptions): void {
  gfx.text(text, x, y, { font, align: 'center', color: palette.cream, ...options });
}

export function dim(gfx: Gfx, alpha: number): void {
  gfx.rect(0, 0, SCREEN.width, SCREEN.height, { color: palette.ink, alpha });
}

/** As on a clock: `4:05`. */
export function minutes(steps: number): string {
  const seconds = Math.ceil(steps / 60);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}
