import { verifyDeterminism } from 'tickstage';
import { expect, test } from 'vitest';
import { createPlatformer } from '../../stories/platformer/game.js';
import platformer from '../../stories/platformer/index.js';
import { Player } from '../../stories/platformer/player.js';
import { Lift } from '../../stories/platformer/things.js';
import levels from '../../stories/platformer/world.ldtk';

/** A ledge on the left, and a deep drop beside a wall on the right. */
const YARD = [...Array(5).fill('#.........#'), '#P........#', ...Array(12).fill('#######...#'), '###########'];

/** The game in a level that is drawn in letters: `#` ground, `P` player, `!` checkpoint, `^` spikes. */
function drawn(rows: string[], ...more) {
  const [level] = levels;
  const [ground] = level.layers!;
  const columns = rows[0].length;
  const letters = [...rows.join('')];
  const tiles = { ...ground.tiles!, columns, cells: letters.map((letter) => Number(letter === '#')) };
  const placed = letters.flatMap((letter, at) => {
    const object = { P: 'player', '!': 'checkpoint', '^': 'spikes' }[letter];
    return object ? { object, x: ((at % columns) + 0.5) * 16, y: (Math.floor(at / columns) + 1) * 16 } : [];
  });
  const size = { width: columns * 16, height: rows.length * 16 };
  return createPlatformer({ ...level, ...size, layers: [{ ...ground, tiles }], instances: [...placed, ...more] });
}

function start(game = drawn(YARD)) {
  game.step(2);
  const player = game.first(Player)!;
  const is = (state: string) => player.matches(`playing.${state}`);
  const until = (state: string) => game.stepUntil(() => is(state), { max: 300 });
  return { game, input: game.input, player, is, until };
}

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
  game.step(22);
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
  const { game, input, player } = start(drawn(['#P.!..^#', '########']));
  input.press('ArrowRight');
  game.stepUntil(() => player.matches('hurt'), { max: 200 });
  game.stepUntil(() => player.matches('playing'), { max: 200 });
  expect(Math.abs(player.x - 56)).toBeLessThan(3);
});

test('a lift that comes down on it hurts', () => {
  const rows = ['#...#', '#...#', '#.P.#', '#####'];
  const { game, player } = start(drawn(rows, { object: Lift, x: 16, y: 0, vars: { to: { cx: 1, cy: 2 }, steps: 30 } }));
  game.step(30);
  expect(player.matches('hurt')).toBe(true);
});

test('the level can be finished by input alone, unhurt', () => {
  const { game, input, player, is, until } = start(platformer.create());
  const [ferry, lift] = game.all(Lift);
  const states = new Set<string>();
  player.state$.subscribe((state) => states.add(JSON.stringify(state)));
  const waitFor = (done: () => boolean) => game.stepUntil(done, { max: 800 });
  const jump = () => {
    input.release('Space');
    game.step();
    input.press('Space');
    game.step();
  };
  const jumpAt = (x: number) => {
    waitFor(() => player.x >= x && is('ground'));
    jump();
  };
  const hold = (side: number) => {
    input.press('ArrowLeft', Number(side < 0));
    input.press('ArrowRight', Number(side > 0));
  };
  const runTo = (x: number) => {
    hold(1);
    waitFor(() => player.x >= x);
    hold(0);
  };

  runTo(350);
  expect([...states].filter((state) => state.includes('air'))).toEqual([]);
  hold(1);
  jumpAt(378);
  runTo(515);
  for (const y of [224, 176]) {
    jumpAt(0);
    until('ground');
    expect(player.y).toBe(y);
  }
  jump();
  runTo(640);
  input.press('ArrowDown');
  for (const y of [192, 272]) {
    jumpAt(0);
    until('ground');
    expect(player.y).toBe(y);
  }
  input.release('ArrowDown');
  runTo(720);
  waitFor(() => ferry.x > 740);
  waitFor(() => ferry.x === 736);
  runTo(755);
  waitFor(() => ferry.x === 880);
  hold(1);
  jumpAt(1070);
  for (const side of [1, -1, 1, -1]) {
    hold(side);
    until('wallSlide');
    jump();
  }
  hold(1);
  jumpAt(1208);
  waitFor(() => player.vSpeed >= 0);
  input.tap('KeyX');
  for (const x of [1360, 1448, 1542]) jumpAt(x);
  runTo(1610);
  waitFor(() => lift.y < 200);
  waitFor(() => lift.y === 208);
  runTo(1650);
  waitFor(() => lift.y === 96);
  hold(1);
  waitFor(() => game.globals.won);
  expect(states).not.toContain('"hurt"');
});

test.each([
  ['its hills', 72, 272],
  ['its ledges', 650, 128],
  ['a lift', 760, 272],
])('it is deterministic on %s, also with rollback', (_, x, y) => {
  const make = () => {
    const game = platformer.create();
    game.step();
    game.first(Player)!.teleport(x, y);
    return game;
  };
  verifyDeterminism(make, { steps: 100, saveEvery: 20, rollback: 8 });
});
