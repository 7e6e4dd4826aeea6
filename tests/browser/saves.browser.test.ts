import { createGame, createSaveSlots, record } from 'tickstage';
import { indexedDbStorage } from 'tickstage/browser';
import { expect, onTestFinished, test } from 'vitest';
import { cdp } from 'vitest/browser';
import { expected, FORMATS, fromRecording, fromSave } from '../saves/fixtures.js';
import { handFrames, override, show } from './support.js';

test('a recording and a save from Node give the same hash in Chromium', () => {
  for (const format of FORMATS) expect([fromRecording(format), fromSave(format)]).toEqual([expected, expected]);
});

async function savedOnce() {
  const name = crypto.randomUUID();
  const open = () => {
    const game = createGame({ objects: [], globals: { gold: 1 } });
    return { game, slots: createSaveSlots(game, indexedDbStorage(name)) };
  };
  const first = open();
  first.game.globals.gold = 7;
  await first.slots.save('one', 'Cave');
  first.game.globals.gold = 8;
  const stored = async () => {
    const { game, slots } = open();
    await slots.load('one');
    return [game.globals.gold, await slots.list()];
  };
  return { ...first, stored, whole: [7, [{ name: 'one', step: 0, meta: 'Cave' }]] };
}

// This comes first, because Chromium remembers for a while how much room it found.
test('a full quota says so, and leaves the earlier save whole', async () => {
  const setQuota = (quotaSize) => cdp().send('Storage.overrideQuotaForOrigin', { origin: location.origin, quotaSize });
  await setQuota(500_000);
  onTestFinished(() => setQuota(undefined));
  const { game, slots, stored, whole } = await savedOnce();
  game.globals.hoard = Array.from({ length: 200_000 }, () => game.random.float());
  await expect(slots.save('one')).rejects.toThrow(/the storage quota is full/);
  expect(await stored()).toEqual(whole);
});

test('slots in IndexedDB outlive their game, and can be deleted', async () => {
  const { slots, stored, whole } = await savedOnce();
  expect(await stored()).toEqual(whole);
  await slots.delete('one');
  expect(await slots.list()).toEqual([]);
});

test('an interrupted write says so, and leaves the earlier save whole', async () => {
  const { slots, stored, whole } = await savedOnce();
  const { put } = IDBObjectStore.prototype;
  override(IDBObjectStore.prototype, 'put', function (this: IDBObjectStore, ...args) {
    const request = put.apply(this, args);
    request.addEventListener('success', () => this.transaction.abort());
    return request;
  });
  await expect(slots.save('one')).rejects.toThrow(/the write was interrupted/);
  expect(await stored()).toEqual(whole);
});

test('after a load or a rewind, the keys that are really down count', async () => {
  const frame = handFrames();
  const game = createGame({ objects: [], input: { left: 'KeyA', right: 'KeyD' } });
  await show(game, { run: true });
  const key = (type, code) => window.dispatchEvent(new KeyboardEvent(type, { code }));
  const held = (time) => {
    frame(time);
    return ['left', 'right'].filter((action) => game.input.held(action));
  };
  const recording = record(game);
  frame(0);
  key('keydown', 'KeyA');
  expect(held(100)).toEqual(['left']);
  const save = game.save();
  key('keyup', 'KeyA');
  key('keydown', 'KeyD');
  frame(200);
  recording.seek(2);
  expect(held(220)).toEqual(['left']);
  recording.discardFuture();
  expect(held(300)).toEqual(['right']);
  game.load(save);
  expect(held(400)).toEqual(['right']);
});
