import type { ObjectDefinition } from '../../api/object.js';
import type { View } from '../../browser/view.js';
import { partsOf } from '../../browser/view-parts.js';
import { worldOf } from '../../game/game.js';
import { checkStory } from '../define-story.js';
import { listenToClicks, listenToKeys, listenToPads } from './listen.js';
import { checkOptions, type Dialogue, type DialogueOptions } from './options.js';
import { Reader } from './reader.js';

/** Time in a hidden tab, or a stall, is no time spent reading. */
const MAX_FRAME_SECONDS = 0.25;

/** Shows a story in a dialogue box over the game. The box hides while the story waits or is done. */
export function mountDialogue(view: View, story: ObjectDefinition, options: DialogueOptions = {}): Dialogue {
  const { root, devices, signal: viewLife } = partsOf(view);
  const definition = checkStory(story, 'mountDialogue');
  // Refuses a story that the game lacks, while there is nothing to take back.
  view.game.first(definition);
  checkOptions(options);
  const world = worldOf(view.game);
  const life = new AbortController();
  const { signal } = life;
  const reader = new Reader(world, definition, options, signal);

  let last: number | undefined;
  const onFrame = (now: number): void => {
    request = requestAnimationFrame(onFrame);
    const seconds = Math.min(MAX_FRAME_SECONDS, (now - (last ?? now)) / 1000);
    last = now;
    reader.pass(seconds);
  };
  let request = requestAnimationFrame(onFrame);
  const steps = world.stepper.settled.stream.subscribe(() => reader.follow());
  viewLife.addEventListener('abort', () => life.abort(), { signal });
  signal.addEventListener('abort', () => {
    cancelAnimationFrame(request);
    steps.unsubscribe();
    reader.focus.giveBack();
    reader.box.root.remove();
  });

  listenToKeys(reader, signal);
  listenToClicks(reader, signal);
  if (devices) listenToPads(reader, devices, signal);
  (options.parent ?? root).append(reader.box.root);
  view.game.afterStep(() => reader.follow());
  return { dispose: () => life.abort() };
}
