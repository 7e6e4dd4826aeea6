import { createGame, defineObject } from 'tickstage';
import { defineParticles, emitters, particles } from 'tickstage/particles';
import { compare, type Result } from '../measure.js';
import { CROWD } from '../walker.js';
import { contest, type Times, tickstage } from './contestant.js';
import { FOUNTAIN } from './fountain.js';
import { DISC } from './images.js';
import { phaserFountain } from './peers/phaser.js';
import { pixiFountain } from './peers/pixi.js';

const { perStep, life, speed, gravity, size, colours, x, y } = FOUNTAIN;
const Spout = defineObject({ name: 'spout' });
const drops = defineParticles({
  sprite: 'drop',
  life,
  speed,
  gravity: [0, gravity],
  overLife: { size, color: colours, alpha: [1, 0] },
});

/** Each engine rolls its own dice, so only the sum of each colour over the picture can be compared. */
function checkLikePicture(peer: string, ours: Times, theirs: Times): void {
  const ratios = [0, 1, 2].map((channel) => {
    const sum = ({ picture }: Times): number =>
      picture.reduce((all, each, at) => all + (at % 4 === channel ? each : 0), 0);
    return sum(theirs) / sum(ours);
  });
  console.info(`${peer}: its red, green and blue are ${ratios.map((ratio) => ratio.toFixed(2))} times ours.`);
  if (!ratios.every((ratio) => ratio > 0.8 && ratio < 1.25)) throw new Error(`${peer} has drawn another picture.`);
}

export async function particlesCase(): Promise<Result[]> {
  const game = createGame({
    objects: [Spout],
    plugins: [particles, emitters({ each: Spout, particles: drops, rate: perStep })],
    sprites: [
      { name: 'drop', image: DISC, width: CROWD.size, height: CROWD.size, origin: [CROWD.size / 2, CROWD.size / 2] },
    ],
    rooms: [{ name: 'square', width: CROWD.width, height: CROWD.height, instances: [{ object: Spout, x, y }] }],
  });
  const contestants = [await tickstage(game), await pixiFountain(DISC), await phaserFountain({ walker: DISC })];
  const [ours, pixi, phaser] = await contest(contestants, life, life);
  const live = game.plugin(particles).list().length;
  if (live !== perStep * life) throw new Error(`We have ${live} live particles.`);
  checkLikePicture('PixiJS', ours, pixi);
  checkLikePicture('Phaser', ours, phaser);
  return [
    compare("50,000 particles / PixiJS's ParticleContainer", ours.main, pixi.main, 1),
    compare("50,000 particles / Phaser's emitter", ours.main, phaser.main, 1),
  ];
}
