import type { Untyped } from '../index.js';
import { hashText } from '../utils/index.js';
import { type Container, isPositional, join, namedIn, nameOf, pathOfChild, resolve } from './containers.js';
import { withoutMarkup, withoutTags } from './presentation.js';

/** A `line` is a line of text or logic. An `offer` is the code that puts a choice in the menu; `choice` is its body. */
export type PartKind = 'stitch' | 'choice' | 'gather' | 'sequence' | 'line' | 'offer';

/** Something in a knot that a saved state can refer to, with fingerprints by which to find it after an edit. */
export interface Part {
  readonly kind: PartKind;
  /** The container that it is, or for a line or an offer the one that it is in, from `start` to before `end`. */
  readonly path: string;
  readonly start: number;
  readonly end: number;
  /** The index of the choice or stitch that it is in, or -1. */
  readonly owner: number;
  /** What it is known by: a choice's text, a name, a sequence's first alternative, or a whole line. */
  readonly title: string;
  /** A choice's condition, or the calls that a line makes. */
  readonly condition: string;
  /** What stays when it is reworded: a choice's body, a sequence's other alternatives, or a line's logic. */
  readonly body: string;
  /** The first words in a choice's body, which may outlast an edit of both its text and its body. */
  readonly lead: string;
  /** Whether it has words or assignments, which make it unlikely that an equal part is another one. */
  readonly distinctive: boolean;
}

const PATH_KEYS = ['->', '->t->', 'f()', '^->', 'CNT?', '*'];
/** The bits of a choice's `flg`: it has a condition, text before its brackets, text in them. */
const HAS_EXPRESSION = 0b111;
const HAS_START_TEXT = 0b010;
/** Shorter text, such as "Yes.", opens too many choices to identify one. */
const LEAST_LEAD = 12;

const has = (token: Untyped, ...keys: string[]): boolean => token instanceof Object && keys.some((key) => key in token);
const hash = (value: unknown): string => Number.parseInt(hashText(JSON.stringify(value)).slice(0, 8), 16).toString(36);
const isText = (token: unknown): boolean => typeof token === 'string' && token.startsWith('^');

export function isLine({ kind }: Part): boolean {
  return kind === 'line' || kind === 'offer';
}

const ONLY_WORDS = hash(['', '\n']);

/** Whether a line is words and nothing else, so that showing it again changes nothing. */
export function isOnlyWords({ body }: Part): boolean {
  return body === ONLY_WORDS;
}

/** All the tokens at and under `path`, without what depends on their position. */
function flatten(token: Untyped, path: string): Untyped[] {
  if (Array.isArray(token)) {
    const named = namedIn(token).flatMap(([name, inner]) => flatten(inner, join(path, name)));
    return ['[', ...flattenRange(token, path, 0, token.length - 1), ...named, ']'];
  }
  const key = PATH_KEYS.find((each) => has(token, each));
  if (!key) return [withoutMarkup(token)];
  const steps = resolve(path, token[key]).split('.');
  return [{ ...token, [key]: steps.filter((step) => !isPositional(step)).join('.') }];
}

function flattenRange(container: Container, path: string, start: number, end: number): Untyped[] {
  return container.slice(start, end).flatMap((token, i) => flatten(token, pathOfChild(path, container, start + i)));
}

function isDistinctive(tokens: Untyped[]): boolean {
  return tokens.some((token) => (isText(token) && token.trim() !== '^') || has(token, 'VAR=', 'x()'));
}

/** A container that spans lines, as against one inside a line, such as `{a|b}`. */
function isBlock(token: Untyped): boolean {
  return Array.isArray(token) && (isGather(token) || JSON.stringify(token).includes('"\\n"'));
}

function isGather(token: Untyped): boolean {
  return nameOf(token)?.startsWith('$') === false;
}

function isOffer(token: Untyped): boolean {
  return Array.isArray(token) ? token.some((inner) => has(inner, '*')) : has(token, '*');
}

/** Lists the parts of one knot. */
export class Outline {
  /** Containers first and then lines, each in the order of the script, so a save can leave the lines out. */
  readonly parts: Part[] = [];
  /** For the path of each choice, the path of the token that offers it. */
  readonly offeredAt = new Map<string, string>();
  /** For each line, the temporary variables that it declares, and the names that it reads or assigns. */
  readonly names = new Map<Part, { declared: string[]; used: string[] }>();
  private readonly offers = new Map<string, Pick<Part, 'title' | 'condition'>>();

  constructor(knot: Container, path: string) {
    this.readContent(knot, path, -1, true);
    for (const [name, inner] of namedIn(knot)) {
      const at = join(path, name);
      const owner = this.add('stitch', at, -1, hash(name), flatten(inner, at));
      this.read(inner, at, owner, true);
    }
    this.parts.push(...this.names.keys());
  }

