import { expect, test } from 'vitest';
import { createPlatformer } from '../../stories/platformer/game.js';
import platformer from '../../stories/platformer/index.js';
import { Player } from '../../stories/platformer/player.js';

/** A ledge on the left, and a deep drop beside a wall on the right. */
const YARD = [...Array(5).fill('#.........#'), '#P........#', ...Array(12).fill('#######...#'), '###########'];
const LEDGE_Y = 96;

function start(game = createPlatformer(YARD)) {
  game.step(2);
  const player = game.first(Player)!;
  const is = (state: string) => player.matches(`playing.${state}`);
  const until = (state: string) => game.stepUntil(() => is(state), { max: 300 });
  return { game, input: game.input, player, is, until };
}

test('it runs up to speed, and stops', () => {
  const { game, input, player } = start();
  input.press('ArrowRight');
  game.step(10);
  expect(player.hSpeed).toBeCloseTo(1.9);
  input.release('ArrowRight');
  game.step(10);
  expect([player.hSpeed, player.y]).toEqual([0, LEDGE_Y]);
});

test('a held jump clears three tiles, and a tap less than one', () => {
  const [held, tapped] = (['press', 'tap'] as const).map((how) => {
    const { game, input, player, until } = start();
    input[how]('Space');
    game.step();
    game.stepUntil(() => player.vSpeed >= 0);
    const height = LEDGE_Y - player.y;
    until('ground');
    return height;
  });
  expect(held).toBeGreaterThan(48);
  expect(tapped).toBeGreaterThan(4);
  expect(tapped).toBeLessThan(16);
});

test.each([
  [4, true],
  [6, false],
])('coyote time: %i steps off a ledge, jumping is %s', (late, jumps) => {
  const { game, input, is, until } = start();
  input.press('ArrowRight');
  until('air.coyote');
  game.step(late);
  input.press('Space');
  game.step();
  expect(is('air.rising')).toBe(jumps);
});

test.each([
  [8, true],
  [45, false],
])('buffer: pressed %i pixels above the ground, a jump on landing is %s', (height, jumps) => {
  const { game, input, player, is, until } = start();
  input.press('Space');
  until('air.falling');
  input.release('Space');
  game.stepUntil(() => LEDGE_Y - player.y < height);
  input.press('Space');
  until('ground');
  game.step();
  expect(is('air.rising')).toBe(jumps);
});

test('it slides slowly down a wall, and jumps away from it', () => {
  const { game, input, player, is, until } = start();
  input.press('ArrowRight');
  until('wallSlide');
  game.step();
  const { x, y } = player;
  game.step(10);
  expect(player.y - y).toBeCloseTo(10.6, 0);
  input.press('Space');
  game.step(8);
  expect(is('wallJump')).toBe(true);
  expect(player.x).toBeLessThan(x - 15);
  expect(player.y).toBeLessThan(y - 15);
});

test('a dash is level and fast, and comes once between landings', () => {
  const { game, input, player, is, until } = start();
  input.press('Space');
  until('air.falling');
  const { x, y } = player;
  input.tap('KeyX');
  game.step(11);
  expect([player.x - x, player.y]).toEqual([55, y]);
  until('air');
  input.tap('KeyX');
  game.step();
  expect(is('dash')).toBe(false);
  until('ground');
  input.tap('KeyX');
  game.step();
  expect(is('dash')).toBe(true);
});

test('spikes send it back to the last checkpoint', () => {
  const { game, input, player } = start(createPlatformer(['#P.!..^#', '########']));
  input.press('ArrowRight');
  game.stepUntil(() => player.matches('hurt'), { max: 200 });
  game.stepUntil(() => player.matches('playing'), { max: 200 });
  expect(Math.abs(player.x - 56)).toBeLessThan(3);
});

test('the level can be finished by input alone, unhurt', () => {
  const { game, input, player, is, until } = start(platformer.create());
  const states = new Set<string>();
  player.state$.subscribe((state) => states.add(JSON.stringify(state)));
  const jump = () => {
    input.release('Space');
    game.step();
    input.press('Space');
    game.step();
  };
  const jumpAt = (x: number) => {
    game.stepUntil(() => player.x >= x && is('ground'), { max: 400 });
    jump();
  };
  const hold = (side: number) => {
    input.release(side > 0 ? 'ArrowLeft' : 'ArrowRight');
    input.press(side > 0 ? 'ArrowRight' : 'ArrowLeft');
  };

  hold(1);
  for (const x of [125, 266, 355, 590]) jumpAt(x);
  for (const side of [1, -1, 1, -1]) {
    hold(side);
    until('wallSlide');
    jump();
  }
  hold(1);
  jumpAt(728);
  until('air.falling');
  input.tap('KeyX');
  for (const x of [880, 968, 1062, 1150]) jumpAt(x);
  game.stepUntil(() => game.globals.won, { max: 300 });
  expect(states).not.toContain('"hurt"');
});
