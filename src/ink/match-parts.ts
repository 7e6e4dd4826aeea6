import { getOrMake } from '../utils/index.js';
import { isLine, type Part } from './outline.js';

/** A part among its siblings of one kind. */
interface Entry {
  readonly part: Part;
  readonly index: number;
  /** The titles of its neighbours. */
  readonly before: string;
  after: string;
}

/** Gives equal text for entries that are the same by one standard, or false where that does not apply. */
type Key = (entry: Entry) => string | false;

const whole = ({ part }: Entry): string => `${part.title} ${part.condition} ${part.body}`;

/** From the strictest to the loosest. The last three find what was reworded. */
const KEYS: readonly Key[] = [
  (entry) => `${whole(entry)} ${entry.before} ${entry.after}`,
  (entry) => `${whole(entry)} ${entry.before}`,
  (entry) => `${whole(entry)} ${entry.after}`,
  whole,
  ({ part }) => `${part.title} ${part.body}`,
  ({ part }) => `${part.title} ${part.condition}`,
  ({ part }) => part.title,
  ({ part }) => (isLine(part) ? part.condition !== '' : part.distinctive) && part.body,
  ({ part, before, after }) => `${part.body} ${before} ${after}`,
  ({ part }) => part.lead !== '' && part.lead,
];

function groupBy<K>(entries: readonly Entry[], keyOf: (entry: Entry) => K): Map<K, Entry[]> {
  const groups = new Map<K, Entry[]>();
  for (const entry of entries) getOrMake(groups, keyOf(entry), () => []).push(entry);
  return groups;
}

function entriesOf(parts: readonly Part[]): Entry[] {
  const latest = new Map<string, Entry>();
  return parts.map((part, index) => {
    const siblings = `${part.kind} ${part.owner}`;
    const previous = latest.get(siblings);
    const entry = { part, index, before: previous?.part.title ?? '', after: '' };
    if (previous) previous.after = part.title;
    latest.set(siblings, entry);
    return entry;
  });
}

/** Finds each part of a knot in an edited version of it. One that is gone, or that fits several, has no entry. */
export function matchParts(oldParts: readonly Part[], newParts: readonly Part[]): Map<Part, Part> {
  const matches = new Map<Part, Part>();
  const taken = new Set<Part>();
  const [allOld, allNew] = [oldParts, newParts].map(entriesOf);
  const [oldChildren, newChildren] = [allOld, allNew].map((all) => groupBy(all, ({ part }) => part.owner));

  const pair = (olds: readonly Entry[], news: readonly Entry[], key: Key): void => {
    const keyOf: Key = (entry) => {
      const text = !matches.has(entry.part) && !taken.has(entry.part) && key(entry);
      return text !== false && `${entry.part.kind} ${text}`;
    };
    const candidates = groupBy(news, keyOf);
    for (const [text, group] of groupBy(olds, keyOf)) {
      const others = candidates.get(text);
      // Equal parts keep their order. If their number has changed, nothing tells which is which.
      if (text === false || others?.length !== group.length) continue;
      group.forEach((old, i) => {
        matches.set(old.part, others[i].part);
        taken.add(others[i].part);
        pairChildren(old.index, others[i].index);
      });
    }
  };
  const pairChildren = (oldOwner: number, newOwner: number): void => {
    const [olds, news] = [oldChildren.get(oldOwner), newChildren.get(newOwner)];
    if (olds && news) for (const key of KEYS) pair(olds, news, key);
  };

  pairChildren(-1, -1);
  // What has moved to another choice or stitch.
  pair(allOld, allNew, (entry) => entry.part.distinctive && whole(entry));
  return matches;
}
