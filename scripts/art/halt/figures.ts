import { palette as p } from '../../../stories/assets/palette.js';
import { Bitmap } from '../bitmap.js';
import { lathe, part } from '../showcase/paint.js';
import { INKS, stroke } from './paint.js';
import { type Mood, paintSitter, SITTERS, type Sitter } from './portraits.js';

const [WIDTH, HEIGHT] = [56, 98];
/** How far below the frame's top each one's portrait begins. */
const STOOP: Record<string, number> = { nell: 5, thrupp: 3, pim: 16, bram: 0 };

function doubled(bitmap: Bitmap): Bitmap {
  return new Bitmap(bitmap.width * 2, bitmap.height * 2).paint((x, y) => bitmap.colourAt(x >> 1, y >> 1));
}

/** A portrait's head and shoulders, on a coat. */
function figure(sitter: Sitter, mood: Mood, top: number): Bitmap {
  const { halfChest, coat } = sitter;
  const middle = WIDTH / 2;
  const bitmap = part(new Bitmap(WIDTH, HEIGHT), (blank) =>
    lathe(blank, middle, top + 46, HEIGHT, (row) => halfChest - 0.5 + Math.min(2.5, row / 3), coat),
  );
  for (const side of [-1, 1]) bitmap.rect(Math.round(middle + side * (halfChest - 5)), top + 55, 1, HEIGHT, p.ink);
  bitmap.rect(middle, top + 47, 1, HEIGHT, coat[0]);
  for (let y = top + 51; y < HEIGHT; y += 9) bitmap.stamp('wg go', INKS, middle + 2, y);
  return bitmap.paste(paintSitter(new Bitmap(48, 48), sitter, mood), middle - 24, top);
}

function heron(): Bitmap {
  const [grey, white] = [
    [p.slate, p.stone, p.stone, p.mist],
    [p.mist, p.cream, p.cream],
  ];
  const bitmap = new Bitmap(WIDTH, HEIGHT);
  part(bitmap, (blank) => stroke(stroke(blank, [33, 78, 32, 98], p.clay, 2), [39, 78, 40, 98], p.clay, 2));
  part(bitmap, (blank) => stroke(blank.ball(36, 68, 15, 17, grey, 0.3), [44, 74, 50, 86], p.slate, 4));
  part(bitmap, (blank) => stroke(blank, [28, 24, 32, 31, 30, 38, 24, 45, 22, 52, 25, 60], p.cream, 6));
  part(bitmap, (blank) => blank.ball(39, 69, 9, 13, grey, 0.6));
  part(bitmap, (blank) => blank.rect(6, 25, 9, 6, p.leaf).rect(8, 27, 5, 1, p.pine));
  part(bitmap, (blank) => stroke(stroke(blank, [22, 21, 9, 23], p.gold, 3), [9, 24, 3, 24], p.orange));
  part(bitmap, (blank) => blank.ball(28, 21, 8, 6, white));
  stroke(stroke(bitmap, [24, 17, 33, 16], p.night, 2), [34, 17, 41, 19, 45, 24], p.night);
  for (const [x, y] of [
    [28, 41],
    [25, 45],
    [23, 50],
    [24, 55],
  ])
    bitmap.rect(x, y, 1, 2, p.slate);
  return bitmap.stamp('gk kk', INKS, 24, 20);
}

/** Those who stand on the story's stage. */
export const figures: Record<string, Bitmap> = { 'figure-heron': doubled(heron()) };
for (const [name, sitter] of Object.entries(SITTERS)) {
  for (const mood of ['plain', ...sitter.moods] as const)
    figures[`figure-${name}${mood === 'plain' ? '' : `_${mood}`}`] = doubled(figure(sitter, mood, STOOP[name]));
}
