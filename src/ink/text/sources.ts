// Hot reload imports this file, so it may not import inkjs.
import { type Piece, type Trace, textOf } from './pieces.js';

/** The pieces of a text. Empty if it is one piece of the script, as most are. Null if that is not known. */
export type Source = readonly Piece[] | null;

/** What a story's texts were made of. It is the same in every language, and no hash counts it. */
export interface Sources {
  /** Of the backlog's last entries. A save of format 1 has none. */
  readonly logged: readonly Source[];
  /** Of the choices that ink has built so far. */
  readonly offered: readonly { readonly text: string; readonly source: Source }[];
  /** The start of a line in which a command made the story wait. */
  readonly unfinished: readonly Piece[];
}

export const NO_SOURCES: Sources = { logged: [], offered: [], unfinished: [] };

const withoutSpace = (text: string): string => text.replace(/\s/g, '');

function sourceOf(text: string, pieces: readonly Piece[]): Source {
  if (withoutSpace(textOf(pieces)) !== withoutSpace(text)) return null;
  const filled = pieces.filter((piece) => typeof piece !== 'string' || piece.trim() !== '');
  return filled.length < 2 && typeof filled[0] !== 'object' ? [] : pieces;
}

/** Adds what ink has just written. */
export function withTrace(sources: Sources, { pieces, offers }: Trace): Sources {
  return {
    ...sources,
    offered: [...sources.offered, ...offers.map(({ text, pieces }) => ({ text, source: sourceOf(text, pieces) }))],
    unfinished: [...sources.unfinished, ...pieces],
  };
}

/** Ends the unfinished line, which the backlog has got. */
export function withLine(sources: Sources, text: string, backlogLength: number): Sources {
  const logged = [...sources.logged, sourceOf(text, sources.unfinished)].slice(-backlogLength);
  return { ...sources, logged, unfinished: [] };
}

/** Ends a menu, whose picked choice the backlog has got. */
export function withChoice(sources: Sources, source: Source, backlogLength: number): Sources {
  return { logged: [...sources.logged, source].slice(-backlogLength), offered: [], unfinished: [] };
}

/** By their texts, because a load drops the choices that an edit has removed. */
export function sourcesOfChoices({ offered }: Sources, choices: readonly { readonly text: string }[]): Source[] {
  const left = [...offered];
  return choices.map(({ text }) => {
    const at = left.findIndex((offer) => offer.text === text);
    return at < 0 ? null : left.splice(at, 1)[0].source;
  });
}
