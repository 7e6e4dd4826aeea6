import type { Game } from 'tickstage';
import { type ExploreOptions, explore, problemsOf } from 'tickstage/explore';
import { inspectGame } from 'tickstage/inspection';
import * as halt from '../../stories/halt/explore.js';
import * as platformer from '../../stories/platformer/explore.js';
import * as showcase from '../../stories/showcase/explore.js';
import { compare, type Result } from '../measure.js';
import { PLANTED } from '../planted/index.js';
import { meetsAtRandom } from '../planted/random-input.js';

const PLANTED_STEPS = 100_000;
const SEED = Number(process.env.SEED ?? 0);

/** Counts, and no times: the explorer and random input on games with one deep bug each. */
export async function planted(): Promise<Result[]> {
  let [missed, missedAtRandom, falseAlarms] = [0, 0, 0];
  for (const each of PLANTED) {
    const options = { ...each.options, steps: PLANTED_STEPS, seed: SEED };
    const isFound = each.isFound(await explore(() => each.make(false), options));
    const isMet = meetsAtRandom(each, PLANTED_STEPS, SEED);
    const twin = await explore(() => each.make(true), options);
    const alarms = problemsOf(twin).length;
    console.error(
      `${each.name}: explorer ${isFound ? 'found' : 'missed'}, random ${isMet ? 'met' : 'missed'}; ` +
        `its twin has ${alarms} certain findings and ${twin.deadEnds.length} dead ends. ${each.bug}.`,
    );
    missed += Number(!isFound);
    missedAtRandom += Number(!isMet);
    falseAlarms += Number(alarms > 0);
  }
  const { length } = PLANTED;
  return [
    compare('Planted bugs that the explorer misses / all', [missed], [length], 0.1, 'games'),
    compare(
      'Planted bugs found by the explorer / met by random input',
      [length - missed],
      [length - missedAtRandom],
      undefined,
      'games',
    ),
    compare('Mended twins with a certain finding / all', [falseAlarms], [length], 0, 'games'),
  ];
}

/** The game's time is that of its steps, and of the handlers that a send between steps runs, such as ink's. */
async function ownShare(name: string, makeGame: () => Game, options: ExploreOptions): Promise<Result> {
  let [inGame, depth, since] = [0, 0, 0];
  const enter = (): void => {
    if (depth++ === 0) since = performance.now();
  };
  const leave = (): void => {
    if (--depth === 0) inGame += performance.now() - since;
  };
  const makeTimed = (): Game => {
    const game = makeGame();
    const step = game.step.bind(game);
    inspectGame(game, new AbortController().signal).timeHandlers({ enter, leave });
    game.step = (...args) => {
      enter();
      step(...args);
      leave();
    };
    return game;
  };
  const start = performance.now();
  await explore(makeTimed, options);
  const whole = performance.now() - start;
  return compare(`Exploring ${name}: the explorer's own time / all`, [whole - inGame], [whole], 0.5);
}

export async function exploring(): Promise<Result[]> {
  const games = { 'the platformer': platformer, 'Forty Seconds': halt, Emberwake: showcase };
  const results: Result[] = [];
  for (const [name, { makeGame, exploreOptions }] of Object.entries(games))
    results.push(await ownShare(name, makeGame, { ...exploreOptions, steps: 60_000 }));
  const [tiny] = PLANTED;
  return [...results, await ownShare('a game of one instance', () => tiny.make(true), { steps: 60_000 })];
}
