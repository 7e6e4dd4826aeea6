import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { expected, FORMATS, fromRecording, fromSave, fromSlots } from './fixtures.js';

test.for(FORMATS)('a save of format $version loads whole', (format) => {
  expect(fromSave(format)).toEqual(expected);
});

test.for(FORMATS)('a recording of format $version replays', (format) => {
  expect(fromRecording(format)).toEqual(expected);
});

test.for(FORMATS)('slots of format $version open', async (format) => {
  const list = [{ name: 'one', step: 52, meta: { chapter: 'Cellar', when: new Date(5) } }];
  expect(await fromSlots(format)).toEqual({ ...expected, list, read: new Set(['a']) });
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
