import { readFileSync } from 'node:fs';
import { createGame, defineObject } from 'tickstage';
import { expect, test } from 'vitest';
import { createMachine } from 'xstate';

test("the README's example walks and dashes", async () => {
  const example = /```ts\n(.*?)```/s.exec(readFileSync('README.md', 'utf8'))![1].replace(/^import .*$/gm, '');
  const run = new Function(
    'createGame',
    'defineObject',
    'createMachine',
    'mount',
    `return (async () => { ${example}\n return game; })()`,
  );
  const game = await run(createGame, defineObject, createMachine, () => {});
  game.input.press('ArrowLeft');
  game.step(10);
  game.input.tap('Space');
  game.step(12);
  expect(game.get(1).x).toBe(320 - 10 * 2 - 12 * 8);
});
