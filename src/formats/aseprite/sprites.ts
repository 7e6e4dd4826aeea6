import type { SpriteDefinition } from '../../index.js';
import { MAX_SHEET_FRAMES, MAX_SHEET_TAGS, MAX_SLICE_KEYS } from '../limits.js';
import { type PackedFrame, withMainImage } from '../pages.js';
import type { Source } from '../source.js';
import { Names } from '../tiled/names.js';
import type { Slice, Tag } from './schema.js';
import { geometryAt } from './slices.js';

/** A frame, and the size of the canvas that it was cut from. */
export interface CanvasFrame {
  readonly frame: PackedFrame;
  readonly width: number;
  readonly height: number;
}

/** What becomes one sprite: a tag, or all the frames of something that has no tags. */
export interface Clip {
  /** The parts of its name after the file's. */
  readonly path: readonly string[];
  readonly tag?: Tag;
  readonly length: number;
  /** Counts from its first frame. It is asked only once the limits are checked. */
  frameAt(index: number): CanvasFrame;
  readonly slices: readonly Slice[];
}

/** The frames that a tag shows, in order. For a ping-pong each way counts as a repeat, and no end shows twice. */
function playOrder(length: number, { direction = 'forward', repeat = 0 }: Partial<Tag> = {}): number[] {
  const there = Array.from({ length }, (_, i) => (direction.endsWith('reverse') ? length - 1 - i : i));
  if (!direction.startsWith('pingpong')) return Array.from({ length: repeat || 1 }, () => there).flat();
  const back = there.toReversed();
  if (repeat === 0) return [...there, ...back.slice(1, -1)];
  return [there[0], ...Array.from({ length: repeat }, (_, pass) => (pass % 2 ? back : there).slice(1)).flat()];
}

export function checkTagsAndSlices(source: Source, tags: readonly Tag[], slices: readonly Slice[]): void {
  if (tags.length > MAX_SHEET_TAGS) source.fail('', `it has ${tags.length} tags; the limit is ${MAX_SHEET_TAGS}`);
  const keys = slices.reduce((sum, slice) => sum + Math.max(1, slice.keys.length), 0);
  if (keys > MAX_SLICE_KEYS) source.fail('', `its slices have ${keys} keys; the limit is ${MAX_SLICE_KEYS}`);
  for (const { name, from, to } of tags) {
    if (from > to) source.fail(`tag "${name}"`, `it starts at frame ${from}, after its end at frame ${to}`);
  }
}

export function spritesOf(source: Source, stem: string, clips: readonly Clip[]): SpriteDefinition[] {
  let played = 0;
  for (const { tag, length } of clips) {
    played += tag ? length * (tag.repeat || 1) : 0;
    if (played > MAX_SHEET_FRAMES) {
      source.fail(`tag "${tag?.name}"`, `with their repeats, the tags pass the limit of ${MAX_SHEET_FRAMES} frames`);
    }
  }
  // A tag that is really called `run 2` keeps that name, whatever comes before it.
  const wanted = clips.map(({ path }) => [stem, ...path].join('/'));
  const names = new Names();
  const unclaimed = new Set(wanted);
  for (const name of unclaimed) names.claim(name);
  return clips.map(({ tag, length, frameAt, slices }, index) => {
    const { width, height } = frameAt(0);
    return {
      name: unclaimed.delete(wanted[index]) ? wanted[index] : names.claim(wanted[index]),
      width,
      height,
      ...withMainImage(playOrder(length, tag).map((at) => frameAt(at).frame)),
      ...geometryAt(slices, tag?.from ?? 0, width, height),
      ...(tag && { loop: tag.repeat === 0 }),
    };
  });
}
