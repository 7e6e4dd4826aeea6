import { record, replay, verifyDeterminism } from 'tickstage';
import { expect, test } from 'vitest';
import { Alerts } from '../../stories/overlay/alerts.js';
import { BERTHS, Duck } from '../../stories/overlay/duck.js';
import { Feed } from '../../stories/overlay/feed.js';
import story from '../../stories/overlay/index.js';

function quietPond() {
  const game = story.create();
  game.start();
  game.first(Feed).send({ type: 'toggle' });
  const give = (handle, peas) => game.broadcast('gave', null, { handle, peas });
  return { game, give, alerts: game.first(Alerts) };
}

test('alerts come one at a time: a goal first, and the waiting gifts of one giver as one', () => {
  const { game, give, alerts } = quietPond();
  const shown: unknown[] = [];
  game.select(() => alerts.vars.shown).subscribe((alert) => alert && shown.push(alert));
  give('ann', 1);
  game.step();
  give('bob', 2);
  game.broadcast('visited', null, { handle: 'cy' });
  give('bob', 100);
  game.step(1000);
  expect(shown).toEqual([
    { kind: 'gift', handle: 'ann', peas: 1 },
    { kind: 'goal', goal: 150 },
    { kind: 'gift', handle: 'bob', peas: 102 },
    { kind: 'visit', handle: 'cy' },
  ]);
  expect([alerts.state, game.globals]).toEqual(['idle', { peas: 163, goal: 300 }]);
});

test('a rush of givers leaves one duck in each berth, and nothing else behind', () => {
  const { game, give } = quietPond();
  const furniture = game.count() - game.count(Duck);
  for (let i = 0; i < 30; i++) give(`giver${i}`, 25);
  game.step(600);
  expect(game.all(Duck).map(({ vars }) => vars.handle)).toEqual([25, 26, 27, 28, 29].map((i) => `giver${i}`));
  expect(new Set(game.all(Duck).map(({ vars }) => vars.berth)).size).toBe(BERTHS.length);
  expect(game.count()).toBe(furniture + BERTHS.length);
});

test('the feed alone reaches a goal, and the queue keeps up with it for five minutes', () => {
  const game = story.create();
  let longest = 0;
  game.start();
  game
    .select(() => game.first(Alerts).vars.waiting.length)
    .subscribe((length) => (longest = Math.max(longest, length)));
  game.step(5 * 60 * 60, { draw: false });
  expect(game.globals.goal).toBeGreaterThan(150);
  expect(longest).toBeLessThan(6);
});

test('it is deterministic through its first goal', () => {
  const steps = story.create().stepUntil((game) => game.globals.goal > 150) + 200;
  expect(() => verifyDeterminism(story.create, { steps, saveEvery: 61 })).not.toThrow();
});

test("the page's gifts replay along with the feed's", () => {
  const [game, other] = [story.create(), story.create()];
  const recording = record(game);
  game.step(100);
  game.broadcast('gave', null, { handle: 'you', peas: 25 });
  game.step(400);
  replay(other, recording.export());
  other.step(500);
  expect(other.hash()).toBe(game.hash());
});
