import { type Contestant, seat } from './contestant.js';
import { DISC, SOFT_SHADOW } from './images.js';

const COUNT = 10_000;
const PLAIN = { walker: DISC };
const SHADOWED = { ...PLAIN, shadow: SOFT_SHADOW };

/** A page runs the one that its address names, and loads no other's engine. */
const CONTESTANTS = {
  crowd: async () => (await import('./tickstage.js')).ourCrowd(COUNT, PLAIN),
  multitude: async () => (await import('./tickstage.js')).ourCrowd(10 * COUNT, PLAIN),
  shadows: async () => (await import('./tickstage.js')).ourCrowd(COUNT, SHADOWED),
  bullets: async () => (await import('./bullets.js')).ourBullets(DISC),
  horde: async () => (await import('./horde.js')).ourHorde(DISC, 1),
  tenHordes: async () => (await import('./horde.js')).ourHorde(DISC, 10),
  fountain: async () => (await import('./particles.js')).ourFountain(DISC),
  lamplight: async () => (await import('./lamplight.js')).litHorde(),
  largeMap: async () => (await import('./map.js')).scrollingMap(1000),
  smallMap: async () => (await import('./map.js')).scrollingMap(100),
  phaserCrowd: async () => (await import('./peers/phaser.js')).phaserCrowd(COUNT, PLAIN),
  phaserShadows: async () => (await import('./peers/phaser.js')).phaserCrowd(COUNT, SHADOWED),
  phaserGroup: async () => (await import('./peers/phaser.js')).phaserBullets(PLAIN, 'group'),
  phaserList: async () => (await import('./peers/phaser.js')).phaserBullets(PLAIN, 'list'),
  phaserFountain: async () => (await import('./peers/phaser.js')).phaserFountain(PLAIN),
  phaserHorde: async () => (await import('./peers/phaser-horde.js')).phaserHorde(DISC),
  pixiZIndex: async () => (await import('./peers/pixi.js')).pixiZIndex(COUNT, DISC),
  pixiParticles: async () => (await import('./peers/pixi.js')).pixiParticles(COUNT, DISC),
  pixiFountain: async () => (await import('./peers/pixi.js')).pixiFountain(DISC),
  excalibur: async () => (await import('./peers/excalibur.js')).excaliburCrowd(COUNT, DISC),
  xstate: async () => (await import('./peers/xstate.js')).xstateCrowd(COUNT, DISC),
  floorCrowd: async () => (await import('./peers/floor.js')).floorCrowd(COUNT, DISC),
  floorHorde: async () => (await import('./peers/floor-horde.js')).floorHorde(DISC),
} satisfies Record<string, () => Promise<Contestant>>;

export type ContestantName = keyof typeof CONTESTANTS;

window.seat = CONTESTANTS[location.hash.slice(1) as ContestantName]().then(seat);
