import type { View } from '../../browser/index.js';
import type { ObjectDefinition } from '../../index.js';
import { checkView } from '../../utils/index.js';
import { checkStory } from '../story-parts.js';
import { listenToClicks, listenToKeys, listenToPads } from './listen.js';
import { checkOptions, checkSpeed, type Dialogue, type DialogueOptions } from './options.js';
import { placeBox } from './placement.js';
import { Reader } from './reader.js';

/** Limits a frame's length, so that a hidden tab or a stall does not skip lines. */
const MAX_FRAME_SECONDS = 0.25;

/** Shows a story in a dialogue box over the game. The box hides while the story waits or is done. */
export function mountDialogue(view: View, story: ObjectDefinition, options: DialogueOptions = {}): Dialogue {
  checkView(view);
  const { game } = view;
  checkStory(story, 'mountDialogue');
  // Throws for a story that the game lacks, before anything is added to the page.
  game.first(story);
  checkOptions(options);
  const life = new AbortController();
  const { signal } = life;
  const reader = new Reader(view, story, options, signal);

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
  placeBox(reader.box, view, options.parent, signal);
  const changes = options.languages?.current$.subscribe(() => game.afterStep(() => signal.aborted || reader.follow()));
  signal.addEventListener('abort', () => changes?.unsubscribe());
  game.afterStep(() => reader.follow());
  const { typewriter } = reader.box;
  return {
    get charactersPerSecond() {
      return typewriter.perSecond;
    },
    set charactersPerSecond(speed) {
      typewriter.perSecond = checkSpeed(speed);
    },
    dispose: () => life.abort(),
  };
}
