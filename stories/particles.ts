import { createGame, defineObject, defineRoom } from 'tickstage';
import { defineParticles, emitters, particles } from 'tickstage/particles';
import { palette as p } from './assets/palette.js';
import { sprites } from './assets/sprites.js';
import { hall, Prop } from './shared/scenery.js';
import { arrows, Walker } from './shared/walking.js';
import type { Story } from './story.js';

const flame = defineParticles({
  life: [20, 45],
  area: { radius: 3 },
  speed: [0.2, 0.7],
  spread: 50,
  size: [3, 7],
  overLife: { size: [1, 0.7, 0], color: [p.cream, p.gold, p.orange, p.red, p.wine] },
  layer: 'instances',
  rise: 0.3,
});

const heat = defineParticles({
  sprite: 'glow',
  life: 40,
  speed: 0.3,
  spread: 40,
  size: [0.7, 1.2],
  color: 0xff7010,
  overLife: { alpha: [0, 0.3, 0] },
  blend: 'add',
});

/** Each drop sorts by the ground beneath it, so walk through them. */
const water = defineParticles({
  life: 70,
  speed: [0.1, 0.6],
  rise: [2.2, 2.9],
  fall: 0.09,
  size: [1.5, 3],
  color: [p.blue, p.sky, p.ice],
  overLife: { alpha: [1, 1, 1, 1, 0] },
  layer: 'instances',
});

const coins = defineParticles({
  sprite: 'coin',
  frames: 'loop',
  count: [8, 14],
  life: [50, 80],
  speed: [0.5, 2],
  rise: [2, 3.5],
  fall: 0.16,
  overLife: { speed: [1, 0.5, 0, 0], size: [1, 1, 1, 1, 0] },
  layer: 'instances',
});

const numbers = defineParticles({
  text: { size: 10, weight: 'bold', outline: p.ink },
  life: 50,
  speed: 1.4,
  spread: 30,
  overLife: { speed: [1, 0], color: [p.cream, p.gold], alpha: [1, 1, 0] },
});

const Torch = defineObject({ name: 'torch', parent: Prop, sprite: 'torch' });
const Fountain = defineObject({ name: 'fountain', parent: Prop, sprite: 'rock' });

const Spender = defineObject({
  name: 'spender',
  parent: Walker,
  on: {
    create: (me) => me.setAlarm('spend', 20),
    'pressed.spend': (me) => me.setAlarm('spend', 1),
    'alarm.spend'(me) {
      me.game.plugin(particles).burst(coins, me, { z: 10 });
      me.game.plugin(particles).text(numbers, me.game.random.int(10, 99), me, { z: 24 });
      me.setAlarm('spend', 150);
    },
  },
});

const room = defineRoom({
  ...hall,
  name: 'hall',
  instances: [
    { object: Spender, x: 100, y: 130 },
    { object: Fountain, x: 190, y: 110 },
    ...[40, 280].map((x) => ({ object: Torch, x, y: 80 })),
  ],
});

const streams = emitters(
  { each: Torch, particles: flame, rate: 1.5, z: 16 },
  { each: Torch, particles: heat, rate: 0.15, z: 18 },
  { each: Fountain, particles: water, rate: 8, z: 8 },
);

export default {
  title: 'Particles',
  about: 'Streams, bursts and floating numbers, sorted among the sprites. They are in no save, yet they rewind.',
  controls: { '← ↑ ↓ →': 'walk', Space: 'throw coins' },
  create: () =>
    createGame({
      sprites,
      objects: [Walker, Spender, Prop, Torch, Fountain],
      rooms: [room],
      plugins: [particles, streams],
      input: { ...arrows, spend: ['Space', 'PadA', 'MouseLeft', 'Touch'] },
    }),
} satisfies Story;
