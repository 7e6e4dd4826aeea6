import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { type Game, record, verifyDeterminism } from 'tickstage';
import { mount } from 'tickstage/browser';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { codeBlocks, starterFiles, tutorialSteps, writeFiles } from '../../scripts/tutorial.js';

// The code runs as it is printed, but for the calls that need a browser.
vi.mock('tickstage/browser', () => ({ mount: vi.fn() }));
vi.mock('tickstage/inspector', () => ({ mountInspector: vi.fn() }));

const steps = tutorialSteps();
const examples = codeBlocks(readFileSync('README.md', 'utf8').replaceAll('\r\n', '\n'));
const folder = realpathSync(mkdtempSync(join(tmpdir(), 'tickstage-docs-')));
afterAll(() => rmSync(folder, { recursive: true }));

symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
writeFiles(folder, {
  'package.json': '{ "type": "module" }',
  'tsconfig.json': JSON.stringify({ extends: resolve('tsconfig.json'), include: ['readme', 'step-*'] }),
  ...Object.fromEntries(examples.map(({ code }, i) => [`readme/${i}.ts`, code])),
});
for (const [i, { files }] of steps.entries()) writeFiles(join(folder, `step-${i + 1}`), files);

let runs = 0;
/** Runs a file anew, and returns the game that it mounts. */
async function open(path: string): Promise<Game> {
  vi.mocked(mount).mockClear();
  await import(/* @vite-ignore */ `${join(folder, path)}?run=${runs++}`);
  const game = vi.mocked(mount).mock.calls[0][0];
  game.start();
  return game;
}
const after = (step: number) => open(`step-${step}/src/main.ts`);
const all = (game: Game, object: string) => game.all().filter((me) => me.object.name === object);
const one = (game: Game, object: string) => all(game, object)[0];
const score = (game: Game) => one(game, 'director').vars.score;

test('the README and every step of the tutorial type-check', () => {
  const { status, stdout } = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', folder]);
  expect([status, String(stdout)]).toEqual([0, '']);
});

test.each(examples.map((_, i) => i))("the README's example %i runs", async (i) => {
  await import(/* @vite-ignore */ join(folder, `readme/${i}.ts`));
});

test("the README's first example walks and dashes", async () => {
  const game = await open('readme/0.ts');
  game.input.press('ArrowLeft');
  game.step(10);
  game.input.tap('Space');
  game.step(12);
  expect(one(game, 'hero').x).toBe(320 - 10 * 2 - 12 * 8);
});

describe.each(steps.map(({ title }, i) => [title, i + 1] as const))('after "%s"', async (_, step) => {
  // This adds the tests that the reader has by then.
  await import(/* @vite-ignore */ join(folder, `step-${step}/src/game.test.ts`));

  test('random play faults nothing, and survives saving', async () => {
    const { makeGame } = await import(/* @vite-ignore */ join(folder, `step-${step}/src/game.ts`));
    verifyDeterminism(makeGame, { steps: 400, saveEvery: 50 });
  });
});

test('1: the page shows the starter as it is', () => {
  expect(steps[0].files).toEqual(starterFiles());
});

test('2: a tired player cannot dash, and nobody leaves the room', async () => {
  const game = await after(2);
  const dashes = (wait: number) => {
    game.step(wait);
    game.input.tap('Space');
    game.step();
    return one(game, 'player').matches('dashing');
  };
  expect([dashes(0), dashes(20), dashes(40)]).toEqual([true, false, true]);
  game.input.press('ArrowLeft');
  game.step(300);
  expect(one(game, 'player').x).toBe(10);
});

test('3 and 4: a star that is caught moves, and then also scores', async () => {
  const games = [await after(3), await after(4)];
  for (const game of games) {
    game.input.press('ArrowRight');
    game.stepUntil(() => one(game, 'star').x !== 480, { max: 60 });
  }
  expect(score(games[1])).toBe(1);
});

