import * as v from 'valibot';
import { Count, Integer, listOf, oneOf, Positive, Text } from '../checking.js';

const Rectangle = v.object({ x: Integer, y: Integer, w: Count, h: Count });

const Frame = v.object({
  frame: Rectangle,
  rotated: v.optional(v.literal(false, 'false, as Aseprite writes it')),
  spriteSourceSize: Rectangle,
  sourceSize: v.object({ w: Positive, h: Positive }),
  duration: Positive,
});

const Tag = v.object({
  name: Text,
  from: Count,
  to: Count,
  direction: v.optional(oneOf('forward', 'reverse', 'pingpong', 'pingpong_reverse'), 'forward'),
  repeat: v.optional(Count, 0),
});

const SliceKey = v.object({
  frame: Count,
  bounds: Rectangle,
  center: v.optional(Rectangle),
  pivot: v.optional(v.object({ x: Integer, y: Integer })),
});
const Slice = v.object({ name: Text, keys: listOf(SliceKey) });

/** Aseprite's default name for a frame, as in `hero 12.aseprite`, or a bare number. */
const NUMBERED_NAME = /^(?:(.*) (\d+)\.ase(?:prite)?|(\d+))$/;

/**
 * The frames of a hash are in the order of the file. Their numbers are safer where they have them: tools sort keys,
 * and `JSON.parse` itself puts "10" before "09".
 */
function inOrder(frames: unknown): unknown {
  if (typeof frames !== 'object' || frames === null || Array.isArray(frames)) return frames;
  const entries = Object.entries(frames).map(([name, frame]) => {
    const [, title, number, bareNumber] = NUMBERED_NAME.exec(name) ?? [];
    return { frame, title, number: Number(number ?? bareNumber) };
  });
  if (entries.every(({ title, number }) => number >= 0 && title === entries[0].title)) {
    entries.sort((a, b) => a.number - b.number);
  }
  return entries.map(({ frame }) => frame);
}

export const Sheet = v.object({
  frames: v.pipe(
    v.unknown(),
    v.transform(inOrder),
    v.array(Frame, 'a hash or an array'),
    v.minLength(1, 'at least one frame'),
  ),
  meta: v.object({
    image: v.pipe(Text, v.nonEmpty("the image's path")),
    size: v.optional(v.object({ w: Count, h: Count })),
    frameTags: listOf(Tag),
    slices: listOf(Slice),
  }),
});

export type Sheet = v.InferOutput<typeof Sheet>;
export type Tag = v.InferOutput<typeof Tag>;
export type Slice = v.InferOutput<typeof Slice>;
export type SliceKey = v.InferOutput<typeof SliceKey>;
