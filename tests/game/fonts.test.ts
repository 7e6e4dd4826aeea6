import fc from 'fast-check';
import { createGame, defineFont, defineGridFont, defineObject } from 'tickstage';
import { expect, test } from 'vitest';

const sprite = { name: 'letters', image: 'letters.png', width: 4, height: 6 };
const font = defineGridFont({ sprite, characters: 'ABCI-?日本。', advances: { 'I ': 2 }, kerning: { AB: -1 } });

/** The image index and position of each glyph. */
function drawn(text, options = {}) {
  const calls: number[][] = [];
  font.draw({ sprite: (_, x, y, { imageIndex }) => calls.push([imageIndex, x, y]) } as any, text, 100, 50, options);
  return calls;
}

test('a text is as wide as its advances and kerning, and as high as its lines', () => {
  expect(font.measure('AB I\r\nC')).toEqual({ width: 11, height: 12, lines: ['AB I', 'C'] });
  expect(font.measure('A\nA', { size: 12, scale: 3, lineHeight: 1.5 })).toMatchObject({ width: 24, height: 90 });
  expect(font.measure('')).toEqual({ width: 0, height: 6, lines: [''] });
});

test.each([
  ['AA AA  AA', 18, ['AA AA', 'AA']],
  ['AA AA', 17, ['AA', 'AA']],
  ['AAAAA', 8, ['AA', 'AA', 'A']],
  ['A AA-AA', 20, ['A AA-', 'AA']],
  ['A -AA', 14, ['A', '-AA']],
  ['A A\u00a0A', 12, ['A', 'A\u00a0A']],
  ['日本日。本', 12, ['日本', '日。本']],
  ['  AA A', 12, ['  AA', 'A']],
  ['AA   ', 10, ['AA ']],
  ['AA', 0, ['A', 'A']],
])('%j wraps at %i', (text, width, lines) => {
  expect(font.measure(text, { width }).lines).toEqual(lines);
});

test('wrapping loses no letter, and no line is too wide', () => {
  const texts = fc.string({ unit: fc.constantFrom(...'ABI -日。\n\t'), maxLength: 40 });
  const property = fc.property(texts, fc.integer({ min: 4, max: 40 }), (text, width) => {
    const size = font.measure(text, { width });
    expect(size.width).toBeLessThanOrEqual(width);
    expect(size.lines.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
  });
  fc.assert(property, { seed: 16, numRuns: 500 });
});

test('a missing character is its other case, or else a question mark; what is invisible takes no room', () => {
  expect(drawn('aZ\u200d😀').map(([frame, x]) => [frame, x])).toEqual([
    [0, 100],
    [5, 104],
    [5, 108],
  ]);
});

test('each line is aligned by itself, on whole pixels', () => {
  expect(drawn('AB\nI', { align: 'center', verticalAlign: 'bottom' })).toEqual([
    [0, 97, 38],
    [1, 100, 38],
    [3, 99, 44],
  ]);
  expect(drawn('C', { align: 'right', verticalAlign: 'middle', scale: 2 })).toEqual([[2, 92, 44]]);
});

test('mistakes are named', () => {
  expect(() => drawn('A', { outline: 0 })).toThrow('The bitmap font "letters" takes no "outline"');
  expect(() => font.measure('A', { width: Number.NaN })).toThrow('The width of text');
  expect(() => defineGridFont({ sprite: 'letters' as any, characters: 'A' })).toThrow('what defineSprite gives');
  expect(() => defineGridFont({ sprite: { ...sprite, frames: 1 }, characters: 'AB' })).toThrow(
    '"B" in font "letters" is frame 1',
  );
  expect(() => defineGridFont({ sprite, characters: 'A', advances: { Q: 1 } })).toThrow('an advance for "Q"');
  expect(() => defineFont({ sprite, lineHeight: 6, glyphs: { fi: { advance: 1 } } })).toThrow('a single code point');
  const Sign = defineObject({ name: 'sign', on: { drawGui: (_, gfx) => gfx.text('A', 0, 0, { font }) } });
  const game = createGame({ objects: [Sign] });
  game.spawn(Sign);
  expect(() => game.step()).toThrow('"letters" is not among');
});
