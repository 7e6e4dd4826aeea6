import type { SpriteDefinition } from '../../index.js';
import { getOrMake } from '../../utils/index.js';
import { check, parseJson } from '../checking.js';
import { MAX_PAGES, MAX_SHEET_FRAMES } from '../limits.js';
import { type PackedFrame, withMainImage } from '../pages.js';
import { imageOf } from '../sheet-fields.js';
import { type LoadOptions, Source } from '../source.js';
import { type Frame, ManyPages, type Page, SinglePage } from './schema.js';

/** One of the pictures that were packed. */
interface Picture extends Pick<SpriteDefinition, 'width' | 'height' | 'origin' | 'border'> {
  readonly frame: Required<Pick<PackedFrame, 'offsetX' | 'offsetY'>> & PackedFrame;
}

const EXTENSION = /\.(png|jpe?g|gif|webp|avif|bmp|tga|tiff?|psd|svg|ase|aseprite)$/i;
const NUMBERED = /^(.*[^\d\s_\-./])[\s_\-./]?(\d{1,9})$/s;
const MAX_NAME_CHARS = 1000;

/** A pivot is written as a fraction with few digits, so a third of 48 pixels comes to 15.99998. */
function pivotPixels(fraction: number, size: number): number {
  return Math.round(fraction * size * 100) / 100;
}

function pictureOf(source: Source, { size }: Page, image: string, data: Frame): Picture {
  const refuse = (problem: string): never => source.fail(`frame "${data.filename.slice(0, 100)}"`, problem);
  const { frame, rotated, spriteSourceSize: trim, pivot = data.anchor, borders, scale9Borders: middle } = data;
  const [across, down] = rotated ? [frame.h, frame.w] : [frame.w, frame.h];
  if (data.filename.length > MAX_NAME_CHARS) refuse(`its name passes the limit of ${MAX_NAME_CHARS} characters`);
  if (frame.x < 0 || frame.y < 0 || (size && (frame.x + across > size.w || frame.y + down > size.h))) {
    refuse(`its ${across}×${down} pixels at (${frame.x}, ${frame.y}) leave the image`);
  }
  if (data.triangles) refuse('it is packed as a polygon, so it may hold parts of others. Set the Trim mode to Trim');
  const [offsetX, offsetY] = [trim?.x ?? 0, trim?.y ?? 0];
  const { w: width = Math.max(1, offsetX + frame.w), h: height = Math.max(1, offsetY + frame.h) } =
    data.sourceSize ?? {};
  const origin = pivot && ([pivotPixels(pivot.x, width), pivotPixels(pivot.y, height)] as const);
  if (origin && !Number.isFinite(origin[0] + origin[1])) refuse('its pivot is too far out');
  return {
    width,
    height,
    frame: {
      image,
      x: frame.x,
      y: frame.y,
      width: frame.w,
      height: frame.h,
      offsetX,
      offsetY,
      ...(rotated && { rotated }),
    },
    ...(origin && { origin }),
    ...(borders && { border: [borders.left, borders.top, borders.right, borders.bottom] }),
    ...(middle && { border: [middle.x, middle.y, width - middle.x - middle.w, height - middle.y - middle.h] }),
  };
}

/** A sprite has one origin, so pictures of different sizes or pivots are shifted until their pivots meet. */
function spriteOf(name: string, pictures: readonly Picture[]): SpriteDefinition {
  const most = (of: (picture: Picture) => number): number => pictures.reduce((a, b) => Math.max(a, of(b)), -Infinity);
  const origin = [most(({ origin }) => origin?.[0] ?? 0), most(({ origin }) => origin?.[1] ?? 0)] as const;
  const shift = (picture: Picture, axis: number): number => origin[axis] - (picture.origin?.[axis] ?? 0);
  const frames = pictures.map((picture) => ({
    ...picture.frame,
    offsetX: picture.frame.offsetX + shift(picture, 0),
    offsetY: picture.frame.offsetY + shift(picture, 1),
  }));
  const [{ border }] = pictures;
  return {
    name,
    width: most((picture) => picture.width + shift(picture, 0)),
    height: most((picture) => picture.height + shift(picture, 1)),
    ...withMainImage(frames),
    ...(pictures.some((picture) => picture.origin) && { origin }),
    ...(border && { border }),
  };
}

/** `run_01` and `run_02` are the animation `run`. */
function numberedAnimations(pictures: ReadonlyMap<string, Picture>): [string, Picture[]][] {
  const series = new Map<string, { number: number; picture: Picture }[]>();
  for (const [name, picture] of pictures) {
    const [, stem, number] = NUMBERED.exec(name) ?? [];
    if (stem) getOrMake(series, stem, () => []).push({ number: Number(number), picture });
  }
  return [...series]
    .filter(([stem, frames]) => frames.length > 1 && !pictures.has(stem))
    .map(([stem, frames]) => [stem, frames.sort((a, b) => a.number - b.number).map(({ picture }) => picture)]);
}

