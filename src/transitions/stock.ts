import { clamp, length } from '../base/maths.js';
import { worldOf } from '../game/game.js';
import { EASINGS } from '../space/easing.js';
import { defineTransition, type Transition } from './define-transition.js';

/** A curtain that crosses the screen from left to right. */
export const wipe: Transition = /* @__PURE__ */ defineTransition({
  name: 'wipe',
  draw(gfx, { amount, closing, color, game: { width, height } }) {
    const covered = width * EASINGS.quadIn(amount);
    gfx.rect(closing ? 0 : width - covered, 0, covered, height, { color });
  },
});

/** A circle that closes on whoever the camera follows, or else on the middle of the screen. */
export const iris: Transition = /* @__PURE__ */ defineTransition({
  name: 'iris',
  draw(gfx, { amount, color, game }) {
    const { width, height } = game;
    const [camera] = worldOf(game).cameras.shown;
    const followed = camera.target();
    const focus = followed ? camera.worldToScreen(followed.x, followed.y) : { x: width / 2, y: height / 2 };
    const [x, y] = [clamp(focus.x, 0, width), clamp(focus.y, 0, height)];
    const farthest = length(Math.max(x, width - x), Math.max(y, height - y));
    // The rim's soft outer edge must lie off the screen.
    const radius = farthest + 4;
    gfx.circle(x, y, radius, { color, outline: radius - farthest * (1 - EASINGS.quadOut(amount)) });
  },
});

const SLATS = 9;

/** Slats that close from the top down. */
export const blinds: Transition = /* @__PURE__ */ defineTransition({
  name: 'blinds',
  draw(gfx, { amount, closing, color, game: { width, height } }) {
    const pitch = height / SLATS;
    for (let slat = 0; slat < SLATS; slat++) {
      const covered = pitch * staggered(amount, closing, slat / (SLATS - 1));
      gfx.rect(0, slat * pitch + (closing ? 0 : pitch - covered), width, covered, { color });
    }
  },
});

const DIAMONDS_ACROSS = 16;

/** A wave of diamonds that swell until they meet. */
export const diamonds: Transition = /* @__PURE__ */ defineTransition({
  name: 'diamonds',
  draw(gfx, { amount, closing, color, game: { width, height } }) {
    const pitch = Math.max(width, height) / DIAMONDS_ACROSS;
    const [columns, rows] = [Math.ceil(width / pitch), Math.ceil(height / pitch)];
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= columns; column++) {
        // A diagonal line as wide as it is long. At full size its edges pass just beyond its cell's corners.
        const half = pitch * 0.55 * staggered(amount, closing, (column + row) / (columns + rows));
        const [x, y] = [column * pitch, row * pitch];
        gfx.line(x - half, y - half, x + half, y + half, { color, width: 2 * half * Math.SQRT2 });
      }
    }
  },
});

/** The cover of one piece, at a `place` from 0 to 1 along a wave that closes and opens in the same direction. */
function staggered(amount: number, closing: boolean, place: number): number {
  return clamp(2 * amount - (closing ? place : 1 - place), 0, 1);
}
