import { type Gfx, type Instance, maths, type TextOptions } from 'tickstage';
import { palette } from '../assets/palette.js';

const LETTERING: TextOptions = {
  font: 'system-ui, sans-serif',
  size: 8,
  weight: 'bold',
  color: palette.cream,
  outline: palette.ink,
  align: 'center',
  verticalAlign: 'middle',
};

/** Small, centred text that reads on any background. */
export function label(gfx: Gfx, text: string, x: number, y: number, options?: TextOptions): void {
  gfx.text(text, x, y, { ...LETTERING, ...options });
}

/** A bar, centred on `x` and filled from 0 to 1. */
export function meter(gfx: Gfx, x: number, y: number, width: number, fill: number, color: number = palette.gold): void {
  gfx.rect(x - width / 2 - 1, y - 1, width + 2, 5, { color: palette.ink });
  if (fill > 0) gfx.rect(x - width / 2, y, width * Math.min(fill, 1), 3, { color });
}

/** A draw handler: the instance's sprite, standing on a soft shadow. */
export function drawWithShadow(me: Instance, gfx: Gfx): void {
  const size = me.sprite === 'tree' ? 1.4 : 0.65;
  gfx.sprite('shadow', me.x, me.y - 1, { xScale: size * me.xScale, yScale: size * me.yScale, alpha: me.alpha });
  gfx.self();
}

/** A number in [0, 1) for each index that looks random. Draw events may not use `game.random`. */
export function scatter(index: number): number {
  return Math.abs(maths.sin(index * 127.1) * 4375.85) % 1;
}