class Atlas {
  /** By the names in the file. */
  readonly pictures = new Map<string, Picture>();
  readonly animations = new Map<string, { source: Source; frames: Set<string>; order: string[] }>();
  readonly files: Source[];
  private pageCount = 0;
  private frameCount = 0;

  constructor(first: Source) {
    this.files = [first];
  }

  async read(source: Source): Promise<void> {
    const data = parseJson(source, await source.text());
    const file = Object(data).textures ? check(source, ManyPages, data) : check(source, SinglePage, data);
    const pages = 'textures' in file ? file.textures : [{ ...file.meta, frames: file.frames }];
    const related = 'meta' in file ? [...file.meta.related_multi_packs, ...file.meta.relatedMultiPacks] : [];
    const tooMany = (): never => source.fail('', `the atlas passes the limit of ${MAX_PAGES} images`);
    this.pageCount += pages.length;
    if (this.pageCount > MAX_PAGES) tooMany();
    for (const name of related) {
      const other = source.sibling(name);
      if (!this.files.some(({ address }) => address === other.address) && this.files.push(other) > MAX_PAGES) tooMany();
    }
    for (const page of pages) {
      this.count(source, page.frames.length);
      const image = await imageOf(source, page.image);
      for (const frame of page.frames) {
        if (this.pictures.has(frame.filename)) source.fail(`frame "${frame.filename}"`, 'another has the same name');
        this.pictures.set(frame.filename, pictureOf(source, page, image, frame));
      }
    }
    for (const [name, listed] of Object.entries(file.animations ?? {})) {
      // Each file of a multipack may list the whole animation, or only its own part.
      const animation = getOrMake(this.animations, name, () => ({ source, frames: new Set<string>(), order: [] }));
      const added = listed.filter((frame) => !animation.frames.has(frame));
      this.count(source, added.length);
      animation.order = [...animation.order, ...added];
      if (added.length < animation.order.length && added.length > 0) animation.order.sort(byNumber);
      for (const frame of added) animation.frames.add(frame);
    }
  }

  private count(source: Source, frames: number): void {
    this.frameCount += frames;
    if (this.frameCount <= MAX_SHEET_FRAMES) return;
    source.fail('', `with those of its animations, the atlas passes the limit of ${MAX_SHEET_FRAMES} frames`);
  }
}

function byNumber(a: string, b: string): number {
  const numberOf = (name: string): number => Number(/\d*$/.exec(name.replace(EXTENSION, '').slice(-9))?.[0]);
  return numberOf(a) - numberOf(b);
}

/**
 * Reads TexturePacker's JSON, hash or array, with the other files of its multipack. Gives a sprite for each picture,
 * named as in `'atlas/hero/run_01'`, and one for each animation, as in `'atlas/hero/run'`.
 */
export async function loadTexturePacker<Address extends string | URL>(
  url: Address,
  options: LoadOptions<Address> = {},
): Promise<SpriteDefinition[]> {
  const source = Source.of(url, options);
  const atlas = new Atlas(source);
  for (const file of atlas.files) await atlas.read(file);
  if (atlas.pictures.size === 0) source.fail('', 'it has no frames');

  // Only where `coin.png` and `coin.jpg` would clash do they keep their extensions.
  const uses = new Map<string, number>();
  const bare = (name: string): string => name.replace(EXTENSION, '');
  for (const name of atlas.pictures.keys()) uses.set(bare(name), (uses.get(bare(name)) ?? 0) + 1);
  const stills = new Map(
    [...atlas.pictures].map(([name, each]) => [uses.get(bare(name)) === 1 ? bare(name) : name, each]),
  );

  const sprites = new Map([...stills].map(([name, picture]) => [name, [picture]]));
  if (atlas.animations.size === 0)
    for (const [name, pictures] of numberedAnimations(stills)) sprites.set(name, pictures);
  for (const [name, { source: file, order }] of atlas.animations) {
    const refuse = (problem: string): never => file.fail(`animation "${name}"`, problem);
    if (order.length === 0) refuse('it has no frames');
    const pictures = order.map((frame) => atlas.pictures.get(frame) ?? refuse(`the atlas has no frame "${frame}"`));
    const namesake = sprites.get(name)?.[0];
    if (namesake && !pictures.includes(namesake))
      refuse('a frame that is not part of it has the same name. Rename one');
    sprites.set(name, pictures);
  }
  const stem = options.name ?? (atlas.files.length > 1 ? source.stem.replace(/(?<=.)[-_]\d+$/, '') : source.stem);
  return [...sprites].map(([name, pictures]) => spriteOf(`${stem}/${name}`, pictures));
}
