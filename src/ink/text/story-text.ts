import type { Game, ObjectDefinition } from '../../index.js';
import type { InkText } from '../story.js';
import { checkStory, type StoryParts, storyParts } from '../story-parts.js';
import { FRESH_VARS, type Me } from '../story-vars.js';
import { tagValue } from '../tags.js';
import { runsOf } from './catalog.js';
import { checkLanguages, currentCatalog, type Languages } from './languages.js';
import { type InkSpan, parseMarkup, plainText } from './markup.js';
import { CONTEXTS, contextOf, GIVEN_SPEAKER, idOf, messageOfPieces } from './pieces.js';
import { NO_SOURCES, type Source, sourcesOfChoices } from './sources.js';
import { writtenContext } from './written-context.js';

/** A line or choice as the player reads it. Its `text` is translated, and has no markup. */
export interface ShownText extends InkText {
  /** The id that `tickstage lines` gives it. The same in every language. */
  readonly id: string;
  readonly spans: readonly InkSpan[];
  /** Translated. */
  readonly speaker: string | undefined;
  /** The language that the text is in, if `languages` or a `lang` tag tells. */
  readonly language: string | undefined;
}

/** A story's texts in the player's language. Each is worked out when it is read. */
export interface StoryText {
  /** The last line with words: what a box shows, also beside choices. */
  readonly line: ShownText;
  readonly choices: readonly ShownText[];
  readonly backlog: readonly (ShownText & { readonly chosen: boolean })[];
}

/** Gives a story's texts translated and with their markup read, for a box of your own or the label of a save. */
export function storyText(game: Game, story: ObjectDefinition, languages?: Languages): StoryText {
  const given = checkStory(story, 'storyText');
  checkLanguages(languages, 'storyText');

  const now = () => {
    const me = game.first(story) as Me | undefined;
    // After a hot reload the instance has a newer definition.
    const parts = storyParts.get(me?.object ?? story) ?? given;
    const vars = me?.vars ?? FRESH_VARS;
    const sources = parts.saves.extraOf(vars).sources ?? NO_SOURCES;
    const logged = (index: number): Source => sources.logged.at(index - vars.backlog.length) ?? null;
    const show = (text: InkText, source: Source, isChoice: boolean): ShownText =>
      shown(text, source, isChoice, parts, languages);
    return { vars, sources, logged, show };
  };

  return {
    get line() {
      const { vars, logged, show } = now();
      const index = vars.backlog.findLastIndex(({ text, chosen }) => !chosen && text === vars.prompt.text);
      return show(vars.prompt, index < 0 ? null : logged(index), false);
    },
    get choices() {
      const { vars, sources, show } = now();
      return sourcesOfChoices(sources, vars.choices).map((source, index) => show(vars.choices[index], source, true));
    },
    get backlog() {
      const { vars, logged, show } = now();
      return vars.backlog.map((entry, index) => ({
        ...show(entry, logged(index), entry.chosen),
        chosen: entry.chosen,
      }));
    },
  };
}

function shown(
  { text, tags }: InkText,
  source: Source,
  isChoice: boolean,
  { markup, script }: StoryParts,
  languages: Languages | undefined,
): ShownText {
  const catalog = currentCatalog(languages);
  const all = source?.length ? source : [text];
  const pieces = all.filter((piece) => typeof piece === 'string' || piece.name !== GIVEN_SPEAKER.name);
  const isSpeakerGiven = pieces.length < all.length;
  const message = messageOfPieces(pieces).source;
  const context = writtenContext(script.root, message, contextOf(tags, isChoice), isSpeakerGiven);
  const translated = catalog?.translate(pieces, context);
  // A text of unknown origin may have come from a variable.
  const runs = translated ?? (markup && source ? runsOf(pieces) : undefined);
  const spans = runs ? parseMarkup(runs, markup) : [text];
  const speaker = tagValue(tags, 'speaker');
  return {
    text: plainText(spans),
    tags,
    id: idOf(tags, context, message),
    spans,
    speaker:
      !speaker || isSpeakerGiven ? speaker : (catalog?.word(speaker, CONTEXTS.speaker, CONTEXTS.term) ?? speaker),
    language: translated ? catalog?.language : (tagValue(tags, 'lang') ?? languages?.list[0].code),
  };
}
