import { createGame, defineBehaviour, defineMachine, defineObject, defineRoom } from 'tickstage';
import { health, topDown } from 'tickstage/behaviours';
import { palette } from './assets/palette.js';
import { sprites } from './assets/sprites.js';
import { drawWithShadow } from './shared/drawing.js';
import { hall } from './shared/scenery.js';
import { addStick } from './shared/stick.js';
import { arrowsAndStick, stayInRoom } from './shared/walking.js';
import type { Story } from './story.js';

/** Catches fire from a torch, and takes damage until that burns out. */
const flammable = defineBehaviour({
  name: 'flammable',
  options: { milliseconds: 1200 },
  machine: defineMachine({
    initial: 'cold',
    states: {
      cold: { on: { 'collision.torch': 'alight' } },
      alight: { after: { burnsOut: 'cold' } },
    },
  }),
  delays: { burnsOut: (_me, _event, { options }) => options.milliseconds },
  during: {
    alight: {
      step: (me) => me.send({ type: 'damage' }),
      drawEnd: (me, gfx) => gfx.sprite('glow', me.x, me.y - 8, { tint: palette.orange, blend: 'add' }),
    },
  },
});

/** Shows the data of another behaviour. */
const hearts = defineBehaviour({
  name: 'hearts',
  on: {
    'health.hurt': (me) => (me.alpha = 0.5),
    'health.vulnerable': (me) => (me.alpha = 1),
    drawGui(me, gfx) {
      const hp = health.of(me)?.vars.hp ?? 0;
      for (let i = 0; i < hp; i++) gfx.sprite('heart', me.x + (i - (hp - 1) / 2) * 10, me.y - 26);
    },
  },
});

const Creature = defineObject({
  name: 'creature',
  behaviours: [health({ invulnerableSteps: 40 }), hearts, flammable],
  on: { draw: drawWithShadow, 'health.died': (me) => me.send({ type: 'heal', amount: 9 }) },
});

const Hero = defineObject({
  name: 'hero',
  parent: Creature,
  sprite: 'hero-idle',
  behaviours: [topDown({ speed: 1.5, acceleration: 0.2 }), health({ max: 5 })],
  on: {
    endStep(me) {
      stayInRoom(me);
      me.sprite = me.speed > 0 ? 'hero-run' : 'hero-idle';
      me.xScale = Math.sign(me.hSpeed) || me.xScale;
    },
  },
});

const Slime = defineObject({
  name: 'slime',
  parent: Creature,
  sprite: 'slime',
  behaviours: [flammable({ milliseconds: 600 })],
  on: { create: (me) => me.moveTo(290, me.y, 0.8), arrived: (me) => me.moveTo(320 - me.x, me.y, 0.8) },
});

const Torch = defineObject({ name: 'torch', sprite: 'torch' });

const room = defineRoom({
  ...hall,
  name: 'hall',
  instances: [
    { object: Hero, x: 70, y: 135 },
    { object: Slime, x: 120, y: 70 },
    { object: Torch, x: 160, y: 68 },
    { object: Torch, x: 160, y: 135 },
  ],
});

export default {
  title: 'Behaviours',
  about: 'Health, hearts, catching fire and walking are four pieces that any object can list, with its own options.',
  controls: { '← ↑ ↓ →': 'walk into a torch' },
  create: () => createGame({ sprites, objects: [Hero, Slime, Torch], rooms: [room], input: arrowsAndStick }),
  attach: addStick,
} satisfies Story;
