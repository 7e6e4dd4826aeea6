import { readFileSync } from 'node:fs';
import { createGame, defineObject, record, replay } from 'tickstage';
import { storyOf } from 'tickstage/ink';
import { describe, expect, test } from 'vitest';
import { compiled, menu, readOn } from './playing.js';

const GEAR = 'LIST Gear = rope, lamp\nLIST Mood = calm, wild\nEXTERNAL rest()\nVAR bag = ()\nVAR other = ()\n';

test.for([
  ['an emptied global', '~ bag += lamp\n~ bag -= lamp\nOne.\n{LIST_INVERT(bag)}', 'rope, lamp'],
  ['an emptied temporary', '~ temp t = lamp\n~ t = ()\nOne.\n{LIST_ALL(t)}', 'rope, lamp'],
  ['an emptied parameter', '-> k(lamp - lamp)\n== k(p)\nOne.\n{LIST_ALL(p)}\n-> END', 'rope, lamp'],
  ['a list on the stack', '{lamp - slowly()}\n== function slowly\n~ rest()\n~ return 1', 'rope'],
  [
    'a list in two variables',
    '~ bag = lamp - lamp\n~ bag += lamp\n~ bag -= lamp\n~ other = calm\nOne.\n~ other = bag\n{LIST_ALL(bag)}',
    'rope, lamp',
  ],
  ['a wait in a function', 'One {quiet()}two\n== function quiet\n~ rest()', 'One two'],
])('%s is after a load what it is without one', async ([, ink, line]) => {
  const { open } = await compiled(GEAR + ink);
  const unbroken = open();
  const loaded = open(unbroken.game.save());
  expect([readOn(unbroken), readOn(loaded)]).toEqual([[line], [line]]);
});

describe('after a command has thrown', () => {
  async function faulted(ink) {
    let throws = true;
    const give = () => {
      if (throws) throw new Error('once');
    };
    const { open } = await compiled(`EXTERNAL give()\nEXTERNAL rest()\nVAR n = 0\nA\n${ink}`, { give });
    const run = open();
    run.game.errors$.subscribe(() => {});
    const before = run.game.save();
    run.story.advance();
    run.game.step(2);
    throws = false;
    return { ...run, before, open };
  }

  test('an earlier save goes on in the same game', async () => {
    const run = await faulted('~ n++\n~ give()\nB {n}');
    expect(run.game.first('tale').faulted).toBe(true);
    run.game.load(run.before);
    expect(readOn(run)).toEqual(['B 1']);
  });

  test('a story that runs again tries its line again, whole', async () => {
    const { game, open } = await faulted('B{rest()} and{give()} C');
    const migrate = ({ instances }) => void delete instances[0].faulted;
    expect(open(game.save(), { version: 2, migrate }).story.line).toBe('B and C');
  });
});

test('a rewind to before a story was spawned plays it again', async () => {
  const { Tale } = await compiled('One.\nTwo.');
  const Hero = defineObject({
    name: 'hero',
    on: { step: (me) => void (me.game.stepCount === 2 && me.game.gotoRoom('inn')) },
  });
  const rooms = [
    { name: 'road', instances: [{ object: Hero }] },
    { name: 'inn', instances: [{ object: Tale }] },
  ];
  const game = createGame({ objects: [Hero, Tale], rooms });
  const [recording, story] = [record(game), storyOf(game, Tale)];
  game.step(7);
  story.advance();
  game.step(5);
  recording.seek(5);
  expect(story.line).toBe('One.');
});

describe('files of format 1', () => {
  // Written by the first release, which played `ink` with the picks Buy, Look and Leave, and saved before Look.
  const { ink, save, recording, steps, hashes } = JSON.parse(
    readFileSync(new URL('format-1.json', import.meta.url), 'utf8'),
  );

  test('a save loads with its hash, and goes on', async () => {
    const loaded = (await compiled(ink)).open(save);
    expect([loaded.game.hash(), menu(loaded.story)]).toEqual([hashes.saved, ['Look', 'Leave']]);
    expect(readOn(loaded, 'Look', 'Leave').at(-1)).toBe('You have rope, lamp and 7 gold.');
  });

  test('a recording replays to its hash', async () => {
    const game = createGame({ objects: [(await compiled(ink)).Tale] });
    replay(game, recording);
    game.step(steps);
    expect(game.hash()).toBe(hashes.end);
  });

  test('a save takes an edited LIST, and is refused by name in an edited knot', async () => {
    const loaded = (await compiled(ink.replace('(rope), lamp', 'lamp, map, (rope)'))).open(save);
    expect(readOn(loaded, 'Leave').at(-1)).toBe('You have lamp, rope and 7 gold.');
    const edited = await compiled(ink.replace('* [Buy]', '* [Sell]\n* [Buy]'));
    expect(() => edited.open(save)).toThrow(/saved in the knot "shop"/);
  });
});
