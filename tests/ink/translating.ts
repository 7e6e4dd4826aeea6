import { createGame } from 'tickstage';
import { createLanguages, defineInkStory, storyOf, storyText } from 'tickstage/ink';
import { extractMessages } from '../../src/ink/text/extract.js';
import { compileInk } from '../../src/vite/compile-ink.js';

/** A story with a French translation. `french` gives it for each source, as a function or a table. */
export async function translated(ink, french: any = {}, options = {}, gameOptions = {}) {
  const source = await compileInk('/tale.ink', async () => new TextEncoder().encode(ink));
  const messages = extractMessages(JSON.parse(source).root);
  const textOf = (source, context) =>
    typeof french === 'function' ? french(source) : (french[`${context}: ${source}`] ?? french[source] ?? '');
  const translation = {
    language: 'fr',
    messages: messages.map(({ context, source }) => [context, source, textOf(source, context)] as const),
  };
  const languages = createLanguages({ original: 'en', translations: [translation], preferred: ['fr'] });
  const Tale = defineInkStory({ name: 'tale', source, commands: { rest: () => ({ until: 1 }) }, ...options });
  const open = (save?) => {
    const game = createGame({ objects: [Tale], ...gameOptions });
    if (save) game.load(save);
    else game.spawn(Tale);
    return { game, story: storyOf(game, Tale), text: storyText(game, Tale, languages) };
  };
  const sources = messages.filter(({ places }) => places.length > 0).map(({ source }) => source);
  return { Tale, open, languages, messages, sources };
}
