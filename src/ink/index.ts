export { defineInkStory } from './define-story.js';
export type { InkStory, InkStoryOptions, InkText, InkWait } from './story.js';
export { storyOf } from './story-of.js';
