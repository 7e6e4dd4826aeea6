import { palette as p } from '../../../stories/assets/palette.js';
import { Bitmap, shade } from '../bitmap.js';
import { grid, times } from './paint.js';

/** Five pixels by seven. Each digit, in base 32, is the bits of one row. */
const GLYPHS: Record<string, string> = {
  ...{ A: 'ehhvhhh', B: 'uhhuhhu', C: 'ehggghe', D: 'uhhhhhu', E: 'vgguggv', F: 'vgguggg', G: 'ehgnhhf' },
  ...{ H: 'hhhvhhh', I: 'e44444e', J: '72222ic', K: 'hikokih', L: 'ggggggv', M: 'hrllhhh', N: 'hppljjh' },
  ...{ O: 'ehhhhhe', P: 'uhhuggg', Q: 'ehhhlid', R: 'uhhukih', S: 'fgge11u', T: 'v444444', U: 'hhhhhhe' },
  ...{ V: 'hhhhaa4', W: 'hhhllrh', X: 'hha4ahh', Y: 'hha4444', Z: 'v1248gv' },
  ...{ 0: 'ehjlphe', 1: '4c4444e', 2: 'eh1248v', 3: 'u11e11u', 4: '26aiv22', 5: 'vgu11he', 6: 'egguhhe' },
  ...{ 7: 'v124888', 8: 'ehhehhe', 9: 'ehhf11e', '.': '0000004', ',': '0000048', ':': '0040040', '/': '11248gg' },
  ...{ '!': '4444404', '-': '000e000', "'": '4480000' },
};

type Shape = (x: number, y: number) => boolean;

export function shapeOf(text: string): Shape {
  return (x, y) => {
    const row = GLYPHS[text[Math.floor(x / 6)]]?.[y] ?? '0';
    return x % 6 < 5 && ((Number.parseInt(row, 32) >> (4 - (x % 6))) & 1) === 1;
  };
}

/** ASCII from the space to Z. White, so that a tint gives it any colour. */
const font = grid(
  times(59, (index) => {
    const holds = shapeOf(String.fromCharCode(32 + index));
    return new Bitmap(7, 9).paint((x, y) => (holds(x - 1, y - 1) ? 0xffffff : undefined)).outline();
  }),
  16,
);

/** The font's letters, with each pixel joined to its neighbours by a broad stroke, and cast in gold. */
export function logo(text: string): Bitmap {
  const lit = shapeOf(text);
  const face = new Bitmap(280, 56);
  const dab = (x: number, y: number): void => {
    const [left, top] = [Math.round(9 + x * 4.4 + Math.floor(x / 6 + 0.1) * 3), Math.round(6 + y * 5.2)];
    for (let i = 0; i < 49; i++)
      if (![0, 6, 42, 48].includes(i)) face.dot(left + (i % 7), top + Math.floor(i / 7), p.gold);
  };
  for (let x = 0; x < text.length * 6; x++) {
    for (let y = 0; y < 7; y++) {
      for (const [dx, dy] of [
        [1, 0],
        [0, 1],
        [1, 1],
        [-1, 1],
      ]) {
        const cutsCorner = dx !== 0 && dy !== 0 && (lit(x + dx, y) || lit(x, y + dy));
        if (!lit(x, y) || !lit(x + dx, y + dy) || cutsCorner) continue;
        for (let t = 0; t <= 1; t += 0.125) dab(x + dx * t, y + dy * t);
      }
    }
  }
  const on: Shape = (x, y) => face.alphaAt(x, y) > 0;
  return new Bitmap(280, 56)
    .paint((x, y) => {
      if (!on(x, y)) return [1, 2, 3, 4].some((depth) => on(x, y - depth)) ? p.wine : undefined;
      if (!on(x, y - 1)) return p.cream;
      return shade([p.red, p.orange, p.orange, p.gold, p.gold, p.cream], (46 - y + ((x + y) % 2) * 2) / 44);
    })
    .outline()
    .outline();
}

export const lettering = { font, logo: logo('EMBERWAKE') };
