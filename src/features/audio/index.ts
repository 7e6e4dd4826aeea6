export { type AudioState, defineSound } from './audio.js';

import { defineFeature } from '../../core/feature.js';
import { AudioState } from './audio.js';
import { keepAudio } from './saved-audio.js';

/** What should be heard. A view plays it. */
export const audioFeature = defineFeature({
  name: 'audio',
  setup({ system }, core) {
    const audio = new AudioState(core);
    system({ during: 'release' }, () => audio.stopOrphans());
    core.hooks.on('reset', () => audio.silence());
    core.hooks.on('dispose', () => {
      audio.played.complete();
      audio.stopped.complete();
    });
    keepAudio(core, audio);
    return audio;
  },
});
