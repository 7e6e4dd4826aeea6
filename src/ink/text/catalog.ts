import { getOrMake } from '../../utils/index.js';
import type { Run } from './markup.js';
import { CONTEXTS, hasWords, messageOfPieces, type Piece, type Printed, textOf } from './pieces.js';
import { caseFor, parseMessage, problemOf, type Token } from './placeholders.js';

/** The most pieces that one message is looked for in, which keeps a long glued line from taking cubic time. */
const MOST_PIECES = 48;

/** The runs of a line in the script's own language. */
export function runsOf(pieces: readonly Piece[]): Run[] {
  return pieces.flatMap((piece) =>
    typeof piece === 'string'
      ? { text: piece, isWritten: true }
      : [...runsOf(piece.pieces), { text: piece.value, isWritten: false }],
  );
}

/** The messages of one language. */
export class Catalog {
  /** By source, and then by context. Empty where there is no translation yet. */
  private readonly messages = new Map<string, Map<string, string>>();
  private readonly plurals: Intl.PluralRules;

  constructor(readonly language: string) {
    this.plurals = new Intl.PluralRules(language);
  }

  add(context: string, source: string, text: string): void {
    const contexts = getOrMake(this.messages, source, () => new Map<string, string>());
    if (!contexts.get(context)) contexts.set(context, text && problemOf(source, text) === undefined ? text : '');
  }

  /** A text without placeholders, from the first of these contexts that has it. */
  word(text: string, ...contexts: string[]): string | undefined {
    const found = this.messages.get(messageOfPieces([text]).source);
    const [translation] = contexts.flatMap((context) => found?.get(context) || []);
    return translation && parseMessage(translation).join('');
  }

  /**
   * Translates a line as one message, or if it is glued together, as the fewest messages that make it up. What has no
   * translation stays as it is. Undefined if that is all of it.
   */
  translate(pieces: readonly Piece[], context: string): Run[] | undefined {
    const runs = this.line(pieces, context);
    // A term alone must not turn up in a sentence of the original.
    const counts = (run: Run): boolean => 'isTranslated' in run && (run.isWritten || !hasWords(pieces));
    return runs.some(counts) ? runs : undefined;
  }

  private line(pieces: readonly Piece[], context: string): Run[] {
    // For each number of pieces, the cheapest way to cover so many.
    const best = [{ cost: 0, groups: [] as (readonly Piece[])[] }];
    for (let end = 1; end <= pieces.length; end++) {
      for (let start = Math.max(0, end - MOST_PIECES); start < end; start++) {
        const group = pieces.slice(start, end);
        const isKnown = this.find(group, context) !== undefined;
        if (!isKnown && group.length > 1) continue;
        const cost = best[start].cost + (isKnown || !hasWords(group) ? 1 : MOST_PIECES);
        if (cost < (best[end]?.cost ?? Infinity)) best[end] = { cost, groups: [...best[start].groups, group] };
      }
    }
    return best[pieces.length].groups.flatMap((group) => this.message(group, context));
  }

  private find(pieces: readonly Piece[], context: string): string | undefined {
    const contexts = this.messages.get(messageOfPieces(pieces).source);
    if (!contexts) return undefined;
    // The speaker may be named on another piece of a glued line.
    return contexts.get(context) ?? [...contexts.values()].find(Boolean) ?? '';
  }

  private message(pieces: readonly Piece[], context: string): Run[] {
    const translation = this.find(pieces, context);
    if (!translation)
      return pieces.flatMap((piece) => (typeof piece === 'string' ? runsOf([piece]) : this.printed(piece, context)));
    const { placeholders } = messageOfPieces(pieces);
    const used = new Set<Printed>();
    const fill = (token: Token): Run[] => {
      if (typeof token === 'string') return [translated(token)];
      // A variable that is printed twice may have changed in between.
      const namesakes = placeholders.filter(({ name }) => name === token.name);
      const printed = namesakes.find((each) => !used.has(each)) ?? (namesakes.at(-1) as Printed);
      if (token.cases.length > 0) return caseFor(token, textOf([printed]), this.plurals).flatMap(fill);
      used.add(printed);
      return this.printed(printed, context);
    };
    // The empty run counts for a translation that is all placeholders.
    const runs = [translated(''), ...parseMessage(translation).flatMap(fill)];
    const space = (piece: Piece | undefined, edge: RegExp): Run[] =>
      typeof piece === 'string' && edge.test(piece) ? runsOf([' ']) : [];
    return [...space(pieces[0], /^[ \t]/), ...runs, ...space(pieces.at(-1), /[ \t]$/)];
  }

  private printed({ pieces, value, isGiven }: Printed, context: string): Run[] {
    const term = !isGiven && this.word(value, CONTEXTS.term);
    return [...this.line(pieces, context), term ? translated(term, false) : { text: value, isWritten: false }];
  }
}

function translated(text: string, isWritten = true): Run & { isTranslated: true } {
  return { text, isWritten, isTranslated: true };
}
