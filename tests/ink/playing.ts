import { createGame } from 'tickstage';
import { defineInkStory, storyOf } from 'tickstage/ink';
import { compileInk } from '../../src/vite/compile-ink.js';

/** Compiles ink as the Vite plugin does. `open` starts a game of it, or loads a save into one. */
export async function compiled(ink, commands = {}) {
  const source = await compileInk('/tale.ink', async () => new TextEncoder().encode(ink));
  const Tale = defineInkStory({ name: 'tale', source, commands: { rest: () => ({ until: 1 }), ...commands } });
  const open = (save?, options = {}) => {
    const game = createGame({ objects: [Tale], ...options });
    if (save) game.load(save);
    else game.spawn(Tale);
    return { game, story: storyOf(game, Tale) };
  };
  return { Tale, open };
}

export const menu = (story) => story.choices.map(({ text }) => text);

/** Reads on, picking these choices by their text, up to the next menu or the end. Returns the lines after the current. */
export function readOn({ game, story }, ...picks) {
  const lines: string[] = [];
  while (story.status !== 'done' && (story.status !== 'choice' || picks.length > 0)) {
    if (story.status === 'choice') story.choose(menu(story).indexOf(picks.shift()));
    else if (story.status === 'line') story.advance();
    else game.step();
    if (story.status === 'line') lines.push(story.line);
    if (game.first('tale').faulted) game.step();
  }
  return lines;
}
