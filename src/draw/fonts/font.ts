import { finite, oneOf, onlyKeys, positive, whole } from '../../base/checks.js';
import { TickstageError } from '../../base/errors.js';
import { cos, sin } from '../../base/maths.js';
import type { Gfx, TextOptions } from '../gfx.js';
import { defineSprite, type SpriteDefinition } from '../sprite-definition.js';
import { wrapParagraph } from './wrap.js';

/** One character of a bitmap font. */
export interface GlyphDefinition {
  /** Its image index in the font's sprite. A blank has none. */
  readonly frame?: number;
  /** How many pixels it moves the pen. */
  readonly advance: number;
}

/** A bitmap font as data. */
export interface FontDefinition {
  /** Its frames are the glyphs. Each is drawn with its origin at the pen, on the top edge of the line. */
  readonly sprite: SpriteDefinition;
  /** Pixels from one line to the next. */
  readonly lineHeight: number;
  /** The `size` at which it is drawn unscaled: `lineHeight` by default. */
  readonly size?: number;
  /** By character. The one under `''` stands in for those that are missing. */
  readonly glyphs: Readonly<Record<string, GlyphDefinition>>;
  /** Pixels added between two characters, as in `{ AV: -1 }`. */
  readonly kerning?: Readonly<Record<string, number>>;
}

/** The options of `gfx.text` that decide how much room a text takes. */
export type MeasureOptions = Pick<TextOptions, 'width' | 'size' | 'lineHeight' | 'scale'>;

/** How a text comes out in a bitmap font. */
export interface TextSize {
  /** Of the widest line. */
  readonly width: number;
  readonly height: number;
  readonly lines: string[];
}

/** A bitmap font. List its `sprite` in `createGame({ sprites })`, and give it to `gfx.text` as the `font`. */
export interface Font extends FontDefinition {
  /** Wraps and measures a text as `gfx.text` would. It gives the same on every machine, so rules may use it. */
  measure(text: string, options?: MeasureOptions): TextSize;
  /** What `gfx.text` calls. */
  draw(gfx: Gfx, text: string, x: number, y: number, options?: TextOptions): void;
}

const SPACES_IN_TAB = 4;
const BLANK = /[ \u00a0\u2000-\u200a\u202f\u3000]/;
/** Controls, soft hyphens, joiners, marks of direction, variation selectors and the byte-order mark. */
const INVISIBLE = /[^ -\uffff]|[\u00ad\u200b-\u200f\u2060\ufeff]|[\ufe00-\ufe0f]/;
const ALIGNS = ['left', 'center', 'right'];
const VERTICAL_ALIGNS = ['top', 'middle', 'bottom'];
const BROWSER_ONLY = ['weight', 'italic', 'outline'] as const;

function checkFont(font: FontDefinition): void {
  onlyKeys(font, ['sprite', 'lineHeight', 'size', 'glyphs', 'kerning', 'measure', 'draw'], 'A font');
  const { name, frames = 1 } = checkSprite(font.sprite);
  const frameCount = typeof frames === 'number' ? frames : frames.length;
  positive(font.lineHeight, `The lineHeight of font "${name}"`);
  positive(font.size ?? 1, `The size of font "${name}"`);
  for (const [character, { frame = 0, advance }] of Object.entries(font.glyphs)) {
    const glyph = `"${character}" in font "${name}"`;
    if ([...character].length > 1) throw new TickstageError(`The glyph ${glyph} must be a single code point.`);
    finite(advance, `The advance of ${glyph}`);
    if (whole(frame, `The frame of ${glyph}`) >= frameCount) {
      throw new TickstageError(`The glyph ${glyph} is frame ${frame}, but its sprite has only ${frameCount} frames.`);
    }
  }
  for (const [pair, by] of Object.entries(font.kerning ?? {})) finite(by, `The kerning of "${pair}" in font "${name}"`);
}

export function checkSprite(sprite: SpriteDefinition): SpriteDefinition {
  if (typeof sprite === 'object' && sprite !== null) return defineSprite(sprite);
  throw new TickstageError(`The sprite of a font must be what defineSprite gives, not ${JSON.stringify(sprite)}.`);
}

