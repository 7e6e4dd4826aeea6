import { verifyDeterminism } from 'tickstage';
import { expect, test } from 'vitest';
import { Hero } from '../../stories/lamplight/hero.js';
import story from '../../stories/lamplight/index.js';
import { Menu } from '../../stories/lamplight/menu.js';
import { Ghoul, Hound, Monster, Reaper } from '../../stories/lamplight/monsters.js';
import { Night } from '../../stories/lamplight/night.js';
import { Gem } from '../../stories/lamplight/pickups.js';
import { NIGHT_STEPS } from '../../stories/lamplight/types.js';
import { needed, UPGRADE_NAMES } from '../../stories/lamplight/upgrades.js';
import { Wisp } from '../../stories/lamplight/weapons.js';
import { playLamplight } from './lamplight-bot.js';

const HEADLESS = { draw: false };

function atNight() {
  const game = story.create();
  game.start({ room: 'graveyard' });
  return game;
}

test('a bot goes from the title through its first half minute, and grows stronger', () => {
  const game = story.create();
  while (game.globals.steps < 1800 && game.stepCount < 2400) {
    playLamplight(game);
    game.step(1, { draw: game.stepCount % 30 === 0 });
  }
  const { steps, slain, level, ranks } = game.globals;
  expect(steps).toBe(1800);
  expect(slain).toBeGreaterThan(30);
  expect(Object.values(ranks).reduce((sum, rank) => sum + rank)).toBe(level);
  expect(level).toBeGreaterThan(2);
});

test('a ghoul finds its way round a wall', () => {
  const game = atNight();
  for (const each of game.all()) if (!each.is(Hero)) each.destroy();
  // The chapel's north wall lies between them.
  const [hero, ghoul] = [game.first(Hero)!, game.spawn(Ghoul, { x: 496, y: 300, vars: { pace: 1.5 } })];
  hero.teleport(496, 348);
  expect(game.raycast(ghoul.x, ghoul.y, hero.x, hero.y, 'walls')).toBeDefined();
  game.stepUntil(() => hero.vars.health.hp < 100, { max: 300, ...HEADLESS });
});

test('a chain of blasts ends inside a horde, and the gems of the slain heap up with all their worth', () => {
  const game = atNight();
  game.globals.ranks.pyre = 1;
  game.broadcast('onUpgrade', null, { name: 'pyre' });
  game.step(2, HEADLESS);
  // Along the western path, out of the hero's reach.
  const horde = Array.from({ length: 360 }, (_, i) =>
    game.spawn(Ghoul, { x: 100 + 9 * (i >> 3), y: 430 + 9 * (i % 8), vars: { pace: 0 } }),
  );
  for (const each of horde.slice(0, 16)) each.send({ type: 'hit', amount: 99, push: 0, shown: false });
  game.step(90, HEADLESS);
  const { slain } = game.globals;
  expect(slain).toBeGreaterThan(16);
  expect(slain).toBeLessThan(70);
  expect(game.count(Gem)).toBeLessThan(slain);
  expect(game.all(Gem).reduce((sum, gem) => sum + gem.vars.worth, 0)).toBe(slain);
});

test('a tap on a card takes its upgrade, and a tap beside the cards none', () => {
  const game = atNight();
  const menu = game.first(Menu)!;
  game.globals.experience = needed(1);
  game.stepUntil(() => menu.matches('cards.choosing'), HEADLESS);
  menu.vars.offer[2] = 'wisps';
  const tap = (x, y) => {
    game.input.movePointer(x, y);
    game.input.tap('Touch');
    game.step(4);
    return [game.paused, game.count(Wisp)];
  };
  expect(tap(360, 20)).toEqual([true, 0]);
  expect(tap(360, 130)).toEqual([false, 2]);
});

test.each([
  ['dawn burns the horde', (game) => (game.globals.steps = NIGHT_STEPS - 30), true],
  ['the hero falls', (game) => game.first(Hero).send({ type: 'damage', amount: 100 }), false],
])('%s, and the next night starts afresh', (_, end, wins) => {
  const game = atNight();
  game.step(10, HEADLESS);
  end(game);
  game.stepUntil(() => game.first(Night)!.matches('over'), { max: 300, ...HEADLESS });
  expect([game.count(Hero), game.count(Monster) === 0]).toEqual([Number(wins), wins]);
  for (const room of ['title', 'graveyard']) {
    game.input.tap('PadA');
    game.stepUntil(() => game.room.name === room, { max: 60 });
  }
  expect(game.globals).toEqual({ steps: 0, slain: 0, level: 1, experience: 0, ranks: { sparks: 1 } });
});

test('a fight with every weapon and a new level passes verifyDeterminism with rollback', () => {
  const inFight = () => {
    const game = atNight();
    const { x, y } = game.first(Hero)!;
    for (const name of UPGRADE_NAMES) {
      game.globals.ranks[name] = 2;
      game.broadcast('onUpgrade', null, { name });
    }
    game.globals.experience = needed(1) - 1;
    for (let i = 0; i < 30; i++)
      game.spawn([Reaper, Hound][i] ?? Ghoul, { x: x + 20 + 2 * i, y: y + (i % 5) * 9 - 18 });
    return game;
  };
  const input = (game, step) => {
    game.input.press('ArrowRight', Number(step % 40 < 20));
    if (step % 10 === 0) game.input.tap('Enter');
  };
  verifyDeterminism(inFight, { steps: 90, saveEvery: 17, rollback: 2, input });
});
