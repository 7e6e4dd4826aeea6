import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { everything } from './everything.js';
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

test('an older save lets a tween turn a box into the floor, until a restart or a new version of the game', () => {
  const sinks = (game, begin = () => {}) => {
    game.load(FORMATS[0].save);
    game.load(game.save());
    begin();
    game.resume();
    game.step();
    const hero = game.named('hero');
    Object.assign(hero, { angle: 0, vSpeed: 0 }).teleport(20, 60);
    hero.setAlarm('ring', 99);
    hero.tween({ angle: 0 }, 1, 'steps');
    game.step(20);
    hero.tween({ angle: -45 }, 5, 'steps');
    game.step(8);
    return hero.bbox.bottom > 80.5;
  };
  const [kept, restarted] = [everything(), everything()];
  const restart = () => [restarted.restart(), restarted.step()];
  expect([sinks(kept), sinks(restarted, restart), sinks(everything({ version: 2 }))]).toEqual([true, false, false]);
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
