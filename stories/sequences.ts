import { createGame, defineMachine, defineObject, defineRoom } from 'tickstage';
import { fromSequence, sequences, sequencesOf, skipSequence } from 'tickstage/sequences';
import { sprites } from './assets/sprites.js';
import { drawWithShadow, label } from './shared/drawing.js';
import { meadow, Prop, Puff, props } from './shared/scenery.js';
import type { Story } from './story.js';

const attack = fromSequence([
  { set: { sprite: 'hero-run', xScale: 1 } },
  {
    all: [
      { moveTo: [180, 100], speed: 1.5 },
      { camera: { x: 180, zoom: 1.5 }, over: 70, ease: 'sineInOut' },
    ],
  },
  { set: { sprite: 'hero-idle' } },
  { wait: 30 },
  { set: { sprite: 'hero-lunge' } },
  { tween: { x: 192 }, over: 6, ease: 'quadIn' },
  { send: { type: 'hit' }, to: 'slime' },
  { tween: { x: 240 }, over: 30, ease: 'expoOut', who: 'slime' },
  { set: { sprite: 'hero-run', xScale: -1 } },
  {
    all: [
      { moveTo: [70, 100], speed: 1.5 },
      { camera: { x: 160, zoom: 1 }, over: 70, ease: 'sineInOut' },
      [{ wait: 20 }, { moveTo: [206, 100], speed: 0.6, who: 'slime' }],
    ],
  },
  { set: { sprite: 'hero-idle', xScale: 1 } },
]);

const Knight = defineObject({
  name: 'knight',
  sprite: 'hero-idle',
  machine: defineMachine({
    initial: 'resting',
    states: {
      resting: { after: { '40 steps': 'attacking' } },
      attacking: { invoke: { id: 'attack', src: attack, onDone: 'resting' } },
    },
  }),
  on: {
    'pressed.skip': (me) => skipSequence(me, 'attack'),
    draw: drawWithShadow,
    drawGui(me, gfx) {
      const [running] = sequencesOf(me);
      const lines = running ? [`step ${running.step} of ${running.steps}`, ...running.doing] : ['resting'];
      for (const [i, line] of lines.entries()) label(gfx, line, 160, 128 + i * 11);
    },
  },
});

const Slime = defineObject({
  name: 'slime',
  sprite: 'slime',
  on: { hit: (me) => me.game.spawn(Puff, { x: me.x, y: me.y - 6 }), draw: drawWithShadow },
});

const room = defineRoom({
  ...meadow,
  name: 'meadow',
  instances: [
    { object: Slime, name: 'slime', x: 206, y: 100 },
    { object: Knight, x: 70, y: 100 },
    ...props('tree', [40, 66], [130, 60], [280, 70]),
  ],
});

export default {
  title: 'Sequences',
  about: 'An attack is one list of steps, which a state invokes. It can be skipped, and saved in the middle.',
  controls: { Space: 'skip to the end' },
  create: () =>
    createGame({
      sprites,
      objects: [Knight, Slime, Prop, Puff],
      rooms: [room],
      plugins: [sequences],
      input: { skip: ['Space', 'MouseLeft'] },
    }),
} satisfies Story;
