// The executable imports this file, so it may not import inkjs.
import { type Container, namedIn, OPENING } from '../containers.js';
import { tagValue } from '../tags.js';
import { DEFAULT_LABELS } from './labels.js';
import { type Passage, PassageReader } from './passages.js';
import { CONTEXTS, contextOf, hasWords, idOf, messageOfPieces, type Piece } from './pieces.js';

/** Something to translate. Equal lines of one speaker are one message. */
export interface Message {
  readonly context: string;
  readonly source: string;
  readonly id: string;
  /** The knots and stitches that have it. */
  readonly places: string[];
}

/** A line so far, by one way through its alternatives. */
interface Draft {
  readonly pieces: readonly Piece[];
  readonly tags: readonly string[];
  readonly isGlued: boolean;
}

const BLANK: Draft = { pieces: [], tags: [], isGlued: false };
/** A line is given whole in each of its variants, up to so many. Past that it is given in parts. */
const MOST_VARIANTS = 16;

function distinct(drafts: readonly Draft[]): Draft[] {
  return [...new Map(drafts.map((draft) => [JSON.stringify(draft), draft])).values()];
}

class Collector {
  readonly messages = new Map<string, Message>();
  readonly speakers = new Set<string>();
  place = '';
  private inChoice = false;

  /** Collects all the lines of some passages, also a last one that has no end. */
  collect(passages: readonly Passage[]): void {
    this.end(this.follow(passages, [BLANK]));
  }

  add(context: string, source: string, tags: readonly string[]): void {
    const key = `${context}\n${source}`;
    const message = this.messages.get(key) ?? { context, source, id: idOf(tags, context, source), places: [] };
    if (this.place && !message.places.includes(this.place)) message.places.push(this.place);
    this.messages.set(key, message);
  }

  private end(drafts: readonly Draft[]): void {
    for (const { pieces, tags } of drafts)
      if (hasWords(pieces)) this.add(contextOf(tags, this.inChoice), messageOfPieces(pieces).source, tags);
  }

  /** Each name that a tag such as `speaker: {met: Ada|A stranger}` may give. */
  private addSpeakers(tag: readonly Passage[]): void {
    for (const { pieces } of new Collector().follow(tag, [BLANK])) {
      const speaker = tagValue([messageOfPieces(pieces).source], 'speaker');
      if (speaker && !speaker.includes('{')) this.speakers.add(speaker);
    }
  }

  /** Gives the lines that are unfinished after the passages. None if the story cannot get past them. */
  private follow(passages: readonly Passage[], from: readonly Draft[]): readonly Draft[] {
    return passages.reduce((drafts, passage) => this.after(passage, drafts.length > 0 ? drafts : [BLANK]), from);
  }

  private after(passage: Passage, drafts: readonly Draft[]): readonly Draft[] {
    switch (passage.type) {
      case 'piece': {
        const { piece } = passage;
        const isSpace = typeof piece === 'string' && piece.trim() === '';
        return drafts.map((draft) => ({
          ...draft,
          pieces: [...draft.pieces, piece],
          isGlued: draft.isGlued && isSpace,
        }));
      }
      case 'tag':
        this.addSpeakers(passage.content);
        return drafts.map((draft) => ({ ...draft, tags: [...draft.tags, passage.text] }));
      case 'glue':
        return drafts.map((draft) => ({ ...draft, isGlued: true }));
      case 'newline':
        this.end(drafts.filter(({ isGlued }) => !isGlued));
        return distinct(drafts.map((draft) => (draft.isGlued ? draft : BLANK)));
      case 'choice':
        this.inChoice = true;
        this.collect(passage.content);
        this.inChoice = false;
        return drafts;
      case 'branches':
        return this.fork(passage.branches, drafts);
      default:
        this.end(drafts);
        return passage.type === 'join' ? [BLANK] : [];
    }
  }

  private fork(branches: readonly Passage[][], drafts: readonly Draft[]): readonly Draft[] {
    const isTooMany = drafts.length > 1 && drafts.length * branches.length > MOST_VARIANTS;
    if (isTooMany) this.end(drafts);
    return distinct(branches.flatMap((branch) => this.follow(branch, isTooMany ? [BLANK] : drafts)));
  }
}

/** Every line and choice of a compiled story in the script's order, then its speakers and the box's labels. */
export function extractMessages(root: Container): Message[] {
  const reader = new PassageReader(root);
  const collector = new Collector();
  const collect = (container: Container, path: string): void => {
    collector.place = path || OPENING;
    collector.collect(reader.range(container, path, 0, container.length - 1));
    for (const [name, inner] of namedIn(container))
      if (name !== 'global decl') collect(inner, path ? `${path}.${name}` : name);
  };
  collect(root, '');
  collector.place = '';
  for (const speaker of collector.speakers) collector.add(CONTEXTS.speaker, messageOfPieces([speaker]).source, []);
  for (const label of Object.values(DEFAULT_LABELS)) collector.add(CONTEXTS.label, label, []);
  return [...collector.messages.values()];
}
