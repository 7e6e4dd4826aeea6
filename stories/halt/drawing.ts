import type { Gfx, TextOptions } from 'tickstage';
import { palette } from '../assets/palette.js';

export function glow(gfx: Gfx, x: number, y: number, radius: number, tint: number, alpha: number, squash = 1): void {
  gfx.sprite('light', x, y, { xScale: radius / 64, yScale: (squash * radius) / 64, tint, alpha, blend: 'add' });
}

export function caption(gfx: Gfx, text: string, x: number, y: number, size: number, options?: TextOptions): void {
  gfx.text(text, x, y, { font: 'Georgia, serif', size, align: 'center', color: palette.cream, ...options });
}
