import { createGame, defineObject, defineRoom, type Instance, maths } from 'tickstage';
import { palette } from './assets/palette.js';
import { sprites } from './assets/sprites.js';
import { drawWithShadow, label } from './shared/drawing.js';
import { meadow } from './shared/scenery.js';
import type { Story } from './story.js';

/** What each model does with a wave that swings between −1 and 1. */
const LOOKS: Record<string, (me: Instance, wave: number) => void> = {
  imageSpeed: (me, wave) => (me.imageSpeed = 1 + wave),
  xScale: (me, wave) => (me.xScale = 2 * wave),
  yScale: (me, wave) => (me.yScale = 2 + wave * 0.6),
  angle: (me, wave) => (me.angle = wave * 35),
  tint: (me, wave) => (me.tint = wave > 0 ? palette.sky : palette.lime),
  alpha: (me, wave) => (me.alpha = 0.6 + wave * 0.4),
  blend: (me, wave) => (me.blend = wave > 0 ? 'add' : 'multiply'),
  sprite: (me, wave) => (me.sprite = wave > 0 ? 'hero-lunge' : 'hero-idle'),
};

const Model = defineObject({
  name: 'model',
  sprite: 'hero-run',
  vars: { look: '' },
  on: {
    step: (me) => LOOKS[me.vars.look](me, maths.sin(me.game.stepCount * 2)),
    draw: drawWithShadow,
    drawGui: (me, gfx) => label(gfx, me.vars.look, me.x, me.y + 13),
  },
});

const room = defineRoom({
  ...meadow,
  name: 'meadow',
  instances: Object.keys(LOOKS).map((look, i) => ({
    object: Model,
    x: 49 + (i % 4) * 74,
    y: i < 4 ? 62 : 142,
    xScale: 2,
    yScale: 2,
    vars: { look },
  })),
});

export default {
  title: 'Sprites',
  about: 'An instance animates its sprite by itself. Everything about its look is a plain field.',
  create: () => createGame({ sprites, objects: [Model], rooms: [room] }),
} satisfies Story;
