import type { View } from '../../browser/index.js';
import type { ObjectDefinition } from '../../index.js';
import { checkView } from '../../utils/index.js';
import { checkStory } from '../story-parts.js';
import { listenToClicks, listenToKeys, listenToPads } from './listen.js';
import { checkOptions, type Dialogue, type DialogueOptions } from './options.js';
import { Reader } from './reader.js';

/** Time in a hidden tab, or a stall, is no time spent reading. */
const MAX_FRAME_SECONDS = 0.25;

/** Shows a story in a dialogue box over the game. The box hides while the story waits or is done. */
export function mountDialogue(view: View, story: ObjectDefinition, options: DialogueOptions = {}): Dialogue {
  checkView(view);
  const { game } = view;
  checkStory(story, 'mountDialogue');
  // Refuses a story that the game lacks, while there is nothing to take back.
  game.first(story);
  checkOptions(options);
  const life = new AbortController();
  const { signal } = life;
  const reader = new Reader(game, story, options, signal);

  let last: number | undefined;
  const onFrame = (now: number): void => {
    request = requestAnimationFrame(onFrame);
    const seconds = Math.min(MAX_FRAME_SECONDS, (now - (last ?? now)) / 1000);
    last = now;
    reader.pass(seconds);
  };
  let request = requestAnimationFrame(onFrame);
  const steps = game.settled$.subscribe(() => reader.follow());
  view.signal.addEventListener('abort', () => life.abort(), { signal });
  signal.addEventListener('abort', () => {
    cancelAnimationFrame(request);
    steps.unsubscribe();
    reader.focus.giveBack();
    reader.box.root.remove();
  });

  listenToKeys(reader, signal);
  listenToClicks(reader, signal);
  listenToPads(reader, view, signal);
  (options.parent ?? view.root).append(reader.box.root);
  game.afterStep(() => reader.follow());
  return { dispose: () => life.abort() };
}
