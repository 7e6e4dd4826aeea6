import { createSaveSlots, memoryStorage, replay } from 'tickstage';
import expected from '../fixtures/format-1.expected.json';
import recording from '../fixtures/format-1.recording.json?raw';
import save from '../fixtures/format-1.save.json?raw';
import records from '../fixtures/format-1.slots.json';
import { everything, observe, playUntil } from './everything.js';

// These files were written by a released version, in Node. They are never written again.

export { expected };

const LAST_STEP = 600;
const outcome = (game) => ({ hash: game.hash(), observed: observe(game) });

export function fromSave() {
  const game = everything();
  game.load(save);
  return outcome(playUntil(game, LAST_STEP));
}

/** The replay also checks the hash of every step on the way. */
export function fromRecording() {
  const game = everything();
  replay(game, recording);
  game.step(LAST_STEP);
  return outcome(game);
}

export async function fromSlots() {
  const [game, storage] = [everything(), memoryStorage()];
  for (const [key, value] of Object.entries(records)) await storage.set(key, value);
  const slots = createSaveSlots(game, storage);
  await slots.load('one');
  return { ...outcome(playUntil(game, LAST_STEP)), list: await slots.list(), read: await slots.profile.get('read') };
}
