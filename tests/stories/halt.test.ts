import { readdirSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { createGame, type Game, verifyDeterminism } from 'tickstage';
import { storyOf } from 'tickstage/ink';
import { describe, expect, test, vi } from 'vitest';
import { extractMessages } from '../../src/ink/text/extract.js';
import { compileInk } from '../../src/vite/compile-ink.js';
import { loadTranslation } from '../../src/vite/po.js';
import { portraits } from '../../stories/halt/assets.js';
import halt from '../../stories/halt/index.js';
import { at, PLATFORM } from '../../stories/halt/marks.js';
import { Tale } from '../../stories/halt/tale.js';
import { act, ending, isRoaming, type Plan, plans, play, TO_THE_TRAIN, tapAt } from './halt-reader.js';

/** Adults read fiction silently at about this pace. */
const WORDS_PER_MINUTE = 250;

function played(plan: Plan): Game {
  const game = halt.create();
  play(game, plan);
  return game;
}

const choicesOf = (game: Game) => storyOf(game, Tale).choices.map(({ text }) => text);

describe.each(Object.entries(plans))('the way to "%s"', (title, plan) => {
  test('gets there in about five minutes of reading and walking', () => {
    const game = played(plan);
    expect(ending(game)).toBe(title);
    const words = storyOf(game, Tale).backlog.flatMap(({ text }) => text.split(/\s+/)).length;
    const minutes = words / WORDS_PER_MINUTE + game.stepCount / game.stepsPerSecond / 60;
    expect(minutes).toBeGreaterThan(4);
    expect(minutes).toBeLessThan(6);
  });
});

test('a whole reading passes verifyDeterminism', () => {
  const plan = plans['Held at a Signal'];
  // Each run, also one just loaded, goes on with what was left to do after the step before.
  const todoAfter: string[][] = [[...plan]];
  const endings = new Set<string | undefined>();
  const input = (game: Game, step: number) => {
    todoAfter[step] = [...todoAfter[step - 1]];
    act(game, todoAfter[step]);
    endings.add(ending(game));
  };
  verifyDeterminism(halt.create, { steps: played(plan).stepCount + 30, saveEvery: 97, input });
  expect(endings).toContain('Held at a Signal');
});

test('dismissing an ending begins the story again, at sunset and without the sound of rain', () => {
  const game = played(plans.Twenty);
  const { rainSound } = game.first('weather')!.vars;
  const stop = vi.spyOn(game.audio, 'stop');
  game.step(40);
  game.input.tap('Enter');
  game.step(40);
  expect(stop).toHaveBeenCalledWith(rainSound);
  expect(game.first('weather')!.vars).toMatchObject({ night: 0, rain: 0 });
  play(game, plans['One Way']);
  expect(ending(game)).toBe('One Way');
});

test.each([1, 2, 3, 4])('a reader who wanders and picks at random comes to an ending (seed %i)', (seed) => {
  const { random } = createGame({ objects: [], seed });
  const game = played([]);
  for (let turns = 0; turns < 200 && !ending(game); turns++) {
    play(game, [random.pick(isRoaming(game) ? ['thrupp', 'pim', 'grey', 'lever', 'bench'] : choicesOf(game))]);
  }
  expect(Object.keys(plans)).toContain(ending(game));
});

test('only a player who has seen the lever can pull it', () => {
  const hasty = ['exist', 'thrupp', 'fraud', ...TO_THE_TRAIN];
  expect(choicesOf(played(hasty))).toEqual(['Open. Never mind the rule.', 'Closed. This is the last train.']);
  expect(choicesOf(played(['exist', 'lever', ...hasty.slice(1)]))).toContain('Run for the signal lever.');
});

test('the secret can be told after the confession, too', () => {
  const game = played([
    'exist',
    'thrupp',
    'fraud',
    'pim',
    'Hand over',
    'thrupp',
    'Tell her',
    ...TO_THE_TRAIN,
    'Closed',
  ]);
  expect(ending(game)).toBe('One Way');
});

test('the story waits for people to reach their marks, and sets the scene', () => {
  const game = played(plans.Twenty.slice(0, -1));
  expect(game.named('thrupp')).toMatchObject(at('cab'));
  expect(game.named('train')).toMatchObject(at('halt'));
  expect(game.named('grey')!.visible).toBe(false);
  expect(game.named('middle_lamp')!.vars.light).toBe(1);
  expect(game.first('weather')!.vars).toMatchObject({ night: 0.8, rain: 1 });
});

test.each([
  ['keyboard', 'ArrowRight', 'Enter'],
  ['gamepad', 'PadLeftStickRight', 'PadA'],
])('Nell walks up to Mr Grey by %s', (_, right, talk) => {
  const game = played(['exist']);
  const nell = game.named('nell')!;
  game.input.press(right);
  game.step(30);
  game.input.release(right);
  game.step(30);
  expect(nell.x).toBeCloseTo(at('watching').x + 36);
  game.input.tap(talk);
  game.step(60);
  expect(storyOf(game, Tale).line).toContain('tomato sauce');
  game.input.press(right);
  const { x } = nell;
  game.step(30);
  expect(nell.x).toBe(x);
});

test('a tap on the sea takes Nell to the edge of the platform, and no further', () => {
  const game = played(['exist']);
  tapAt(game, 300, 200);
  game.step(120);
  expect(game.named('nell')!.x).toBeCloseTo(300, 0);
  expect(game.named('nell')!.y).toBe(PLATFORM.bottom);
  expect(isRoaming(game)).toBe(true);
});

test('the French has every line of the script', async () => {
  const [ink, po] = ['main.ink', 'fr.po'].map((file) =>
    fileURLToPath(new URL(`../../stories/halt/ink/${file}`, import.meta.url)),
  );
  const { messages } = loadTranslation(po, await readFile(po), expect.unreachable);
  const translated = new Set(messages.filter(([, , text]) => text).map(([context, source]) => context + source));
  const lines = extractMessages(JSON.parse(await compileInk(ink, readFile)).root);
  expect(lines.filter(({ context, source }) => !translated.has(context + source))).toEqual([]);
});

test('the story uses every portrait, and no other', () => {
  const folder = new URL('../../stories/halt/ink/', import.meta.url);
  const text = readdirSync(folder).map((file) => readFileSync(new URL(file, folder), 'utf8'));
  const used = Array.from(text.join('\n').matchAll(/# portrait: (\w+)/g), ([, name]) => name);
  expect(new Set(used)).toEqual(new Set(Object.keys(portraits)));
});
