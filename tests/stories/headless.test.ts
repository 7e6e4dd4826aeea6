import { readdirSync } from 'node:fs';
import { createGame, type Game, verifyDeterminism } from 'tickstage';
import { describe, expect, test } from 'vitest';
import { stories } from '../../stories/index.js';

/** Mashes the game's own keys, and wanders with the pointer. */
function mash(game: Game, steps: number, seed: number): void {
  const { random } = createGame({ objects: [], seed });
  const codes = ['MouseLeft', ...Object.values(game.input.bindings).map(([first]) => first)];
  for (let step = 0; step < steps; step++) {
    if (random.chance(0.15)) game.input.press(random.pick(codes));
    if (random.chance(0.25)) game.input.release(random.pick(codes));
    if (random.chance(0.1)) game.input.movePointer(random.int(game.width), random.int(game.height));
    game.step();
  }
}

// Rollback shows the duel's game.
describe.each(Object.entries(stories).filter(([id]) => id !== 'rollback'))('%s', (id, story) => {
  test.each([1, 2])('runs headless on the input of seed %i', (seed) => {
    const game = story.create();
    const faults: string[] = [];
    game.errors$.subscribe(({ message }) => faults.push(message));
    mash(game, 700, seed);
    expect(faults).toEqual(id === 'faults' ? [expect.stringMatching(/"clumsy".*tripped/)] : []);
    expect(game.stepCount).toBe(700);
    game.dispose();
  });

  test('passes verifyDeterminism', () => {
    expect(() => verifyDeterminism(story.create, { steps: 240, saveEvery: 7, rollback: 2 })).not.toThrow();
  });
});

test('each story is listed under the name of its file or folder', () => {
  const furniture = ['assets', 'gallery', 'shared', 'index', 'story'];
  const names = readdirSync(new URL('../../stories', import.meta.url)).map((file) => file.replace(/\.\w+$/, ''));
  expect(Object.keys(stories).sort()).toEqual(names.filter((name) => !furniture.includes(name)).sort());
});
