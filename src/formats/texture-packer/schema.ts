import * as v from 'valibot';
import { Count, listOf, Real, Text } from '../checking.js';
import { framesAsList, Rectangle, Size } from '../sheet-fields.js';

const Fraction = v.object({ x: Real, y: Real });

const Frame = v.object({
  filename: Text,
  /** Its size is that of the upright frame, also when it is rotated. */
  frame: Rectangle,
  rotated: v.optional(v.boolean('true or false'), false),
  spriteSourceSize: v.optional(Rectangle),
  sourceSize: v.optional(Size),
  pivot: v.optional(Fraction),
  /** What the exporters for PixiJS and Phaser call the pivot. */
  anchor: v.optional(Fraction),
  borders: v.optional(v.object({ left: Count, top: Count, right: Count, bottom: Count })),
  /** The middle one of nine slices. */
  scale9Borders: v.optional(Rectangle),
  triangles: v.optional(v.unknown()),
});

/** An error calls an item of a list by its `name`. */
function named(frames: unknown): unknown {
  const list = framesAsList(frames);
  return Array.isArray(list) ? list.map((frame) => ({ ...frame, name: frame?.filename })) : list;
}

const Frames = v.pipe(v.unknown(), v.transform(named), v.array(Frame, 'a hash or an array'));
const Image = { image: v.nullish(Text, ''), size: v.optional(v.object({ w: Count, h: Count })) };
const Animations = v.optional(v.record(Text, v.array(Text, "a list of frames' names"), 'an object'));

/** One image in a file, which may name the other files of its multipack. */
export const SinglePage = v.object({
  frames: Frames,
  animations: Animations,
  meta: v.optional(v.object({ ...Image, related_multi_packs: listOf(Text), relatedMultiPacks: listOf(Text) }), {}),
});

/** A whole multipack in one file, as it is exported for Phaser. */
export const ManyPages = v.object({
  textures: v.array(v.object({ ...Image, frames: Frames }), 'a list'),
  animations: Animations,
});

export type Frame = v.InferOutput<typeof Frame>;
export type Page = v.InferOutput<typeof ManyPages>['textures'][number];
