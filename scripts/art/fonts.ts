import { palette as p } from '../../stories/assets/palette.js';
import { animate, Bitmap, shade } from './bitmap.js';
import { shapeOf } from './showcase/lettering.js';

/** Each digit, in base 32, is the five bits of one row. Rows 7 and 8 are below the line. */
const SMALL_LETTERS: Record<string, string> = {
  ...{ a: '00c2eie', b: 'ggsiiis', c: '00eggge', d: '22eiiie', e: '00ciuge', f: '68s8888', g: '00eiiie2c' },
  ...{ h: 'ggsiiii', i: 'g0ggggg', j: '80888888g', k: 'ggikoki', l: 'gggggg8', m: '00qllll', n: '00siiii' },
  ...{ o: '00ciiic', p: '00siiisgg', q: '00eiiie22', r: '00koggg', s: '00egc2s', t: '88s8884', u: '00iiiie' },
  ...{ v: '00hhaa4', w: '00hhlla', x: '00ha4ah', y: '00iiiie2c', z: '00u48gu', '?': 'eh12404' },
};
const CHARACTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,:/!-'", ...Object.keys(SMALL_LETTERS)];
const CLOSER = ['Ta', 'Te', 'To', 'Tr', 'Tu', 'Ty', 'Ya', 'Ye', 'Yo', 'Fa', 'Fo', 'LT', 'LY', 'r.', 'r,', 'fa', 'fo'];
const [CELL_WIDTH, CELL_HEIGHT, COLUMNS] = [6, 10, 16];

function glyphOf(character: string): (x: number, y: number) => boolean {
  const rows = SMALL_LETTERS[character];
  return rows ? (x, y) => ((Number.parseInt(rows[y] ?? '0', 32) >> (4 - x)) & 1) === 1 : shapeOf(character);
}

/** A proportional font in BMFont's text form. White, so that `color` gives it any colour. */
function quill(): { page: Bitmap; description: string } {
  const page = new Bitmap(COLUMNS * CELL_WIDTH, Math.ceil(CHARACTERS.length / COLUMNS) * CELL_HEIGHT);
  const chars = CHARACTERS.map((character, index) => {
    const holds = glyphOf(character);
    const inked = [0, 1, 2, 3, 4].filter((x) => [0, 1, 2, 3, 4, 5, 6, 7, 8].some((y) => holds(x, y)));
    const width = inked[inked.length - 1] - inked[0] + 1;
    const [x, y] = [(index % COLUMNS) * CELL_WIDTH, Math.floor(index / COLUMNS) * CELL_HEIGHT];
    page.paste(
      new Bitmap(width, 9).paint((u, v) => (holds(inked[0] + u, v) ? 0xffffff : undefined)),
      x,
      y,
    );
    const place = `x=${x} y=${y} width=${width} height=9`;
    return `char id=${character.charCodeAt(0)} ${place} xoffset=0 yoffset=1 xadvance=${width + 1} page=0 chnl=15`;
  });
  const lines = [
    'info face="Quill" size=11 unicode=1',
    `common lineHeight=11 base=8 scaleW=${page.width} scaleH=${page.height} pages=1 packed=0`,
    'page id=0 file="quill.png"',
    `chars count=${chars.length + 1}`,
    'char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=4 page=0 chnl=15',
    ...chars,
    `kernings count=${CLOSER.length}`,
    ...CLOSER.map((pair) => `kerning first=${pair.charCodeAt(0)} second=${pair.charCodeAt(1)} amount=-1`),
  ];
  return { page, description: `${lines.join('\n')}\n` };
}

/** Bold digits in gold, as a grid. */
const digits = animate(10, (digit) => {
  const holds = shapeOf(String(digit));
  const gold = (y: number): number => shade([p.orange, p.gold, p.gold, p.cream], 1 - y / 9);
  const inked = (x: number, y: number): boolean => x >= 0 && holds(x, y);
  return new Bitmap(8, 9).paint((x, y) => (inked(x - 1, y - 1) || inked(x - 2, y - 1) ? gold(y) : undefined)).outline();
});

const { page, description } = quill();

/** By the name of the file. */
export const fonts = { 'quill.png': page.toPng(), 'quill.fnt': Buffer.from(description), 'digits.png': digits.toPng() };
