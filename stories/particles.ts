import { createGame, defineObject, defineRoom } from 'tickstage';
import { drawLight } from 'tickstage/effects';
import { defineParticles, emitters, particles } from 'tickstage/particles';
import { palette as p } from './assets/palette.js';
import { sprites } from './assets/sprites.js';
import { meadow, Prop, props } from './shared/scenery.js';
import { addStick } from './shared/stick.js';
import { arrowsAndStick, Walker } from './shared/walking.js';
import type { Story } from './story.js';

const flame = defineParticles({
  life: [20, 45],
  area: { radius: 3 },
  speed: [0.2, 0.7],
  spread: 50,
  size: [3, 7],
  overLife: { size: [1, 0.7, 0], color: [p.cream, p.gold, p.orange, p.red, p.wine] },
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
  count: [12, 16],
  life: [50, 80],
  speed: [0.5, 2],
  rise: [1.6, 2.8],
  fall: 0.16,
  overLife: { speed: [1, 0.5, 0, 0], size: [1, 1, 1, 1, 0] },
  layer: 'instances',
});

const numbers = defineParticles({
  text: { size: 12, weight: 'bold', outline: p.ink },
  life: 50,
  speed: 1.4,
  spread: 30,
  overLife: { speed: [1, 0], color: [p.cream, p.gold], alpha: [1, 1, 0] },
});

const fireflies = defineParticles({
  life: [90, 180],
  area: { width: 320, height: 180 },
  speed: [0.05, 0.2],
  size: [1, 2],
  color: [p.lime, p.gold],
  overLife: { alpha: [0, 1, 0.3, 1, 0] },
});

const Torch = defineObject({
  name: 'torch',
  parent: Prop,
  sprite: 'torch',
  on: {
    draw({ x, y }, gfx) {
      drawLight(gfx, x, y - 10, { radius: 100, color: 0xffa860 });
      gfx.self();
    },
  },
});

/** From the bank inward. */
const POOL = [
  [50, p.dusk],
  [48, p.stone],
  [44, p.navy],
  [36, p.blue],
];

const Fountain = defineObject({
  name: 'fountain',
  parent: Prop,
  sprite: 'rock',
  on: {
    drawBegin({ x, y, game }, gfx) {
      for (const [radius, color] of POOL) gfx.circle(x, y - 2, radius, { color, yScale: 0.62 });
      for (const head of [0, 30, 60]) {
        const spread = ((game.stepCount + head) % 90) / 90;
        gfx.circle(x, y - 2, 8 + 35 * spread, { color: p.sky, outline: 1.5, yScale: 0.62, alpha: 1 - spread });
      }
    },
    draw({ x, y }, gfx) {
      drawLight(gfx, x, y - 20, { radius: 85, color: 0xb0e0ff });
      gfx.self();
    },
  },
});

const Spender = defineObject({
  name: 'spender',
  parent: Walker,
  on: {
    create: (me) => me.setAlarm('spend', 20),
    'pressed.spend': (me) => me.setAlarm('spend', 1),
    'alarm.spend'(me) {
      me.game.plugin(particles).burst(coins, me, { z: 10 });
      me.game.plugin(particles).text(numbers, `+${me.game.random.int(10, 99)}`, me, { z: 44 });
      me.setAlarm('spend', 150);
    },
  },
});

const room = defineRoom({
  ...meadow,
  name: 'spring',
  layers: [...meadow.layers, { name: 'instances' }, { name: 'dark', light: { ambient: 0x585c98, resolution: 1 } }],
  instances: [
    { object: Spender, x: 100, y: 134 },
    { object: Fountain, x: 200, y: 118 },
    { object: Torch, x: 62, y: 112 },
    { object: Torch, x: 276, y: 100 },
    ...props('tree', [22, 62], [72, 44], [150, 40], [246, 46], [302, 58], [10, 186], [306, 190]),
    ...props('bush', [112, 46], [200, 36], [48, 168], [258, 172]),
  ],
});

const streams = emitters(
  { each: Torch, particles: flame, rate: 1.5, z: 16 },
  { each: Torch, particles: heat, rate: 0.15, z: 18 },
  { each: Fountain, particles: water, rate: 8, z: 8 },
  { each: Fountain, particles: fireflies, rate: 0.25 },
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
      input: { ...arrowsAndStick, spend: ['Space', 'PadA', 'MouseLeft', 'Touch'] },
    }),
  attach: addStick,
} satisfies Story;
