import { createGame, defineObject } from 'tickstage';
import { mount } from 'tickstage/browser';
import { expect, test } from 'vitest';
import { createMachine } from 'xstate';

const machine = createMachine({
  initial: 'walking',
  states: { walking: { initial: 'rested', states: { rested: {} } } },
});

function run(config) {
  const Player = defineObject({ name: 'player', machine, ...config });
  const game = createGame({ objects: [Player], input: { left: 'ArrowLeft', Fire: 'Fire' } });
  game.spawn(Player);
  game.step(2);
  return game;
}
const eachStep = (step) => ({ on: { step } });

test.each([
  ['a handler outside "on"', { step() {} }, 'has "step" among its options. Handlers belong in "on"'],
  ['a transition among the handlers', { on: { 'pressed.left': 'walking' } }, 'belongs in the machine'],
  ['a state without an event', { during: { walking() {} } }, '"during.walking" of object "player" must hold functions'],
  ['a collision with nothing named', { on: { collision() {} } }, 'Write "collision.OBJECT", or "collision.*"'],
  ['a nested state by its own name', { during: { rested: {} } }, 'Give its whole path: "walking.rested"'],
  ['the same in matches', eachStep((me) => me.matches('rested')), 'Give its whole path: "walking.rested"'],
  [
    'a place without its names',
    eachStep((me) => me.game.spawn(me.object, 10, 20)),
    'spawn needs an object of options, but got 10',
  ],
  [
    "a tag by its handler's name",
    eachStep((me) => me.game.broadcast('tag.scored')),
    'Broadcast "scored" without "tag."',
  ],
  ["text in GameMaker's order", { on: { draw: (_, gfx) => gfx.text(1, 2, 'Hi') } }, 'The order is text, x, y'],
])('%s', (_, config, message) => {
  expect(() => run(config)).toThrow(message);
});

test("a parent's state in a child with another machine", () => {
  const parent = defineObject({
    name: 'body',
    machine: createMachine({ initial: 'hurt', states: { hurt: {} } }),
    ...eachStep((me) => me.matches('hurt')),
  });
  expect(() => run({ parent })).toThrow(/no state "hurt".*in inherited code, ask hasStateTag/);
});

test('pressing an action in place of a key, unless that is a code too', () => {
  const game = run({});
  expect(() => game.input.tap('left')).toThrow('take one of its codes, such as "ArrowLeft"');
  game.input.press('Fire');
  game.step();
  expect(game.input.held('Fire')).toBe(true);
});

test('mounting in Node', async () => {
  await expect(mount(run({}))).rejects.toThrow('mount needs a browser. In Node, leave it out and call game.step().');
});
