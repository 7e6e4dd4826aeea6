import { Compiler } from 'inkjs/full';
import { createGame } from 'tickstage';
import { defineInkStory, mountDialogue, storyOf } from 'tickstage/ink';
import { expect, test } from 'vitest';
import { userEvent } from 'vitest/browser';
import { box, handFrames, show } from '../browser/support.js';
import { table } from '../net/support.js';
import { find, seen, texts, tool } from './support.js';

const allow = { 'ink.advance': true, 'ink.choose': true };

/** A match, and the box on the machine that `player` has. `pass` runs a frame for each tick. */
async function watched(ink, player, options = {}) {
  const frame = handFrames();
  const Tale = defineInkStory({ name: 'tale', source: new Compiler(ink).Compile().ToJson() });
  const rooms = [{ name: 'room', instances: [{ object: Tale }] }];
  const { join, run } = table({ server: true }, () => createGame({ objects: [Tale], rooms, players: 2 }));
  const { game, match, errors } = join({ player, allow });
  const view = await show(game, { parent: box('width:640px;height:360px') });
  mountDialogue(view, Tale, { charactersPerSecond: Infinity, ...options });
  let frames = 0;
  const pass = (ticks) => run(ticks, () => frame(50 * frames++));
  const seat = (player) => storyOf(join({ player, allow }).game, Tale);
  return { match, errors, pass, seat };
}

test("a spectator's box follows the players, and moves nothing", async () => {
  const ink = 'One.\n# mood: calm\n* [Left] Gone left.\n* [Right] Gone right.\n- -> END';
  const { match, errors, pass, seat } = await watched(ink, 'spectator', { auto: true });
  const [story] = [seat(0), seat(1)];
  pass(40);
  await userEvent.click(find('panel'));
  await userEvent.keyboard(' ');
  pass(10);
  expect([seen(), tool('Auto').ariaDisabled, tool('Skip').ariaDisabled]).toEqual(['One.', 'true', 'true']);
  while (story.status === 'line') {
    story.advance();
    pass(15);
  }
  expect([texts('choice'), find('choice').ariaDisabled]).toEqual([['Left', 'Right'], 'true']);
  find('choice').click();
  await userEvent.keyboard('1');
  tool('Log').click();
  expect(find('backlog').hidden).toBe(false);
  story.choose(1);
  pass(15);
  expect([seen(), errors]).toEqual(['Gone right.', []]);

  match.leave();
  pass(1);
  find('panel').click();
  expect(seen()).toBe(null);
});

test('a box that waits for the match to start does not ask to go on in every frame', async () => {
  const { errors, pass, seat } = await watched('# mood: calm\n* [Left] Gone left.\n- -> END', 0);
  pass(300);
  seat(1);
  pass(15);
  find('choice').click();
  pass(15);
  expect([seen(), errors]).toEqual(['Gone left.', []]);
});
