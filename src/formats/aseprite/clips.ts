import { getOrMake } from '../../utils/index.js';
import { MAX_SHEET_FRAMES, MAX_SHEET_TAGS } from '../limits.js';
import type { Source } from '../source.js';
import type { Slice, Tag } from './schema.js';
import { type NamedFrame, type Series, seriesOf, spanOf, splitNumber } from './series.js';
import { givesGeometry } from './slices.js';
import type { CanvasFrame, Clip } from './sprites.js';
import { ownersOf, SEPARATOR, startsWithTitle } from './tag-owners.js';

// A tag counts the frames of its own file from 0. A sheet may hold several files, or a file once for each layer or tag,
// and may leave empty frames out. Only the names of the frames tell which.

/** Trying each file for each tag takes their product. */
const MAX_FILES = 2000;

function lengthOf({ from, to }: Tag): number {
  return to - from + 1;
}

function endOf(tags: readonly Tag[]): number {
  return tags.reduce((end, { to }) => Math.max(end, to + 1), 0);
}

/** Gives the frame at each place of a series. One that was left out is blank, and lasts as long as the one before. */
function timelineOf(
  { frames, numbers, isSparse }: Series,
  end: number,
): { length: number; at(index: number): CanvasFrame } {
  const hasGaps = isSparse || (numbers && numbers[numbers.length - 1] - numbers[0] >= frames.length);
  // Numbers that start above 0 may come of `{frame1}`. They mean a lost frame only if the tags need one.
  if (!numbers || (!hasGaps && (numbers[0] === 0 || end <= frames.length))) {
    return { length: frames.length, at: (index) => frames[index] };
  }
  const countsFromOne = hasGaps && !isSparse && numbers[0] === 1 && end === numbers[numbers.length - 1];
  const byNumber = new Map(numbers.map((number, index) => [countsFromOne ? number - 1 : number, frames[index]]));
  let last = frames[0];
  return {
    length: Infinity,
    at(index) {
      last = byNumber.get(index) ?? { ...last, frame: { ...last.frame, width: 0, height: 0 } };
      return last;
    },
  };
}

class Clipper {
  constructor(
    private readonly source: Source,
    private readonly tags: readonly Tag[],
    private readonly slices: readonly Slice[],
  ) {}

  /** For a series that holds all the frames of a file. */
  whole(series: Series, path: readonly string[], tags = this.tags, slices = this.slices): Clip[] {
    const { frames } = series;
    if (tags.length === 0) return [{ path, slices, length: frames.length, frameAt: (index) => frames[index] }];
    const timeline = timelineOf(series, endOf(tags));
    return tags.map((tag) => {
      if (tag.to >= timeline.length) {
        this.source.fail(
          `tag "${tag.name}"`,
          `it ends at frame ${tag.to}, but the sheet has only frames 0 to ${frames.length - 1}. ` +
            'Export all frames, without "Ignore Empty", and with {frame} in the item filename',
        );
      }
      const frameAt = (index: number): CanvasFrame => timeline.at(tag.from + index);
      return { path: [...path, tag.name], tag, slices, length: lengthOf(tag), frameAt };
    });
  }

  /** For "Split Tags", and for item filenames with `{tag}`. Nothing, unless each tag has series named after it. */
  byTag(all: readonly Series[]): Clip[] | undefined {
    const several = (key: 'title' | 'layer'): boolean => all.some((each) => each.tag && each[key] !== all[0][key]);
    const [manyFiles, manyLayers] = [several('title'), several('layer')];
    const isSplit = all.some((series) => this.tags.some(({ name }) => name === series.tag));
    const free = new Set(all);
    const clips: Clip[] = [];
    for (const tag of this.tags) {
      const fits = [...free].filter((series) =>
        series.tag === undefined
          ? isNamedAfter(series.label, tag) && series.frames.length === lengthOf(tag)
          : series.tag === tag.name && series.frames.length <= lengthOf(tag),
      );
      // A sheet that is split by tags may hold only some of those that it lists.
      if (fits.length === 0 && !isSplit) return undefined;
      const layers = new Set<string | undefined>();
      for (const series of fits) {
        // Each layer of the first file that has such a tag. A namesake of the tag gets the next.
        if (series.title !== fits[0].title || layers.has(series.layer)) continue;
        layers.add(series.layer);
        free.delete(series);
        const path = [...(manyFiles ? [series.title] : []), ...(manyLayers && series.layer ? [series.layer] : [])];
        const timeline = timelineOf(series, lengthOf(tag));
        const length = Math.min(timeline.length, lengthOf(tag));
        clips.push({ path: [...path, tag.name], tag, slices: this.slices, length, frameAt: timeline.at });
      }
    }
    if (manyFiles) this.slicesByFile(Infinity);
    return clips.length > 0 ? clips : undefined;
  }

