import { createGame } from 'tickstage';
import { loadBitmapFont } from 'tickstage/formats';
import { expect, test } from 'vitest';
import { dword, word } from './aseprite-writer.js';
import { fuzz } from './fuzz.js';

const FIELDS = ['id', 'x', 'y', 'width', 'height', 'xoffset', 'yoffset', 'xadvance', 'page', 'chnl'];
const CHARS = [
  [32, 0, 0, 0, 0, 0, 0, 3, 0, 15],
  [65, 0, 0, 5, 7, -1, 2, 6, 0, 15],
  [0x1f600, 8, 1, 6, 8, 1, -1, 8, 1, 15],
  [-1, 6, 0, 2, 2, 0, 0, 4, 0, 15],
];
const TEXT = [
  'info face="A x=1 face" size=-8 unicode=1 charset="" padding=0,0,0,0',
  'common lineHeight=10 base=8 scaleW=16 scaleH=16 pages=2 packed=0',
  'page id=0 file="a 0.png"',
  'page id=1 file="a 1.png"',
  'chars count=4',
  ...CHARS.map((char) => `char ${char.map((value, at) => `${FIELDS[at]}=${value}`).join('   ')}`),
  'kernings count=1',
  'kerning first=65 second=128512 amount=-2',
].join('\r\n');
const XML = `<?xml version="1.0"?><font>${TEXT.replace('A x=1 face', 'A')
  .replace(/=([^"\s]+)/g, '="$1"')
  .replace(/^(.+?)\r?$/gm, '<$1/>')
  .replace(/<chars (.*?)\/>(.*)<kernings/s, '<chars $1>$2</chars><kernings')}</font>`;
const block = (type, ...parts) => [type, ...dword(parts.flat(9).length), ...parts.flat(9)];
const BINARY = Uint8Array.from([
  ...Buffer.from('BMF\x03'),
  ...block(1, word(-8), 0x40, Array(11).fill(0), 65, 0),
  ...block(2, [10, 8, 16, 16, 2].map(word), 0, 0, 0, 0, 0),
  ...block(3, [...Buffer.from('a 0.png\0a 1.png\0')]),
  ...block(
    4,
    CHARS.map(([id, ...rest]) => [dword(id), rest.slice(0, 7).map(word), rest.slice(7)]),
  ),
  ...block(5, dword(65), dword(0x1f600), word(-2)),
]);
const load = (file) => loadBitmapFont('art/small.fnt', { read: () => file });

test.each([
  ['text', TEXT],
  ['XML', XML],
  ['binary', BINARY],
  ['XML with blank attributes', XML.replace(/(unicode|packed)="\d"/g, '$1=""')],
])('the %s form gives glyphs, pages and kerning', async (_, file) => {
  const font = await load(file);
  expect(font).toMatchObject({ lineHeight: 10, size: 8, kerning: { 'A😀': -2 } });
  expect(font.glyphs).toEqual({
    ' ': { advance: 3 },
    A: { frame: 0, advance: 6 },
    '😀': { frame: 1, advance: 8 },
    '': { frame: 2, advance: 4 },
  });
  expect(font.sprite).toEqual({
    ...{ name: 'small', image: 'art/a 0.png', width: 8, height: 10, origin: [1, 1] },
    frames: [
      { x: 0, y: 0, width: 5, height: 7, offsetX: 0, offsetY: 3 },
      { x: 8, y: 1, width: 6, height: 8, offsetX: 2, offsetY: 0, image: 'art/a 1.png' },
      { x: 6, y: 0, width: 2, height: 2, offsetX: 1, offsetY: 1 },
    ],
  });
  expect(font.measure('A😀 z').width).toBe(6 - 2 + 8 + 3 + 4);
});

test.each([
  ['RUSSIAN', 198, 'Ж'],
  ['ANSI', 128, '€'],
  ['', 198, 'Æ'],
])('in the charset "%s", %i is %s', async (charset, id, character) => {
  const file = TEXT.replace('unicode=1 charset=""', `unicode=0 charset="${charset}"`).replace(
    'id=128512',
    `letter=""" id=${id}`,
  );
  expect((await load(file)).glyphs[character]).toEqual({ frame: 1, advance: 8 });
});

test.each([
  ['', ': it is empty.'],
  ['hello', ': it has no "common" tag'],
  [TEXT.replace('xadvance=6', 'xadvance=wide'), ', char 65: "xadvance" must be a number, not "wide".'],
  [TEXT.replace('x=8', 'x=11'), ', char 128512: its 6×8 pixels at (11, 1) leave the 16×16 image.'],
  [TEXT.replace('page=1', 'page=2'), ', char 128512: it is on page 2, which the font does not have.'],
  [TEXT.slice(0, TEXT.indexOf('char id=128512')), ': it is cut short: it has 2 of its 4 chars.'],
  [TEXT.replace('a 1.png', 'a.tga'), ', page 1: no browser shows "a.tga"'],
  [TEXT.replace('packed=0', 'packed=1').replaceAll('chnl=15', 'chnl=4'), ', char 65: it is in one colour channel'],
  [`${TEXT}\ndistanceField fieldType=msdf`, ': it is a distance field font'],
  [TEXT + '\nchar'.repeat(100_000), ': it passes the limit of 100000 chars.'],
  [XML.replace('</font>', ''), ', line '],
  [BINARY.slice(0, -1), ', block "kernings", byte 156: it is cut short'],
  [BINARY.with(3, 2), ', byte 4: it is of version 2, not 3'],
])('a bad font is refused with its place and cause (%#)', async (file, message) => {
  await expect(load(file)).rejects.toThrow(`art/small.fnt${message}`);
});

test.each([TEXT, XML, BINARY])('damage never gives anything but a font or a clear error (%#)', async (file) => {
  await fuzz('art/small.fnt', Buffer.from(file), loadBitmapFont, (font) => {
    createGame({ objects: [], sprites: [font.sprite] });
    expect(font.measure('A😀 A', { width: 9 }).width).not.toBeNaN();
  });
});
