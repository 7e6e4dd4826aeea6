import { createSaveSlots, memoryStorage, replay } from 'tickstage';
import expected from '../fixtures/format-1.expected.json';
import recording1 from '../fixtures/format-1.recording.json?raw';
import save1 from '../fixtures/format-1.save.json?raw';
import slots1 from '../fixtures/format-1.slots.json';
import recording2 from '../fixtures/format-2.recording.json?raw';
import save2 from '../fixtures/format-2.save.json?raw';
import slots2 from '../fixtures/format-2.slots.json';
import { everything, observe, playUntil } from './everything.js';

// Each format's files were written in Node, from one and the same play. They are never written again.

export { expected };

export const FORMATS = [
  { version: 1, save: save1, recording: recording1, records: slots1 },
  { version: 2, save: save2, recording: recording2, records: slots2 },
];

const LAST_STEP = 600;
const outcome = (game) => ({ hash: game.hash(), observed: observe(game) });

export function fromSave({ save }) {
  const game = everything();
  game.load(save);
  return outcome(playUntil(game, LAST_STEP));
}

/** The replay also checks the hash of every step on the way. */
export function fromRecording({ recording }) {
  const game = everything();
  replay(game, recording);
  game.step(LAST_STEP);
  return outcome(game);
}

export async function fromSlots({ records }) {
  const [game, storage] = [everything(), memoryStorage()];
  for (const [key, value] of Object.entries<string>(records)) await storage.set(key, value);
  const slots = createSaveSlots(game, storage);
  await slots.load('one');
  return { ...outcome(playUntil(game, LAST_STEP)), list: await slots.list(), read: await slots.profile.get('read') };
}
