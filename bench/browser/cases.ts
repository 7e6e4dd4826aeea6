import { compare, percentile, type Result } from '../measure.js';
import { FOUNTAIN } from '../page/fountain.js';
import type { ContestantName } from '../page/main.js';
import { checkLikeScene, checkSamePicture, type Outcome } from './contest.js';

export interface Venue {
  play(names: readonly ContestantName[], warmUp: number, frames: number): Promise<Outcome[]>;
  /** The crowd as each bundler builds it, by the bundler's name. */
  playBundled(warmUp: number, frames: number): Promise<Record<string, Outcome>>;
}

const WARM_UP = 25;
const FRAMES = 150;

async function crowdAgainst(
  { play }: Venue,
  peers: readonly [ContestantName, name: string, target?: number, rasterisedTarget?: number][],
  frames: number,
): Promise<{ results: Result[]; outcomes: Outcome[] }> {
  const outcomes = await play(['crowd', ...peers.map(([peer]) => peer)], WARM_UP, frames);
  const [ours, ...theirs] = outcomes;
  for (const [i, [, name]] of peers.entries()) checkSamePicture(name, ours, theirs[i]);
  const results = peers.flatMap(([, name, target, rasterisedTarget], i) => [
    { ...compare(`Crowd / ${name}`, ours.main, theirs[i].main, target), charted: name },
    compare('The same with rasterising', ours.rasterised, theirs[i].rasterised, rasterisedTarget),
  ]);
  return { results, outcomes };
}

export const CASES: Record<string, (venue: Venue) => Promise<Result[]>> = {
  async crowd(venue) {
    const { results } = await crowdAgainst(
      venue,
      [
        ['floorCrowd', 'The floor: no engine', 2],
        ['phaserCrowd', 'Phaser', 1 / 8, 1],
        ['pixiParticles', 'PixiJS particles, sorted by hand', 1, 1],
        ['pixiZIndex', 'PixiJS with zIndex', 1 / 6],
        ['excalibur', 'Excalibur'],
        ['xstate', 'Plain XState'],
      ],
      100,
    );
    return results;
  },

  async tail({ play }) {
    const [ours, pixi] = (await play(['crowd', 'pixiParticles'], WARM_UP, 1000)).map(({ main }) => [
      percentile(main, 0.99),
    ]);
    return [compare("The crowd's 99th percentile over 1,000 frames / that of PixiJS's particles", ours, pixi, 0.5)];
  },

  async bundlers({ playBundled }) {
    const { 'Vite 8': base, ...others } = await playBundled(WARM_UP, FRAMES);
    return Object.entries(others).map(([name, outcome]) => {
      checkSamePicture(name, base, outcome);
      return compare(
        `The crowd from ${name} / from Vite 8`,
        outcome.main,
        base.main,
        name.includes('dev') ? undefined : 1.2,
      );
    });
  },

  async shadows({ play }) {
    const [ours, phaser] = await play(['shadows', 'phaserShadows'], WARM_UP, 100);
    checkSamePicture('Phaser with shadows', ours, phaser);
    return [
      compare('Crowd with soft shadows / Phaser', ours.main, phaser.main, 1 / 3),
      compare('The same with rasterising', ours.rasterised, phaser.rasterised),
    ];
  },

  async multitude({ play }) {
    const [large, small] = await play(['multitude', 'crowd'], WARM_UP, 100);
    return [compare('Crowd of 100,000 / of 10,000', large.main, small.main, 12)];
  },

  async horde({ play }) {
    const [ours, phaser, floor] = await play(['horde', 'phaserHorde', 'floorHorde'], WARM_UP, 100);
    checkLikeScene('Phaser', ours, phaser);
    checkLikeScene('The floor', ours, floor);
    return [
      compare('Horde / Phaser with Arcade physics', ours.main, phaser.main, 1 / 4),
      compare('Horde / its floor of typed arrays', ours.main, floor.main, 3),
    ];
  },

  async hordes({ play }) {
    const [large, small] = await play(['tenHordes', 'horde'], WARM_UP, 50);
    return [compare('Horde of 50,000 at one density / of 5,000', large.main, small.main, 12)];
  },

  async bullets({ play }) {
    const [ours, group, list] = await play(['bullets', 'phaserGroup', 'phaserList'], 4 * WARM_UP, FRAMES);
    // A pool draws its bullets in no set order, so only the covered area, where blue is, can be compared.
    for (const pool of [group, list]) checkSamePicture('Phaser with a pool', ours, pool, [2]);
    return [
      compare("500 bullets made and destroyed a step / Phaser's Group pool", ours.main, group.main, 1),
      compare('The same / Phaser with a list of free bullets', ours.main, list.main, 1),
    ];
  },

  async particles({ play }) {
    const { perStep, life } = FOUNTAIN;
    const [ours, pixi, phaser] = await play(['fountain', 'pixiFountain', 'phaserFountain'], 2 * life, 4 * life);
    if (ours.facts.live !== perStep * life) throw new Error(`We have ${ours.facts.live} live particles.`);
    checkLikeScene('PixiJS', ours, pixi);
    checkLikeScene('Phaser', ours, phaser);
    return [
      compare("50,000 particles / PixiJS's ParticleContainer", ours.main, pixi.main, 1),
      compare("50,000 particles / Phaser's emitter", ours.main, phaser.main, 1),
    ];
  },

  async lamplight({ play }) {
    const [{ main, facts }] = await play(['lamplight'], WARM_UP, 50);
    return [
      compare('Lamplight, lit: most draw calls in a frame / 12', [facts.calls], [12], 1, 'calls'),
      compare('Its frame with 2,500 monsters, main thread / a sixtieth of a second', main, [1000 / 60]),
    ];
  },

  async map({ play }) {
    const [large, small] = await play(['largeMap', 'smallMap'], 50, 100);
    return [compare('A frame of a 1,000×1,000 map / a 100×100 one, main thread', large.main, small.main, 1.5)];
  },
};
