import { compare, type Result } from '../measure.js';
import { crowd, HEAD_START, type Images } from '../walker.js';
import { bullets } from './bullets.js';
import { type Contestant, checkSamePicture, contest, tickstage } from './contestant.js';
import { DISC, SOFT_SHADOW } from './images.js';
import { excaliburCrowd } from './peers/excalibur.js';
import { floorCrowd } from './peers/floor.js';
import { phaserBullets, phaserCrowd } from './peers/phaser.js';
import { pixiParticles, pixiZIndex } from './peers/pixi.js';
import { xstateCrowd } from './peers/xstate.js';

const COUNT = 10_000;
const WARM_UP = 25;
const FRAMES = 150;
const PLAIN = { walker: DISC };

interface Peer {
  readonly name: string;
  readonly start: (count: number, image: string) => Promise<Contestant>;
  readonly target?: number;
  readonly rasterisedTarget?: number;
}

const PEERS: readonly Peer[] = [
  { name: 'Phaser', start: (count) => phaserCrowd(count, PLAIN), target: 1 / 6, rasterisedTarget: 1 },
  { name: 'PixiJS with zIndex', start: pixiZIndex, target: 1 / 6 },
  { name: 'PixiJS particles, sorted by hand', start: pixiParticles, target: 1 },
  { name: 'Excalibur', start: excaliburCrowd },
  { name: 'Plain XState', start: xstateCrowd },
  { name: 'The floor: no engine', start: floorCrowd, target: 2 },
];

function ourCrowd(count: number, images: Images): Promise<Contestant> {
  const game = crowd(count, images);
  game.step(HEAD_START);
  return tickstage(game);
}

export async function crowdCase(): Promise<Result[]> {
  const contestants = [await ourCrowd(COUNT, PLAIN)];
  for (const { start } of PEERS) contestants.push(await start(COUNT, DISC));
  const [ours, ...theirs] = await contest(contestants, WARM_UP, FRAMES);
  for (const [i, { name }] of PEERS.entries()) checkSamePicture(name, ours, theirs[i]);
  return [
    ...PEERS.map(({ name, target }, i) => ({
      ...compare(`Crowd / ${name}`, ours.main, theirs[i].main, target),
      charted: name,
    })),
    ...PEERS.map(({ name, rasterisedTarget }, i) =>
      compare(`Crowd with rasterising / ${name}`, ours.rasterised, theirs[i].rasterised, rasterisedTarget),
    ),
  ];
}

export async function shadowsCase(): Promise<Result[]> {
  const images = { ...PLAIN, shadow: SOFT_SHADOW };
  const contestants = [await ourCrowd(COUNT, images), await phaserCrowd(COUNT, images)];
  const [ours, phaser] = await contest(contestants, WARM_UP, FRAMES);
  checkSamePicture('Phaser with shadows', ours, phaser);
  return [
    compare('Crowd with soft shadows / Phaser', ours.main, phaser.main, 1 / 3),
    compare('The same with rasterising', ours.rasterised, phaser.rasterised),
  ];
}

export async function multitudeCase(): Promise<Result[]> {
  const contestants = [await ourCrowd(10 * COUNT, PLAIN), await ourCrowd(COUNT, PLAIN)];
  const [large, small] = await contest(contestants, WARM_UP, 100);
  return [compare('Crowd of 100,000 / of 10,000', large.main, small.main, 12)];
}

export async function bulletsCase(): Promise<Result[]> {
  const [ours, group, list] = await contest(
    [await tickstage(bullets(DISC)), await phaserBullets(PLAIN, 'group'), await phaserBullets(PLAIN, 'list')],
    4 * WARM_UP,
    FRAMES,
  );
  // A pool draws its bullets in no set order, so only the covered area, where blue is, can be compared.
  for (const pool of [group, list]) checkSamePicture('Phaser with a pool', ours, pool, [2]);
  return [
    compare("500 bullets made and destroyed a step / Phaser's Group pool", ours.main, group.main, 1),
    compare('The same / Phaser with a list of free bullets', ours.main, list.main, 1),
  ];
}
