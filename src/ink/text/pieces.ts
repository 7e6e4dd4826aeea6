// The executable and the Vite plugin import this file, so it may not import inkjs.
import { hashText } from '../../utils/index.js';
import { tagValue } from '../tags.js';

/** What a `{…}` in a line printed. */
export interface Printed {
  /** The variable's name. Empty for any other expression. */
  readonly name: string;
  /** What the functions that it called wrote. */
  readonly pieces: readonly Piece[];
  readonly value: string;
  /** The value came from the game and not from the script, so it may be the player's own text. */
  readonly isGiven?: boolean;
}

/** A line is made of these. A string is text that stands in the script. */
export type Piece = string | Printed;

/** What a stretch of ink wrote, and the choices that it offered. */
export interface Trace {
  readonly pieces: Piece[];
  readonly offers: { text: string; pieces: Piece[] }[];
}

/** Stands among a line's pieces if the game has given the name of its speaker. It is no part of the message. */
export const GIVEN_SPEAKER: Printed = { name: '(speaker)', pieces: [], value: '' };

export function isGiven(piece: Piece): boolean {
  return typeof piece !== 'string' && (piece.isGiven === true || piece.pieces.some(isGiven));
}

/** The contexts of messages that have no speaker. No speaker's name is taken for one, because of the brackets. */
export const CONTEXTS = { choice: '(choice)', speaker: '(speaker)', term: '(term)', label: '(label)' } as const;

/** As ink prints a line: single spaces, and none at its ends. */
export function tidy(text: string): string {
  return text.replace(/[ \t]+/g, ' ').replace(/^ | $/g, '');
}

export function textOf(pieces: readonly Piece[]): string {
  return pieces.map((piece) => (typeof piece === 'string' ? piece : textOf(piece.pieces) + piece.value)).join('');
}

/** Whether the script has words of its own here, besides what is printed. */
export function hasWords(pieces: readonly Piece[]): boolean {
  return pieces.some((piece) => typeof piece === 'string' && piece.trim() !== '');
}

/** The message of these pieces, such as `I have {gold} coins.`, and its placeholders in order. */
export function messageOfPieces(pieces: readonly Piece[]): { source: string; placeholders: Printed[] } {
  const placeholders: Printed[] = [];
  let unnamed = 0;
  const texts = pieces.map((piece) => {
    if (typeof piece === 'string') return piece.replace(/[{}]/g, '$&$&');
    const name = piece.name || String(++unnamed);
    placeholders.push({ ...piece, name });
    return `{${name}}`;
  });
  return { source: tidy(texts.join('')), placeholders };
}

/** What tells a message from others of the same words: its speaker, and its `id` tag. */
export function contextOf(tags: readonly string[], isChoice: boolean): string {
  if (tags.some((tag) => /^\s*term\s*$/i.test(tag))) return CONTEXTS.term;
  const id = tagValue(tags, 'id');
  return [isChoice ? CONTEXTS.choice : tagValue(tags, 'speaker'), id && `#${id}`].filter(Boolean).join(' ');
}

/** The `id` tag, or else a fingerprint that no edit of another line changes. */
export function idOf(tags: readonly string[], context: string, source: string): string {
  return tagValue(tags, 'id') ?? hashText(`${context}\n${source}`).slice(0, 10);
}
