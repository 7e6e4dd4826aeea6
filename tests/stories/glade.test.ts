import { expect, test } from 'vitest';
import { Hero } from '../../stories/glade/hero.js';
import glade from '../../stories/glade/index.js';
import { Pillar, REACH_PIXELS } from '../../stories/glade/pillar.js';
import { Slime, Swamp } from '../../stories/glade/slime.js';

function emptyGlade() {
  const game = glade.create();
  game.start();
  game.first(Swamp)!.destroy();
  return { game, hero: game.first(Hero)!, pillar: game.first(Pillar)! };
}

test.each([
  { where: 'inside', x: 270, y: 200, counted: 1 },
  { where: 'outside', x: 270, y: 290, counted: 0 },
])('the pillar counts $counted for a kill $where its ring', ({ x, y, counted }) => {
  const { game, hero, pillar } = emptyGlade();
  const heard: boolean[] = [];
  game.tag$('onEnemyDestroyed').subscribe(({ source }) => heard.push(pillar.distanceTo(source!) <= REACH_PIXELS));
  hero.teleport(x, y);
  const slime = game.spawn(Slime, { x: x + 22, y, vars: { hp: 1 } });
  game.input.tap('Space');
  game.stepUntil(() => !slime.exists, { max: 60 });
  expect(heard).toEqual([counted === 1]);
  expect(pillar.vars.kills).toBe(counted);
});

test('one swing takes one hit point', () => {
  const { game, hero } = emptyGlade();
  const slime = game.spawn(Slime, { x: hero.x + 18, y: hero.y });
  game.input.tap('Space');
  game.step(30);
  expect(slime.vars.hp).toBe(1);
});

test('a slime chases, crouches and leaps, and that costs one heart', () => {
  const { game, hero } = emptyGlade();
  const states: unknown[] = [];
  game.spawn(Slime, { x: hero.x + 60, y: hero.y }).state$.subscribe((state: any) => states.push(state.well));
  game.stepUntil(() => states.includes('resting'), { max: 300 });
  expect(states).toEqual(['roaming', 'chasing', 'crouching', 'leaping', 'resting']);
  expect(hero.vars.hearts).toBe(4);
});

test('the glade starts over when the hero falls', () => {
  const { game, hero } = emptyGlade();
  hero.vars.hearts = 1;
  hero.send({ type: 'hit', direction: 0 });
  game.stepUntil(() => !hero.exists, { max: 300 });
  expect(game.first(Hero)!.vars.hearts).toBe(5);
});
