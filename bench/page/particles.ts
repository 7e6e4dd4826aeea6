import { createGame, defineObject } from 'tickstage';
import { defineParticles, emitters, particles } from 'tickstage/particles';
import { CROWD } from '../walker.js';
import type { Contestant } from './contestant.js';
import { FOUNTAIN } from './fountain.js';
import { tickstage } from './tickstage.js';

const { perStep, life, speed, gravity, size, colours, x, y } = FOUNTAIN;
const Spout = defineObject({ name: 'spout' });
const drops = defineParticles({
  sprite: 'drop',
  life,
  speed,
  gravity: [0, gravity],
  overLife: { size, color: colours, alpha: [1, 0] },
});

export async function ourFountain(image: string): Promise<Contestant> {
  const game = createGame({
    objects: [Spout],
    plugins: [particles, emitters({ each: Spout, particles: drops, rate: perStep })],
    sprites: [{ name: 'drop', image, width: CROWD.size, height: CROWD.size, origin: [CROWD.size / 2, CROWD.size / 2] }],
    rooms: [{ name: 'square', width: CROWD.width, height: CROWD.height, instances: [{ object: Spout, x, y }] }],
  });
  return { ...(await tickstage(game)), facts: () => ({ live: game.plugin(particles).list().length }) };
}