test('5: a hunter comes, chases, aims and lunges', async () => {
  const game = await after(5);
  expect(game.stepUntil(() => one(game, 'hunter'))).toBe(60);
  const states: unknown[] = [];
  one(game, 'hunter').state$.subscribe((state) => states.push(state));
  game.stepUntil(() => states.length >= 4, { max: 600 });
  // Still near, it aims again in the step in which its lunge ends.
  expect(states).toEqual(['chasing', 'aiming', 'lunging', 'chasing', 'aiming']);
});

test('6 and 7: a hunter ends the game, and then also makes sparks that fade', async () => {
  const games = [await after(6), await after(7)];
  for (const game of games) game.stepUntil(() => one(game, 'director').matches('over'), { max: 600 });
  expect(games.map((game) => all(game, 'spark').length)).toEqual([0, 48]);
  games[1].step(60);
  expect(all(games[1], 'spark')).toEqual([]);
});

test('6: a reader who is caught between two blocks can play again', async () => {
  const section = readFileSync('docs/tutorial.md', 'utf8').replaceAll('\r\n', '\n').split(/^## /m)[6];
  const files = { ...steps[4].files };
  let game = await after(5);
  for (const [i, { code }] of codeBlocks(section).entries()) {
    const [path] = /src\/\S+/.exec(code)!;
    files[path] = steps[5].files[path];
    writeFiles(join(folder, `block-${i}`), files);
    const save = game.save();
    game = await open(`block-${i}/src/main.ts`);
    game.load(save);
    game.step(600);
  }
  expect(all(game, 'player')).toEqual([]);
  game.input.tap('Enter');
  game.step(10);
  expect(all(game, 'player')).toHaveLength(1);
});

/** One step of a player who heads for the star, and dashes at a hunter that is near. */
function play(game: Game) {
  const me = one(game, 'player');
  const prey = me.matches('walking.rested') && all(game, 'hunter').find((hunter) => me.distanceTo(hunter) < 80);
  const { x, y } = prey || one(game, 'star');
  const keys = {
    ArrowLeft: x < me.x - 12,
    ArrowRight: x > me.x + 12,
    ArrowUp: y < me.y - 12,
    ArrowDown: y > me.y + 12,
  };
  for (const [key, down] of Object.entries(keys)) game.input.press(key, Number(down));
  game.step();
  if (prey) game.input.tap('Space');
}

test('the finished game is played by keys: scored in, lost, rewound, lost again and restarted', async () => {
  const game = await after(steps.length);
  const points = new Set<number>();
  game.tag$('scored').subscribe(({ args }) => points.add(args.points));
  const hashes: string[] = [];
  while (one(game, 'player') && game.stepCount < 20_000) {
    play(game);
    hashes[game.stepCount] = game.hash();
  }
  expect(points).toEqual(new Set([1, 3]));
  expect(one(game, 'director').state).toBe('over');

  const caughtAt = game.stepCount;
  game.step(200);
  game.input.tap('KeyR');
  game.step();
  expect([game.stepCount, game.hash()]).toEqual([caughtAt - 120, hashes[caughtAt - 120]]);
  expect([one(game, 'director').state, game.replaying]).toEqual(['playing', false]);

  game.stepUntil(() => !one(game, 'player'));
  expect(score(game)).toBeGreaterThan(0);
  const earlierLoss = game.stepCount;
  game.step(20);
  game.input.tap('Enter');
  game.stepUntil(() => one(game, 'player'));
  game.stepUntil(() => !one(game, 'player'));
  record(game).seek(earlierLoss + 10);
  game.input.tap('KeyR');
  game.step();
  expect(game.stepCount).toBe(earlierLoss - 120);

  game.stepUntil(() => !one(game, 'player'));
  game.input.tap('Enter');
  game.stepUntil(() => one(game, 'player'), { max: 10 });
  expect([score(game), all(game, 'hunter').length, one(game, 'director').state]).toEqual([0, 0, 'playing']);
});
