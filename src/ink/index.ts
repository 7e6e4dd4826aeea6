export { defineInkStory } from './define-story.js';
export { mountDialogue } from './dialogue/mount-dialogue.js';
export type { Dialogue, DialogueLabels, DialogueOptions } from './dialogue/options.js';
export type { InkStory, InkStoryOptions, InkText, InkWait } from './story.js';
export { storyOf } from './story-of.js';
