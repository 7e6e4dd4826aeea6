import { CROWD } from '../walker.js';

/** A square image as a data URL, from the CSS colour of each pixel. */
function painted(colourAt: (x: number, y: number, fromMiddle: number) => string): string {
  const { size } = CROWD;
  const canvas = Object.assign(document.createElement('canvas'), { width: size, height: size });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  for (let i = 0; i < size * size; i++) {
    const [x, y] = [i % size, Math.floor(i / size)];
    context.fillStyle = colourAt(x, y, Math.hypot(x + 0.5 - size / 2, y + 0.5 - size / 2) / (size / 2));
    context.fillRect(x, y, 1, 1);
  }
  return canvas.toDataURL();
}

/** Hard-edged, and shaded so that a wrong order shows. */
export const DISC = painted((x, y, fromMiddle) => `rgb(${80 + x * 10} ${80 + y * 10} 200 / ${Number(fromMiddle < 1)})`);
export const SOFT_SHADOW = painted((_x, _y, fromMiddle) => `rgb(0 0 0 / ${Math.max(0, 0.8 * (1 - fromMiddle))})`);
