import { Compiler } from 'inkjs/full';
import { createGame } from 'tickstage';
import { explore } from 'tickstage/explore';
import { defineInkStory } from 'tickstage/ink';
import { expect, test } from 'vitest';
import { oneOfEach } from '../../bench/planted/kit.js';

const HUB = `VAR coins = 0
EXTERNAL wait()
-> hub
=== hub
The square. # speaker: Ada
+ Beg[.] for a coin.
  ~ coins = MIN(coins + 1, 2)
  -> hub
+ {coins == 2} [Sail] -> sea
+ {coins > 5} [Fly] Wings. -> END
+ [Sleep]
  ~ wait()
  You leave with {coins} coins.
  -> END
=== sea
Open water. -> END`;

function tale(until) {
  const Tale = defineInkStory({
    name: 'tale',
    source: new Compiler(HUB).Compile().ToJson(),
    commands: { wait: () => ({ until }) },
  });
  return () => oneOfEach({ objects: [Tale] });
}

test('each ending comes once, by the fewest choices, and what was never shown is named', async () => {
  const { endings, unreached, unheard, exhaustive, deadEnds } = await explore(tale(5), { steps: 1200 });
  expect(endings.map(({ knot, line, choices }) => [knot, line, choices]).sort()).toEqual([
    ['hub', 'You leave with 0 coins.', ['Sleep']],
    ['sea', 'Open water.', ['Beg.', 'Beg.', 'Sail']],
  ]);
  expect(unreached).toMatchObject({ lines: ['tale.hub: Wings.'], choices: ['tale.hub: Fly'] });
  expect([unheard, exhaustive, deadEnds]).toEqual([[], true, []]);
});

test('a wait that nothing will end is a proved dead end, after the choice that led to it', async () => {
  const { deadEnds } = await explore(tale('tag.dawn'), { steps: 1200 });
  // It comes once, with however many coins one falls asleep.
  expect(deadEnds).toMatchObject([
    {
      proved: true,
      lastInput: expect.stringContaining('choose "Sleep"'),
      situation: expect.stringContaining('tale waits for tag.dawn'),
    },
  ]);
  expect(deadEnds[0].situation).not.toContain('c-');
});

test('the first line of a story that makeGame spawns counts as shown', async () => {
  const Tale = defineInkStory({ name: 'tale', source: new Compiler('One.\nTwo.').Compile().ToJson() });
  const make = () => createGame({ objects: [Tale] }).spawn(Tale).game;
  expect((await explore(make, { steps: 50 })).unreached.lines).toEqual([]);
});
