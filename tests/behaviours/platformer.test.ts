import { defineObject } from 'tickstage';
import { platformer } from 'tickstage/behaviours';
import { expect, test } from 'vitest';
import { logging, makeGame, thing, track } from '../support/games.js';

const Floor = defineObject({ name: 'floor', mask: { width: 100, height: 8 } });
const Ledge = defineObject({ name: 'ledge', parent: Floor, oneWay: true });

/** It stands at 50, 0 on a floor that ends at 100. */
function start(options: Parameters<typeof platformer>[0] = {}, floor: typeof Floor | typeof Ledge = Floor) {
  const log: string[] = [];
  const Hero = thing({
    mask: { x: -4, y: -12, width: 8, height: 12 },
    blockedBy: ['floor'],
    behaviours: [platformer(options)],
    on: logging(log, 'platformer.jumped', 'platformer.landed', 'platformer.dropped'),
  });
  const input = {
    left: 'ArrowLeft',
    right: 'ArrowRight',
    jump: 'Space',
    ...(options.down !== null && { down: 'ArrowDown' }),
  };
  const game = makeGame([Hero, Floor, Ledge], { input });
  const [ground, me] = [game.spawn(floor), game.spawn(Hero, { x: 50 })];
  game.step(2);
  log.length = 0;
  return { game, input: game.input, me, ground, log };
}

test('it runs up to speed, and stops', () => {
  const { game, input, me } = start({ acceleration: 0.5 });
  input.press('ArrowLeft');
  expect(track(game, 5, () => me.hSpeed)).toEqual([-0.5, -1, -1.5, -2, -2]);
  input.release('ArrowLeft');
  game.step(4);
  expect([me.hSpeed, me.vars.platformer.facing, me.vars.platformer.grounded]).toEqual([0, -1, true]);
});

test('a held jump clears three tiles, and a tap less than one', () => {
  const [held, tapped] = (['press', 'tap'] as const).map((how) => {
    const { game, input, me, log } = start({ down: null });
    input[how]('Space');
    const height = -Math.min(...track(game, 60, () => me.y));
    expect(log).toEqual(['platformer.jumped', 'platformer.landed']);
    return height;
  });
  expect(held).toBeGreaterThan(48);
  expect(tapped).toBeGreaterThan(4);
  expect(tapped).toBeLessThan(16);
});

test.each([
  [6, true],
  [7, false],
])('coyote time: after %i steps in the air, jumping is %s', (steps, jumps) => {
  const { game, input, me } = start();
  input.press('ArrowRight');
  game.stepUntil(() => !me.vars.platformer.grounded, { max: 99 });
  game.step(steps - 1);
  input.press('Space');
  game.step();
  expect(me.vSpeed < 0).toBe(jumps);
});

test('coyote time gives no second jump', () => {
  const { game, input, log } = start();
  for (let press = 0; press < 2; press++) {
    input.tap('Space');
    game.step(2);
  }
  expect(log).toEqual(['platformer.jumped']);
});

test.each([
  [6, true],
  [7, false],
])('buffer: pressed %i steps before it lands, a jump is %s', (steps, jumps) => {
  const { game, input, me, log } = start();
  me.teleport(50, -200.5);
  game.stepUntil(() => me.y >= -5 * steps, { max: 99 });
  input.press('Space');
  game.step(steps);
  expect(log).toEqual(['platformer.landed']);
  game.step();
  expect(log.includes('platformer.jumped')).toBe(jumps);
});

test.each([0, 3, -3])('down and jump drop it through a ledge that moves at %d', (vSpeed) => {
  const { game, input, me, ground, log } = start({}, Ledge);
  ground.vSpeed = vSpeed;
  input.press('ArrowDown');
  game.step(3);
  input.press('Space');
  game.step(40);
  expect([log, me.y > ground.y + 12]).toEqual([['platformer.dropped'], true]);
});

test('with a toe on solid ground it jumps instead', () => {
  const { game, input, log } = start({}, Ledge);
  game.spawn(Floor, { x: 53 });
  input.press('ArrowDown');
  input.press('Space');
  game.step();
  expect(log).toEqual(['platformer.jumped']);
});

test('it stays on the ground down a slope, and cannot jump off a steep one', () => {
  const { game, input, me, ground, log } = start();
  ground.mask = {
    points: [
      [0, 0],
      [60, 0],
      [160, 90],
      [200, 400],
      [0, 400],
    ],
  };
  input.press('ArrowRight');
  expect(track(game, 55, () => me.vars.platformer.grounded)).not.toContain(false);
  me.teleport(172, 100);
  input.release('ArrowRight');
  input.press('ArrowLeft');
  game.step(20);
  input.press('Space');
  game.step(3);
  expect(log).toEqual([]);
});

test('disabled it comes to rest, and suspended it leaves the velocity alone', () => {
  const { game, input, me } = start();
  input.press('ArrowRight');
  input.press('Space');
  me.vars.platformer.enabled = false;
  game.step(5);
  expect([me.x, me.y]).toEqual([50, 0]);
  me.vars.platformer.suspended = true;
  Object.assign(me, { gravity: 0, hSpeed: -5, vSpeed: -1 });
  game.step(4);
  expect([me.x, me.y]).toEqual([30, -4]);
});

test.each([{ gravity: 0 }, { coyoteSteps: -1 }, { jumpSpeed: Number.NaN }])('%j is refused', (options) => {
  expect(() => platformer(options)).toThrow(`The ${Object.keys(options)[0]} of platformer`);
});
