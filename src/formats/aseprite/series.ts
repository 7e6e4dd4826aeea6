import { getOrMake } from '../../utils/index.js';
import type { CanvasFrame } from './sprites.js';

export interface NamedFrame extends CanvasFrame {
  readonly name: string;
}

/** The frames of a sheet that are named alike: those of one file, layer or tag. */
export interface Series {
  /** Their name without number and extension. */
  readonly label: string;
  /** The parts of Aseprite's default name, which is `{title} ({layer}) #{tag} {frame}.{extension}`. */
  readonly title: string;
  readonly layer?: string;
  readonly tag?: string;
  readonly frames: CanvasFrame[];
  /** The number of each frame, if the names have such as can be trusted. */
  readonly numbers?: number[];
  /** Another layer of its file has more frames, so its empty ones were left out. */
  readonly isSparse?: boolean;
}

const EXTENSION = /\.(ase|aseprite|png|gif)$/i;
/** Aseprite's default name for a frame, as in `hero 12.aseprite`, or a bare number. */
const NUMBERED_NAME = /^\d+$| \d+\.(ase|aseprite|png|gif)$/i;
const MAX_NUMBER_DIGITS = 9;

export function splitNumber(name: string): [label: string, number: number] {
  const bare = name.replace(EXTENSION, '');
  const digits = /\d*$/.exec(bare.slice(-MAX_NUMBER_DIGITS))?.[0] ?? '';
  return [bare.slice(0, bare.length - digits.length).trimEnd(), digits ? Number(digits) : -1];
}

function splitLabel(label: string): Pick<Series, 'title' | 'layer' | 'tag'> {
  const mark = label.indexOf(' #');
  const [rest, tag] = mark < 0 ? [label, undefined] : [label.slice(0, mark), label.slice(mark + 2)];
  const open = rest.endsWith(')') ? rest.indexOf(' (') : -1;
  return open < 0 ? { title: rest, tag } : { title: rest.slice(0, open), layer: rest.slice(open + 2, -1), tag };
}

/** In the order of the sheet. A name that comes again starts another series, as when two files share a title. */
export function seriesOf(frames: readonly NamedFrame[]): Series[] {
  type Group = { label: string; byNumber: Map<number, NamedFrame> };
  const groups: Group[] = [];
  const latest = new Map<string, Group>();
  if (frames.every(({ name }) => name === frames[0].name)) return [{ label: '', title: '', frames: [...frames] }];
  const hasDefaultNames = frames.some(({ name }) => NUMBERED_NAME.test(name));
  for (const frame of frames) {
    const [stem, number] = splitNumber(frame.name);
    // A file of one frame has no number, so the digits of `tree2.aseprite` belong to its title.
    const isTitle = EXTENSION.test(frame.name) && !NUMBERED_NAME.test(frame.name) && hasDefaultNames;
    const label = isTitle ? frame.name.replace(EXTENSION, '') : stem;
    if (latest.get(label)?.byNumber.has(number)) latest.delete(label);
    const group = getOrMake(latest, label, () => groups[groups.push({ label, byNumber: new Map() }) - 1]);
    group.byNumber.set(number, frame);
  }
  return groups.map(({ label, byNumber }) => {
    const entries = [...byNumber];
    const trusted = entries.every(([, { name }]) => NUMBERED_NAME.test(name));
    // Tools sort the keys of a hash as text, and `JSON.parse` itself puts "10" before "09".
    if (trusted) entries.sort(([a], [b]) => a - b);
    return {
      label,
      ...splitLabel(label),
      frames: entries.map(([, frame]) => frame),
      numbers: trusted ? entries.map(([number]) => number) : undefined,
    };
  });
}

/** How many frames it had before the empty ones were left out, as far as its numbers tell. */
export function spanOf({ frames, numbers }: Series): number {
  return Math.max(frames.length, (numbers?.at(-1) ?? 0) + 1);
}
