import { createGame, createSaveSlots, memoryStorage, record } from 'tickstage';
import { expect, test } from 'vitest';

function slotted(storage = memoryStorage()) {
  const game = createGame({ objects: [], globals: { gold: 1 } });
  return { game, storage, slots: createSaveSlots(game, storage) };
}

test('saves, lists, loads and deletes, in the order asked', async () => {
  const { game, slots } = slotted();
  const meta = { chapter: 'Two\nlines <b>', when: new Date(5) };
  void slots.save('zed');
  game.step(3);
  game.globals.gold = 2;
  void slots.save('__proto__ é', meta);
  game.globals.gold = 3;
  expect(await slots.list()).toEqual([
    { name: '__proto__ é', step: 3, meta },
    { name: 'zed', step: 0, meta: undefined },
  ]);
  await slots.load('__proto__ é');
  expect(game.globals.gold).toBe(2);
  void slots.delete('zed');
  await expect(slots.load('zed')).rejects.toThrow('There is no save in slot "zed".');
});

test('a save asked for in mid-step is of the end of that step', async () => {
  const { game, slots } = slotted();
  const asking = game.phase$('beginStep').subscribe(({ step }) => step === 2 && slots.save('auto'));
  game.phase$('endStep').subscribe(() => game.globals.gold++);
  game.step(5);
  asking.unsubscribe();
  await slots.load('auto');
  expect([game.stepCount, game.globals.gold]).toEqual([2, 3]);
});

test('a failed write or a world that cannot be saved says so, and leaves the earlier save whole', async () => {
  const { game, slots, storage } = slotted();
  await slots.save('one');
  game.globals.gold = 2;
  storage.set = () => Promise.reject(new DOMException('', 'QuotaExceededError'));
  await expect(slots.save('one')).rejects.toThrow(
    /slot "one": the storage quota is full. What it held before is unchanged/,
  );
  game.globals.gold = () => {};
  await expect(slots.save('one')).rejects.toThrow(/globals\.gold: it is a function/);
  await slots.load('one');
  expect(game.globals.gold).toBe(1);
});

test('a damaged slot is listed as such, and hides no other', async () => {
  const { slots, storage } = slotted();
  await Promise.all([slots.save('bad'), slots.save('good')]);
  await storage.set('slot:bad', (await storage.get('slot:bad')).slice(0, 50));
  expect((await slots.list()).map(({ name, error }) => [name, /cut off/.test(error?.message)])).toEqual([
    ['bad', true],
    ['good', false],
  ]);
  await expect(slots.load('bad')).rejects.toThrow(/cut off/);
});

test('the profile outlives saves and games', async () => {
  const { slots, storage } = slotted();
  await slots.save('one');
  await slots.profile.set('read', new Set(['line 1']));
  await slots.load('one');
  const { profile, list } = slotted(storage).slots;
  expect([await profile.get('read'), await profile.get('other'), (await list()).length]).toEqual([
    new Set(['line 1']),
    undefined,
    1,
  ]);
});

test("in the past the player's own writes are made, but not those that a replayed step asks for again", async () => {
  const { game, slots, storage } = slotted();
  const recording = record(game);
  const asked: Promise<boolean>[] = [];
  game.phase$('step').subscribe(({ step }) => step === 4 && asked.push(slots.save('auto')));
  game.step(5);
  recording.rewind(2);
  expect([await slots.delete('auto'), await slots.save('one'), await slots.profile.set('a', 1)]).not.toContain(false);
  game.step();
  expect([await Promise.all(asked), await storage.keys()]).toEqual([
    [true, false],
    ['slot:one', 'profile:a'],
  ]);
  expect(recording.lastStep).toBe(5);
});

test('a load waits for a save asked for earlier in the step, and a save for an earlier load', async () => {
  const { game, slots } = slotted();
  const asked: Promise<unknown>[] = [];
  game
    .phase$('step')
    .subscribe(({ step }) => step === 2 && asked.push(slots.save('a'), slots.load('a'), slots.save('b')));
  game.step(9);
  await Promise.all(asked);
  expect((await slots.list()).map(({ step }) => step)).toEqual([2, 2]);
});
