import { palette as p } from '../../stories/assets/palette.js';
import { animate, Bitmap } from './bitmap.js';

/** An ellipse that fades out toward its rim. */
function haze(width: number, height: number, colour: number, alphaAt: (distance: number) => number): Bitmap {
  return new Bitmap(width, height).paint((x, y) => {
    const distance = Math.hypot((2 * x + 1) / width - 1, (2 * y + 1) / height - 1);
    return distance < 1 ? [colour, alphaAt(distance)] : undefined;
  });
}

export const effects = {
  shadow: haze(32, 14, p.ink, (distance) => 0.45 * Math.min(1, (1 - distance) * 2.2)),
  // White, so that a tint gives it any colour.
  glow: haze(64, 64, 0xffffff, (distance) => (1 - distance) ** 2),
  puff: animate(5, (frame) =>
    new Bitmap(12, 12).paint((x, y) => {
      const inside = Math.hypot(x - 5.5, y - 5.5) < [2.5, 4, 5, 5.3, 5.5][frame];
      const eaten = Math.hypot(x - 5, y - 7) < [0, 0, 2.5, 4.5, 6][frame];
      return inside && !eaten ? (y > 6 ? p.mist : p.cream) : undefined;
    }),
  ),
  slash: animate(4, (frame) =>
    new Bitmap(28, 40).paint((x, y) => {
      const reach = Math.hypot(x - 4, (y - 19.5) * 1.15);
      const hollow = Math.hypot(x - [0, -3, 0, 2.5][frame], (y - 19.5) * 1.1) < 22;
      const swept = y < [20, 40, 40, 40][frame] && y > [0, 0, 8, 20][frame];
      return reach < 23 && !hollow && swept ? (reach > 20 ? p.cream : p.ice) : undefined;
    }),
  ),
};