/** Makes a bitmap font from its metrics. */
export function defineFont(definition: FontDefinition): Font {
  checkFont(definition);
  const { sprite, glyphs, kerning = {}, lineHeight: ownHeight, size: ownSize = ownHeight } = definition;
  const space = glyphs[' '] ?? { advance: Math.round(ownHeight / 3) };

  const glyphOf = (character: string): GlyphDefinition => {
    const own = glyphs[character];
    if (own) return own;
    if (character === '\t') return { advance: space.advance * SPACES_IN_TAB };
    if (BLANK.test(character)) return space;
    if (INVISIBLE.test(character)) return { advance: 0 };
    return glyphs[character.toUpperCase()] ?? glyphs[character.toLowerCase()] ?? glyphs[''] ?? glyphs['?'] ?? space;
  };
  const kern = (character: string, previous: string | undefined): number =>
    previous === undefined ? 0 : (kerning[previous + character] ?? 0);
  const advance = (character: string, previous: string | undefined): number =>
    kern(character, previous) + glyphOf(character).advance;

  /** In the font's own pixels, which `zoom` turns into the game's. */
  const layOut = (text: string, { width = Infinity, size = ownSize, lineHeight = 1, scale = 1 }: MeasureOptions) => {
    const enlarged = positive(size, 'The size of text') / ownSize;
    if (width !== Infinity) finite(width, 'The width of text');
    const paragraphs = String(text).split(/\r\n?|\n/);
    const lines = paragraphs.flatMap((paragraph) => wrapParagraph([...paragraph], width / enlarged, advance));
    const pitch = ownHeight * positive(lineHeight, 'The lineHeight of text');
    return {
      lines,
      widths: lines.map((line) => line.reduce((pen, character, at) => pen + advance(character, line[at - 1]), 0)),
      pitch,
      height: (lines.length - 1) * pitch + ownHeight,
      zoom: enlarged * finite(scale, 'The scale of text'),
    };
  };

  return {
    ...definition,

    measure(text, options = {}) {
      const { lines, widths, height, zoom } = layOut(text, options);
      return {
        width: widths.reduce((most, width) => Math.max(most, width), 0) * Math.abs(zoom),
        height: height * Math.abs(zoom),
        lines: lines.map((line) => line.join('')),
      };
    },

    draw(gfx, text, x, y, options = {}) {
      const { align = 'left', verticalAlign = 'top', angle = 0, color: tint } = options;
      const refused = BROWSER_ONLY.find((key) => options[key] !== undefined);
      if (refused || options.direction === 'rtl') {
        const option = refused ?? 'direction';
        throw new TickstageError(`The bitmap font "${sprite.name}" takes no "${option}". Paint that into its image.`);
      }
      const across = ALIGNS.indexOf(oneOf(align, ALIGNS, 'The align of text')) / 2;
      const down = VERTICAL_ALIGNS.indexOf(oneOf(verticalAlign, VERTICAL_ALIGNS, 'The verticalAlign of text')) / 2;
      const { lines, widths, pitch, height, zoom } = layOut(text, options);
      const [c, s] = [cos(angle) * zoom, sin(angle) * zoom];
      // V8 is many times slower to add keys to a spread.
      const look = Object.assign({}, options, { imageIndex: 0, xScale: zoom, yScale: zoom, angle, tint });
      lines.forEach((line, row) => {
        // Whole pixels of the font, so that centred text stays on the grid of the art around it.
        const top = Math.round(row * pitch) - Math.floor(height * down);
        let pen = -Math.floor(widths[row] * across);
        line.forEach((character, at) => {
          const glyph = glyphOf(character);
          pen += kern(character, line[at - 1]);
          if (glyph.frame !== undefined) {
            look.imageIndex = glyph.frame;
            gfx.sprite(sprite.name, x + pen * c + top * s, y + top * c - pen * s, look);
          }
          pen += glyph.advance;
        });
      });
    },
  };
}
