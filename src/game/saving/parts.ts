import { savedContacts } from '../collisions/saved-contacts.js';
import { savedCodes, savedInput } from '../input/saved-input.js';
import { savedCameras } from '../picture/saved-cameras.js';
import { savedAudio } from '../saved-audio.js';
import { savedMissed } from '../saved-missed.js';
import type { SavedPart } from './part.js';
import { savedClock, savedGlobals, savedRandom } from './saved-basics.js';

/** By their key in a save. Instances, rooms and time sources are not here: references lead to them, so they come first. */
export const PARTS: Readonly<Record<string, SavedPart>> = {
  clock: savedClock,
  random: savedRandom,
  globals: savedGlobals,
  cameras: savedCameras,
  contacts: savedContacts,
  input: savedInput,
  // After `input`, whose actions it compares with.
  missed: savedMissed,
  codes: savedCodes,
  audio: savedAudio,
};