  private add(kind: PartKind, path: string, owner: number, title: string, body: Untyped[], condition = ''): number {
    const words = kind === 'choice' ? body.find((token) => isText(token) && token.length > LEAST_LEAD) : undefined;
    const prints = {
      title,
      condition,
      body: hash(body),
      lead: words ? hash(words) : '',
      distinctive: isDistinctive(body),
    };
    return this.parts.push({ kind, path, start: 0, end: 0, owner, ...prints }) - 1;
  }

  private read(container: Container, path: string, owner: number, hasLines: boolean): void {
    const named = namedIn(container);
    if (container.includes('visit')) {
      const [first, ...others] = named.map(([name, inner]) => flatten(inner, join(path, name)));
      this.add('sequence', path, owner, hash(first ?? ''), others.flat());
    }
    this.readContent(container, path, owner, hasLines);
    for (const [name, inner] of named) {
      const at = join(path, name);
      const offer = this.offers.get(at);
      if (offer)
        this.read(inner, at, this.add('choice', at, owner, offer.title, flatten(inner, at), offer.condition), true);
      // In a weave, whatever is not a choice is a gather. Elsewhere it is a branch, or the text of a choice.
      else if (named.some(([other]) => other.startsWith('c-'))) this.readGather(inner, at, name, owner);
      else this.read(inner, at, owner, hasLines && name !== 's');
    }
  }

  private readGather(gather: Container, path: string, name: string, owner: number): void {
    const firstLine = flattenRange(gather, path, 0, Math.max(gather.indexOf('\n'), 0));
    this.add('gather', path, owner, isPositional(name) ? '' : hash(name), firstLine);
    this.read(gather, path, owner, true);
  }

  private readContent(container: Container, path: string, owner: number, hasLines: boolean): void {
    let [start, depth, expression] = [0, 0, 0];
    const endLine = (end: number): void => {
      if (hasLines && end > start) this.addLine(container, path, start, end, owner);
      start = end;
    };
    container.slice(0, -1).forEach((token, index) => {
      const at = pathOfChild(path, container, index);
      if (token === 'ev' && depth++ === 0) expression = index;
      if (token === '/ev') depth--;
      if (has(token, '*')) this.addOffer(container, path, token.flg & HAS_EXPRESSION ? expression : index, index);
      const block = isBlock(token);
      if (block) {
        endLine(index);
        start = index + 1;
      }
      if (isGather(token)) this.readGather(token, at, nameOf(token) as string, owner);
      else if (Array.isArray(token)) this.read(token, at, owner, block);
      // `x += 1` assigns inside its expression.
      const last = token === '/ev' ? container[index - 1] : token;
      const ends = token === '\n' || isOffer(token) || has(last, 'VAR=', 'temp=') || has(token, '->', '->t->');
      if (ends && depth === 0) endLine(index + 1);
    });
    endLine(container.length - 1);
  }

  private addOffer(container: Container, path: string, start: number, index: number): void {
    const { '*': target, flg } = container[index];
    const textEnd = Math.max(container.lastIndexOf('/str', index), start);
    const startText = flg & HAS_START_TEXT ? flatten(container.at(-1).s, join(path, 's')) : [];
    const choice = resolve(join(path, index), target);
    this.offeredAt.set(choice, join(path, index));
    this.offers.set(choice, {
      title: hash(
        [startText, flattenRange(container, path, start, textEnd)].flat().filter((token) => !has(token, '->', '^->')),
      ),
      condition: textEnd < index - 2 ? hash(flattenRange(container, path, textEnd, index)) : '',
    });
  }

  private addLine(container: Container, path: string, start: number, end: number, owner: number): void {
    const all = flattenRange(container, path, start, end);
    const kind = isOffer(container[end - 1]) ? 'offer' : 'line';
    const calls = all.filter((token) => has(token, 'f()', 'x()', '->t->'));
    // A save can stand inside a call or an offer, and finds its token there by counting.
    const tokens = kind === 'line' && calls.length === 0 ? withoutTags(all) : all;
    const logic = tokens.map((token) => (isText(token) || typeof token === 'number' ? '' : token));
    const condition = calls.length > 0 ? hash(calls) : '';
    const prints = { title: hash(tokens), condition, body: hash(logic), lead: '', distinctive: isDistinctive(tokens) };
    const declared = tokens.flatMap((token) => (has(token, 'temp=') && !token.re ? [token['temp=']] : []));
    const used = tokens.flatMap((token) => token['VAR?'] ?? token['^var'] ?? (token.re && token['temp=']) ?? []);
    const targets = tokens.flatMap((token) => (token.var ? [token['->'] ?? token['->t->'] ?? token['f()']] : []));
    this.names.set({ kind, path, start, end, owner, ...prints }, { declared, used: [...used, ...targets] });
  }
}
