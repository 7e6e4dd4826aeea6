import type { FrameDefinition, SpriteDefinition } from '../../index.js';
import { check, parseJson } from '../checking.js';
import { MAX_SHEET_FRAMES } from '../limits.js';
import { type LoadOptions, Source } from '../source.js';
import { Sheet, type Tag } from './schema.js';
import { geometryAt } from './slices.js';

function framesOf(source: Source, { frames, meta: { size } }: Sheet): FrameDefinition[] {
  return frames.map(({ frame, spriteSourceSize: trimmed, duration }, index) => {
    if (frame.x < 0 || frame.y < 0 || (size && (frame.x + frame.w > size.w || frame.y + frame.h > size.h))) {
      source.fail(`frame ${index}`, `its ${frame.w}×${frame.h} pixels at (${frame.x}, ${frame.y}) leave the image`);
    }
    // Inner padding is counted in the frame's rectangle, but not in the trimmed size.
    const [padX, padY] = [frame.w - trimmed.w, frame.h - trimmed.h].map((extra) => Math.max(0, Math.floor(extra / 2)));
    return {
      x: frame.x + padX,
      y: frame.y + padY,
      width: frame.w - 2 * padX,
      height: frame.h - 2 * padY,
      offsetX: trimmed.x,
      offsetY: trimmed.y,
      duration,
    };
  });
}

/** The frames that a tag shows, in order. For a ping-pong each way counts as a repeat, and no end shows twice. */
function playOrder({ from, to, direction, repeat }: Tag): number[] {
  const there = Array.from({ length: to - from + 1 }, (_, i) => (direction.endsWith('reverse') ? to - i : from + i));
  if (!direction.startsWith('pingpong')) return Array.from({ length: repeat || 1 }, () => there).flat();
  const back = there.toReversed();
  if (repeat === 0) return [...there, ...back.slice(1, -1)];
  return [there[0], ...Array.from({ length: repeat }, (_, pass) => (pass % 2 ? back : there).slice(1)).flat()];
}

function checkTags(source: Source, tags: readonly Tag[], frameCount: number): void {
  const names = new Set<string>();
  let played = 0;
  for (const { name, from, to, repeat } of tags) {
    const refuse = (problem: string): never => source.fail(`tag "${name}"`, problem);
    if (names.has(name)) refuse('another tag has the same name. Rename one');
    names.add(name);
    if (from > to) refuse(`it starts at frame ${from}, after its end at frame ${to}`);
    if (to >= frameCount) {
      refuse(
        `it ends at frame ${to}, but the sheet has only frames 0 to ${frameCount - 1}. ` +
          'Export all frames, without "Ignore Empty", and with {frame} in the item filename',
      );
    }
    played += (to - from + 1) * (repeat || 1);
    if (played > MAX_SHEET_FRAMES) refuse(`with their repeats, the tags pass the limit of ${MAX_SHEET_FRAMES} frames`);
  }
}

/**
 * Reads the JSON that Aseprite exports with a sprite sheet. Gives a sprite for each tag, named as in `'hero/run'`,
 * or the one sprite `'hero'` if there are no tags.
 */
export async function loadAseprite<Address extends string | URL>(
  url: Address,
  options: LoadOptions<Address> = {},
): Promise<SpriteDefinition[]> {
  const source = Source.of(url, options);
  if (/\.ase(prite)?$/i.test(source.address)) {
    source.fail('', "this is Aseprite's own file. Load the JSON data from File > Export Sprite Sheet");
  }
  const sheet = check(source, Sheet, parseJson(source, await source.text()));
  const { frameTags: tags, slices } = sheet.meta;
  const frames = framesOf(source, sheet);
  const image = source.sibling(sheet.meta.image).address;
  const stem = options.name ?? source.stem;
  checkTags(source, tags, frames.length);

  const sprite = (name: string, first: number, order: readonly number[]): SpriteDefinition => {
    const { w: width, h: height } = sheet.frames[first].sourceSize;
    const geometry = geometryAt(slices, first, width, height);
    return { name, image, width, height, frames: order.map((index) => frames[index]), ...geometry };
  };
  if (tags.length === 0) return [sprite(stem, 0, [...frames.keys()])];
  return tags.map((tag) => ({ ...sprite(`${stem}/${tag.name}`, tag.from, playOrder(tag)), loop: tag.repeat === 0 }));
}
