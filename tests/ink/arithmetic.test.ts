import { createGame } from 'tickstage';
import { defineInkStory, storyOf } from 'tickstage/ink';
import { expect, test } from 'vitest';
import { compiled, readOn } from './playing.js';

// The expected values follow from C#'s `int` and `float`, which ink's reference runtime uses.
test.for([
  ['-7 / 2', '-3'],
  ['-7 % 2', '-1'],
  ['2147483647 + 1', '-2147483648'],
  ['123456789 * 987654321', '-67153019'],
  ['7 / (0.5 + 1.5)', '3.5'],
  ['7 / -2.0', '-3.5'],
  ['7 / MAX(2, 0.5)', '3.5'],
  ['7 / FLOOR(2.5)', '3.5'],
  ['7 / INT(2.5)', '3'],
  ['7 / FLOAT(2)', '3.5'],
  ['INT(-2.5)', '-2'],
  ['POW(3, 2) / 2', '4.5'],
  ['POW(2, -1)', '0.5'],
  ['0.1 + 0.2', '0.3'],
  ['0.1 + 0.2 == 0.3', 'true'],
  ['7 / 3.0', '2.3333333'],
  ['1.0 / 0', 'Infinity'],
  ['0.0 / 0', 'NaN'],
  ['true + true', '2'],
  ['"a" + 1', 'a1'],
])('%s is %s', async ([expression, value]) => {
  expect((await compiled(`{${expression}}`)).open().story.line).toBe(value);
});

test.for(['5 / 0', '0 / 0', '5 % 0'])('%s is a fault that names the knot', async (expression) => {
  const { open } = await compiled(`-> share\n== share\n{${expression}}\n-> END`);
  expect(() => open().game.step()).toThrow(`ink divides by zero (${expression}), in share.`);
});

test.for([
  ['0.5 - 2.5', '-3.5'],
  ['0.5 + 1.5', '3.5'],
  ['-1.0 / 0', '0'],
  ['0.0 / 0', 'NaN'],
  ['POW(2, 70)', '5.9292306e-21'],
])('the float %s survives a save wherever it is held', async ([expression, quotient]) => {
  const { open } = await compiled(`EXTERNAL rest()\nVAR g = 0\n~ g = ${expression}\n~ temp t = g
    {7 / (g + slowly())} {7 / g} {7 / t}\n* [Go] {7 / t}\n- -> END\n== function slowly\n~ rest()\n~ return 0`);
  const loaded = open(open().game.save());
  expect(readOn(loaded)).toEqual([`${quotient} ${quotient} ${quotient}`]);
  expect(readOn(open(loaded.game.save()), 'Go')).toEqual([quotient]);
});

test("a negative whole float in Inky's JSON stays a float", () => {
  const source = '{"inkVersion":21,"root":[["ev",7,-2.0,"/","out","/ev","\\n","end",null],"done",null]}';
  const Inky = defineInkStory({ name: 'inky', source });
  const game = createGame({ objects: [Inky] });
  game.spawn(Inky);
  expect(storyOf(game, Inky).line).toBe('-3.5');
});

test('an integer from the game that is too large for ink is not cut down', async () => {
  const run = (await compiled('VAR time = 0\nOne.\n{time + 1}')).open();
  run.story.variables.time = 5_000_000_000;
  expect(readOn(run)).toEqual(['5000000001']);
});
