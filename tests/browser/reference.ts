import { expect } from 'vitest';
import { snapshot } from './support.js';

export const channels = (colour) => [colour >> 16, (colour >> 8) & 255, colour & 255];

/** Holds every pixel to `expected(x, y)`: three or four channels, or nothing where the picture is not defined. */
export function expectPicture(view, expected, tolerance = 1) {
  const { width, height, at } = snapshot(view);
  const wrong: string[] = [];
  let compared = 0;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const wanted = expected(x, y);
      if (!wanted) continue;
      compared++;
      const found = at(x, y);
      if (!wanted.every((value, channel) => Math.abs(value - found[channel]) <= tolerance))
        wrong.push(`(${x}, ${y}) is ${found}, not ${wanted.map(Math.round)}`);
    }
  }
  expect(wrong.slice(0, 6), `${wrong.length} pixels differ`).toEqual([]);
  expect(compared, 'pixels that have a reference').toBeGreaterThan(width * height * 0.6);
}

export const inside = (x, y, left, top, width, height) => x >= left && x < left + width && y >= top && y < top + height;

export async function loseAndRestoreContext(view) {
  const after = (type) =>
    new Promise((done) => view.canvas.addEventListener(type, () => setTimeout(done), { once: true }));
  const context = view.canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
  context.loseContext();
  await after('webglcontextlost');
  context.restoreContext();
  await after('webglcontextrestored');
  view.render();
}
