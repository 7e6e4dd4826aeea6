import * as v from 'valibot';
import { Count, Integer, listOf, Real, Text } from '../checking.js';

const LAST_CODE_POINT = 0x10ffff;
/** −1 is the glyph that stands in for missing ones. */
const CodePoint = v.pipe(Integer, v.minValue(-1, 'a code point'), v.maxValue(LAST_CODE_POINT, 'a code point'));

const Char = v.object({
  id: CodePoint,
  x: Count,
  y: Count,
  width: Count,
  height: Count,
  xoffset: v.optional(Real, 0),
  yoffset: v.optional(Real, 0),
  xadvance: Real,
  page: v.optional(Count, 0),
  chnl: v.optional(Count, 15),
});

/** A font of any of the three forms. Its fields have the names of the tags and attributes in the text form. */
export const BmFont = v.object({
  info: v.optional(
    v.object({ size: v.optional(Real, 0), unicode: v.optional(Count, 1), charset: v.optional(Text, '') }),
    {},
  ),
  common: v.object({
    lineHeight: v.pipe(Real, v.gtValue(0, 'above 0')),
    scaleW: v.optional(Count, 0),
    scaleH: v.optional(Count, 0),
    packed: v.optional(Count, 0),
  }),
  distanceField: v.optional(v.unknown()),
  /** How many glyphs the file says that it has. */
  count: v.optional(Count, 0),
  pages: listOf(v.object({ id: v.optional(Count, 0), file: v.pipe(Text, v.nonEmpty("the image's path")) })),
  chars: listOf(Char),
  kernings: listOf(v.object({ first: CodePoint, second: CodePoint, amount: Real })),
});

export type BmFont = v.InferOutput<typeof BmFont>;
export type Char = v.InferOutput<typeof Char>;
