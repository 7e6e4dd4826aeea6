import { createLanguages } from 'tickstage/ink';
import fr from './ink/fr.po';

// After an edit of the script: npx tickstage lines ink/main.ink ink/fr.po
/** The player's setting. Only the page and draw events read it, so the world is the same in both languages. */
export const languages = createLanguages({
  original: 'en',
  translations: [fr],
  preferred: globalThis.navigator?.languages,
});
