import { describe, expect, test } from 'vitest';
import { Fighter, Wave } from '../../stories/duel/fighter.js';
import { createDuel } from '../../stories/duel/game.js';
import { collect } from '../support/games.js';

/** Both players have joined, the fight has begun, and they stand this far apart. */
function fight(distance = 44) {
  const game = createDuel();
  for (const input of game.inputs) input.join();
  game.step(62);
  const [fox, hare] = game.all(Fighter);
  hare.x = fox.x + distance;
  const hold = (me, ...actions) => {
    for (const action of actions) me.input.press(me.input.bindings[action][0]);
  };
  const tap = (me, action) => me.input.tap(me.input.bindings[action][0]);
  return { game, fox, hare, hold, tap };
}

describe('the duel', () => {
  test('a blow stops time for a moment, and counts once', () => {
    const { game, fox, hare, tap } = fight();
    tap(fox, 'light');
    game.stepUntil(() => game.paused, { max: 10 });
    const { x } = hare;
    expect(game.stepUntil(() => !game.paused)).toBe(5);
    expect([hare.x, hare.matches('struck.reeling')]).toEqual([x, true]);
    game.step(30);
    expect([hare.vars.health, hare.matches('ready'), fox.matches('ready')]).toEqual([94, true, true]);
  });

  test.each([
    [['light'], ['right'], true],
    [['light'], ['right', 'down'], true],
    [['light'], ['left'], false],
    [['down', 'light'], ['right'], false],
    [['down', 'light'], ['right', 'down'], true],
    [['heavy'], ['right'], true],
    [['heavy'], ['right', 'down'], false],
  ])('%j against %j is blocked: %s', (attack, defence, isBlocked) => {
    const { game, fox, hare, hold } = fight();
    hold(fox, ...attack);
    hold(hare, ...defence);
    game.stepUntil(() => game.paused, { max: 30 });
    expect([hare.matches('blocking'), hare.vars.health === 100]).toEqual([isBlocked, isBlocked]);
  });

  test('a move that touches cancels into a stronger one, also on a press during the hit-stop', () => {
    const { game, fox, hare, tap } = fight();
    for (const action of ['light', 'heavy', 'special']) {
      tap(fox, action);
      game.stepUntil(() => !game.paused, { max: 20 });
      game.stepUntil(() => game.paused, { max: 30 });
    }
    expect([hare.vars.combo, hare.matches('struck.thrown'), game.count(Wave)]).toEqual([3, true, 0]);
    game.stepUntil(() => hare.matches('ready'), { max: 120 });
  });

  test('a move that misses cannot be cancelled', () => {
    const { game, fox, tap } = fight(150);
    tap(fox, 'light');
    game.step(7);
    tap(fox, 'heavy');
    game.step(5);
    expect(fox.matches('attacking.move.thrust')).toBe(true);
  });

  test('two blows in one step both land', () => {
    const { game, fox, hare, tap } = fight();
    for (const me of [fox, hare]) tap(me, 'light');
    game.step(40);
    expect([fox.vars.health, hare.vars.health, game.paused]).toEqual([94, 94, false]);
  });

  test('the computer plays whoever has not joined, to the end of a duel and into the next', () => {
    const game = createDuel(3);
    const rounds = collect(game.tag$('onRoundOver'));
    game.stepUntil(() => game.globals.wins.includes(2), { max: 15_000, draw: false });
    expect(game.all(Fighter).map(({ vars }) => vars.health)).toContain(0);
    expect(rounds.length).toBeGreaterThanOrEqual(2);
    game.step(300);
    expect(game.globals).toEqual({ round: 1, wins: [0, 0] });
  });
});
