// Hot reload imports this file in games without inkjs, so it takes only types from the files that need that.
import { type ObjectDefinition, TickstageError } from '../index.js';
import type { InkRunner } from './ink-runner.js';
import type { Script } from './script.js';
import type { StorySaves } from './story-saves.js';
import type { Me } from './story-vars.js';

/** What `defineInkStory` keeps beside the object that it returns. */
export interface StoryParts {
  readonly script: Script;
  readonly saves: StorySaves;
  readonly markup: boolean;
  runnerOf(me: Me): InkRunner;
}

export const storyParts = new WeakMap<ObjectDefinition, StoryParts>();

export function checkStory(object: ObjectDefinition, user: string): StoryParts {
  const parts = storyParts.get(object);
  if (parts) return parts;
  throw new TickstageError(`${user} needs the result of defineInkStory, but got "${object?.name}".`);
}