  /** Each file is its layers' series. */
  byFile(files: readonly Series[][], owners: readonly (readonly Tag[])[]): Clip[] {
    const slices = this.slicesByFile(files.length);
    const count = files.reduce((sum, layers, index) => sum + layers.length * owners[index].length, 0);
    if (count > MAX_SHEET_TAGS) this.source.fail('', `tags times layers pass the limit of ${MAX_SHEET_TAGS}`);
    return files.flatMap((layers, index) =>
      layers.flatMap((series) => {
        const [tags, isSplit] = [owners[index], layers.length > 1];
        const title = (isSplit ? series.title : series.label) || String(index + 1);
        const namedInTags = tags.length > 0 && tags.every((tag) => startsWithTitle(tag, title));
        const path = [...(files.length > 1 && !namedInTags ? [title] : []), ...(isSplit ? [series.layer ?? ''] : [])];
        const isSparse = layers.some((other) => other.frames.length > series.frames.length);
        return this.whole({ ...series, isSparse }, path, tags, slices[index]);
      }),
    );
  }

  /** Slices do not name their file. One that every file has, once, can still be placed. */
  private slicesByFile(count: number): (readonly Slice[])[] {
    if (count === 1) return [this.slices];
    const byName = new Map<string, Slice[]>();
    for (const slice of this.slices.filter(givesGeometry)) getOrMake(byName, slice.name, () => []).push(slice);
    for (const [name, namesakes] of byName) {
      if (namesakes.length === count) continue;
      this.source.fail(
        `slice "${name}"`,
        'the sheet was made from several files, and does not say whose this is. Import the .aseprite files themselves',
      );
    }
    const lists = [...byName.values()];
    return Array.from({ length: count === Infinity ? 0 : count }, (_, file) => lists.map((list) => list[file]));
  }
}

function isNamedAfter(label: string, { name }: Tag): boolean {
  const bare = SEPARATOR.test(label.at(-1) ?? '') ? label.slice(0, -1) : label;
  return bare.endsWith(name) && SEPARATOR.test(bare.at(-name.length - 1) ?? ' ');
}

/** Whether it is one whole file whose item filename has `{tag}`, which gives each frame its innermost tag's name. */
function isNamedByInnerTags(frames: readonly NamedFrame[], tags: readonly Tag[]): boolean {
  const tagged = tags.reduce((sum, tag) => sum + lengthOf(tag), 0);
  if (endOf(tags) > frames.length || tagged > MAX_SHEET_FRAMES) return false;
  const innermost = Array<Tag | undefined>(frames.length);
  for (const tag of tags.toSorted((a, b) => lengthOf(b) - lengthOf(a))) innermost.fill(tag, tag.from, tag.to + 1);
  const labels = frames.map(({ name }) => splitNumber(name)[0]);
  const untagged = new Set(labels.filter((_, index) => !innermost[index]));
  return (
    [...untagged].every((label) => !tags.some((tag) => isNamedAfter(label, tag))) &&
    innermost.every((tag, index) => !tag || isNamedAfter(labels[index], tag))
  );
}

function filesOf(all: readonly Series[]): Series[][] {
  const files: Series[][] = [];
  for (const series of all) {
    const last = files.at(-1);
    const isLayer = series.layer !== undefined && last?.[0].layer !== undefined && last[0].title === series.title;
    if (last && isLayer) last.push(series);
    else files.push([series]);
  }
  return files;
}

/** `tags` is undefined if the sheet was exported without them. */
export function clipsOf(
  source: Source,
  frames: readonly NamedFrame[],
  tags: readonly Tag[] | undefined,
  slices: readonly Slice[],
): Clip[] {
  const clipper = new Clipper(source, tags ?? [], slices);
  const asListed = (): Clip[] => clipper.whole({ label: '', title: '', frames: [...frames] }, []);
  const all = seriesOf(frames);
  const isOneSize = frames.every(({ width, height }) => width === frames[0].width && height === frames[0].height);
  if (all.length > MAX_FILES) {
    if (isOneSize && all.length === frames.length) return asListed();
    source.fail('', `its frames are from ${all.length} files, layers or tags; the limit is ${MAX_FILES}`);
  }
  if (all.length > 1 && tags?.length && isNamedByInnerTags(frames, tags)) return asListed();
  const named = tags?.length && (all.length > 1 || all[0].tag !== undefined) ? clipper.byTag(all) : undefined;
  if (named) return named;
  if (all.length === 1) return clipper.whole(all[0], []);
  const files = filesOf(all);
  if (files.length === 1) return clipper.byFile(files, [tags ?? []]);

  if (files.length === all.length) {
    // The names may be those of tags, or of nothing at all, in a sheet of one file.
    const longest = all.reduce((most, series) => Math.max(most, spanOf(series)), 0);
    const areFiles = frames.some(({ name }) => /\.ase(prite)?$/i.test(name));
    if (isOneSize && (!tags || (!areFiles && (tags.length === 0 || longest === 1)))) return asListed();
    // Tags that fit no file, and never start over, were written to count through the sheet.
    const countsOn = tags?.every(({ from }, index) => index === 0 || from >= tags[index - 1].from);
    if (tags && countsOn && endOf(tags) > longest) return asListed();
  }
  return clipper.byFile(files, ownersOf(source, files, tags ?? []));
}
