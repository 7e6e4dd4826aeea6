import type { SpriteDefinition } from '../../index.js';
import { check, parseJson } from '../checking.js';
import { packPages } from '../pages.js';
import { imageOf } from '../sheet-fields.js';
import { type LoadOptions, Source } from '../source.js';
import { clipsOf } from './clips.js';
import { flattenFrames } from './flatten.js';
import { isAsepriteFile, parseAsepriteFile } from './parse.js';
import { Sheet } from './schema.js';
import type { NamedFrame } from './series.js';
import { type CanvasFrame, type Clip, checkTagsAndSlices, spritesOf } from './sprites.js';

export const ASEPRITE_EXTENSION = /\.ase(prite)?([?#]|$)/i;

function framesOf(source: Source, { frames, meta: { size } }: Sheet, image: string): NamedFrame[] {
  return frames.map(({ filename, frame, spriteSourceSize, sourceSize, duration }, index) => {
    if (frame.x < 0 || frame.y < 0 || (size && (frame.x + frame.w > size.w || frame.y + frame.h > size.h))) {
      source.fail(`frame ${index}`, `its ${frame.w}×${frame.h} pixels at (${frame.x}, ${frame.y}) leave the image`);
    }
    const trimmed = spriteSourceSize ?? { ...frame, x: 0, y: 0 };
    // Inner padding is counted in the frame's rectangle, but not in the trimmed size.
    const [padX, padY] = [frame.w - trimmed.w, frame.h - trimmed.h].map((extra) => Math.max(0, Math.floor(extra / 2)));
    return {
      name: filename,
      width: sourceSize?.w ?? Math.max(1, trimmed.x + trimmed.w),
      height: sourceSize?.h ?? Math.max(1, trimmed.y + trimmed.h),
      frame: {
        image,
        x: frame.x + padX,
        y: frame.y + padY,
        width: frame.w - 2 * padX,
        height: frame.h - 2 * padY,
        offsetX: trimmed.x,
        offsetY: trimmed.y,
        duration,
      },
    };
  });
}

async function clipsOfSheet(source: Source, text: string): Promise<Clip[]> {
  const sheet = check(source, Sheet, parseJson(source, text));
  const { image, frameTags, slices } = sheet.meta;
  checkTagsAndSlices(source, frameTags ?? [], slices);
  return clipsOf(source, framesOf(source, sheet, await imageOf(source, image)), frameTags, slices);
}

function clipsOfFile(source: Source, bytes: Uint8Array): Clip[] {
  const document = parseAsepriteFile(source, bytes);
  const { width, height, frames, tags, slices } = document;
  checkTagsAndSlices(source, tags, slices);
  const packed = packPages(width, height, flattenFrames(source, document));
  const frameAt = (index: number): CanvasFrame => ({
    width,
    height,
    frame: { ...packed[index], offsetX: 0, offsetY: 0, duration: frames[index].duration },
  });
  if (tags.length === 0) return [{ path: [], length: frames.length, frameAt, slices }];
  return tags.map((tag) => {
    if (tag.from >= frames.length) {
      source.fail(`tag "${tag.name}"`, `it starts at frame ${tag.from + 1}, but there are only ${frames.length}`);
    }
    // Aseprite can leave a tag reaching past frames that were removed.
    const length = Math.min(tag.to + 1, frames.length) - tag.from;
    return { path: [tag.name], tag, length, frameAt: (index) => frameAt(tag.from + index), slices };
  });
}

/**
 * Reads an `.aseprite` or `.ase` file, or the JSON that Aseprite exports with a sprite sheet. Gives a sprite for each
 * tag, named as in `'hero/run'`, or the one sprite `'hero'` if there are no tags.
 */
export async function loadAseprite<Address extends string | URL>(
  url: Address,
  options: LoadOptions<Address> = {},
): Promise<SpriteDefinition[]> {
  const source = Source.of(url, options);
  const bytes = await source.bytes();
  const isFile = isAsepriteFile(bytes) || ASEPRITE_EXTENSION.test(source.address);
  const clips = isFile ? clipsOfFile(source, bytes) : await clipsOfSheet(source, new TextDecoder().decode(bytes));
  return spritesOf(source, options.name ?? source.stem, clips);
}
