import * as v from 'valibot';
import { Count, Integer, listOf, oneOf, Positive, Text } from '../checking.js';
import { framesAsList, Rectangle, Size } from '../sheet-fields.js';

/** In the order of their numbers in an Aseprite file. */
export const DIRECTIONS = ['forward', 'reverse', 'pingpong', 'pingpong_reverse'] as const;

const Frame = v.object({
  filename: v.optional(Text, ''),
  frame: Rectangle,
  rotated: v.optional(v.literal(false, 'false, as Aseprite writes it')),
  spriteSourceSize: v.optional(Rectangle),
  sourceSize: v.optional(Size),
  duration: v.optional(Positive, 100),
});

const Tag = v.object({
  name: Text,
  from: Count,
  to: Count,
  direction: v.optional(oneOf(...DIRECTIONS), 'forward'),
  repeat: v.optional(Count, 0),
});

const SliceKey = v.object({
  frame: Count,
  bounds: Rectangle,
  center: v.optional(Rectangle),
  pivot: v.optional(v.object({ x: Integer, y: Integer })),
});
const Slice = v.object({ name: Text, keys: listOf(SliceKey) });

export const Sheet = v.object({
  frames: v.pipe(
    v.unknown(),
    v.transform(framesAsList),
    v.array(Frame, 'a hash or an array'),
    v.minLength(1, 'at least one frame'),
  ),
  meta: v.object({
    image: v.nullish(Text, ''),
    size: v.optional(v.object({ w: Count, h: Count })),
    frameTags: v.optional(v.array(Tag, 'a list')),
    slices: listOf(Slice),
  }),
});

export type Sheet = v.InferOutput<typeof Sheet>;
export type Tag = v.InferOutput<typeof Tag>;
export type Slice = v.InferOutput<typeof Slice>;
export type SliceKey = v.InferOutput<typeof SliceKey>;
