import { defineFont, type Font, type GlyphDefinition } from '../../index.js';
import { check } from '../checking.js';
import { type PackedFrame, withMainImage } from '../pages.js';
import { imageOf } from '../sheet-fields.js';
import { type LoadOptions, Source } from '../source.js';
import { parseBmFont } from './parse.js';
import { BmFont, type Char } from './schema.js';

const ALL_CHANNELS = 15;
/** Windows' character sets, by the name that the text form has and the number that the binary one has. */
const CHARSETS: readonly (readonly [name: string, number: number, codePage: number])[] = [
  ['ANSI', 0, 1252],
  ['GREEK', 161, 1253],
  ['TURKISH', 162, 1254],
  ['VIETNAMESE', 163, 1258],
  ['HEBREW', 177, 1255],
  ['ARABIC', 178, 1256],
  ['BALTIC', 186, 1257],
  ['RUSSIAN', 204, 1251],
  ['THAI', 222, 874],
  ['EASTEUROPE', 238, 1250],
];

/** Other tools write `unicode=0` whatever their ids are, but name no character set, or have ids past one byte. */
function decoderOf({ info: { unicode, charset }, chars }: BmFont): (id: number) => string {
  const known = CHARSETS.find(([name, number]) => charset === name || charset === String(number));
  const isCodePage = unicode === 0 && known && chars.every(({ id }) => id < 256);
  const decoder = isCodePage ? new TextDecoder(`windows-${known[2]}`) : undefined;
  // As a stream, or some versions of Node take windows-1252 for Latin-1.
  return (id) => (id < 0 ? '' : (decoder?.decode(Uint8Array.of(id), { stream: true }) ?? String.fromCodePoint(id)));
}

async function imagesOf(source: Source, { pages }: BmFont): Promise<Map<number, string>> {
  const images = new Map<number, string>();
  for (const { id, file } of pages) {
    if (/\.(tga|dds)$/i.test(file)) source.fail(`page ${id}`, `no browser shows "${file}". Export the textures as PNG`);
    images.set(id, await imageOf(source, file));
  }
  return images;
}

function checkChar(source: Source, { scaleW, scaleH, packed }: BmFont['common'], char: Char): void {
  const { id, x, y, width, height, xoffset, yoffset, chnl } = char;
  const refuse = (problem: string): never => source.fail(`char ${id}`, problem);
  if (scaleW * scaleH > 0 && (x + width > scaleW || y + height > scaleH)) {
    refuse(`its ${width}×${height} pixels at (${x}, ${y}) leave the ${scaleW}×${scaleH} image`);
  }
  if (Math.abs(xoffset) + Math.abs(yoffset) > Number.MAX_SAFE_INTEGER) refuse('its offset is too large');
  if (packed && chnl !== 0 && chnl !== ALL_CHANNELS) {
    refuse('it is in one colour channel. Export without "Pack chars in multiple channels"');
  }
}

/**
 * Reads a bitmap font in AngelCode's BMFont format: text, XML or binary. List its `sprite` in
 * `createGame({ sprites })`, and give the font to `gfx.text`.
 */
export async function loadBitmapFont<Address extends string | URL>(
  url: Address,
  options: LoadOptions<Address> = {},
): Promise<Font> {
  const source = Source.of(url, options);
  const font = check(source, BmFont, parseBmFont(source, await source.bytes()));
  const { info, common, chars, count } = font;
  if (font.distanceField) source.fail('', 'it is a distance field font. Export plain bitmaps');
  // Some tools count one too many or too few.
  if (chars.length < count - 1) source.fail('', `it is cut short: it has ${chars.length} of its ${count} chars`);
  const images = await imagesOf(source, font);
  const characterOf = decoderOf(font);

  const drawn = chars.filter(({ width, height }) => width * height > 0);
  if (drawn.length === 0) source.fail('', 'it has no char with any pixels');
  for (const char of drawn) checkChar(source, common, char);
  const most = (of: (char: Char) => number): number => drawn.reduce((a, char) => Math.max(a, of(char)), 0);
  // Glyphs may reach left of the pen and above the line, and a sprite's box must hold all its frames.
  const origin = [most(({ xoffset }) => 0 - xoffset), most(({ yoffset }) => 0 - yoffset)] as const;
  const frames = drawn.map(
    ({ id, x, y, width, height, xoffset, yoffset, page }): PackedFrame => ({
      image: images.get(page) ?? source.fail(`char ${id}`, `it is on page ${page}, which the font does not have`),
      ...{ x, y, width, height, offsetX: origin[0] + xoffset, offsetY: origin[1] + yoffset },
    }),
  );
  const glyphs: Record<string, GlyphDefinition> = {};
  for (const { id, xadvance } of chars) glyphs[characterOf(id)] = { advance: xadvance };
  for (const [frame, { id, xadvance }] of drawn.entries()) glyphs[characterOf(id)] = { frame, advance: xadvance };
  const pairs = font.kernings.filter(({ first, second, amount }) => first >= 0 && second >= 0 && amount !== 0);
  return defineFont({
    sprite: {
      name: options.name ?? source.stem,
      width:
        origin[0] +
        Math.max(
          1,
          most(({ xoffset, width }) => xoffset + width),
        ),
      height:
        origin[1] +
        Math.max(
          1,
          most(({ yoffset, height }) => yoffset + height),
        ),
      origin,
      ...withMainImage(frames),
    },
    lineHeight: common.lineHeight,
    // A size below zero is the height of the characters, and not of their cells.
    size: Math.abs(info.size) || common.lineHeight,
    glyphs,
    kerning: Object.fromEntries(
      pairs.map(({ first, second, amount }) => [characterOf(first) + characterOf(second), amount]),
    ),
  });
}
