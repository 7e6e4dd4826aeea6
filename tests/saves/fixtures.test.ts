import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { expected, fromRecording, fromSave, fromSlots } from './fixtures.js';

test('a save of format 1 loads whole', () => {
  expect(fromSave()).toEqual(expected);
});

test('a recording of format 1 replays', () => {
  expect(fromRecording()).toEqual(expected);
});

test('slots of format 1 open', async () => {
  const list = [{ name: 'one', step: 52, meta: { chapter: 'Cellar', when: new Date(5) } }];
  expect(await fromSlots()).toEqual({ ...expected, list, read: new Set(['a']) });
});

test.for(['development', 'production'])("a child spawned inline is refused in XState's %s build", (build) => {
  const program = `
    import { createGame, defineObject } from 'tickstage';
    import { createMachine, spawnChild } from 'xstate';
    const Thing = defineObject({ name: 'thing', machine: createMachine({ entry: spawnChild(createMachine({}), { id: 'kid' }) }) });
    const game = createGame({ objects: [Thing] });
    game.spawn(Thing);
    console.log(import.meta.resolve('xstate').includes('development') ? 'development' : 'production');
    try { game.save(); } catch (error) { console.log(error.message); }`;
  const flags = ['--import=tsx', `--conditions=${build}`, '--input-type=module', '--eval', program];
  expect(execFileSync(process.execPath, flags, { encoding: 'utf8' })).toMatch(
    new RegExp(`^${build}\n.*"kid" was spawned from inline logic`),
  );
});
