import type { Source } from '../source.js';
import type { Tag } from './schema.js';
import { type Series, spanOf } from './series.js';

// A sheet of several files lists their tags file by file, each file's by first frame and the longer first. It does not
// say where one file's tags end.

export const SEPARATOR = /[\s_\-/:.#]/;

export function startsWithTitle({ name }: Tag, title: string): boolean {
  return title !== '' && name.startsWith(title) && SEPARATOR.test(name[title.length] ?? '');
}

interface Rule {
  /** Whether a tag may come next in the same file. */
  follows(before: Tag, tag: Tag): boolean;
  /** Whether a tag may be the last of a file with so many frames. */
  ends(tag: Tag, span: number): boolean;
}

/** What Aseprite allows, and then what nearly all files keep to: no tag within another, and a tag on the last frame. */
const RULES: readonly Rule[] = [
  { follows: (a, b) => b.from > a.from || (b.from === a.from && b.to < a.to), ends: () => true },
  { follows: (a, b) => b.from > a.to, ends: () => true },
  { follows: (a, b) => b.from > a.to, ends: (tag, span) => tag.to === span - 1 },
];

/** The files of the tags so far, last first; or that there are several such ways. */
type Way = { readonly file: number; readonly before?: Way } | 'several';

function either(a: Way | undefined, b: Way | undefined): Way | undefined {
  return a && b ? 'several' : (a ?? b);
}

/** The file of each tag, if the rule leaves just one way to share them out. */
function onlyWay(tags: readonly Tag[], spans: readonly number[], { follows, ends }: Rule): number[] | undefined {
  let ways: (Way | undefined)[] = [];
  tags.forEach((tag, index) => {
    const previous = tags[index - 1];
    let fromEarlierFiles: Way | undefined;
    ways = spans.map((span, file) => {
      const before = either(fromEarlierFiles, previous && follows(previous, tag) ? ways[file] : undefined);
      if (previous && ends(previous, span)) fromEarlierFiles = either(fromEarlierFiles, ways[file]);
      if (tag.to >= span || (previous && !before)) return undefined;
      return before === 'several' ? before : { file, before };
    });
  });
  let way = ways.filter((_, file) => ends(tags[tags.length - 1], spans[file])).reduce(either, undefined);
  const files: number[] = [];
  for (; typeof way === 'object'; way = way.before) files.push(way.file);
  return files.length === tags.length ? files.reverse() : undefined;
}

/** The tags of each file. A file is the series of its layers. */
export function ownersOf(source: Source, files: readonly Series[][], tags: readonly Tag[]): Tag[][] {
  const spans = files.map((layers) => layers.reduce((most, series) => Math.max(most, spanOf(series)), 0));
  const longestFirst = [...files.keys()].sort((a, b) => files[b][0].title.length - files[a][0].title.length);
  const titled = tags.map((tag) => longestFirst.find((file) => startsWithTitle(tag, files[file][0].title)) ?? -1);
  let chosen = titled.every((file, index) => tags[index].to < spans[file]) ? titled : undefined;
  for (const rule of RULES) chosen ??= onlyWay(tags, spans, rule);
  if (!chosen) {
    source.fail(
      '',
      'it was made from several files, and does not say whose each tag is. Export it with ' +
        '--tagname-format "{title}/{tag}", or import the .aseprite files themselves',
    );
  }
  const owners = files.map((): Tag[] => []);
  for (const [index, file] of chosen.entries()) owners[file].push(tags[index]);
  return owners;
}
