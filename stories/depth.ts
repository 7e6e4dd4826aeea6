import { type Blend, createGame, defineObject, defineRoom, maths } from 'tickstage';
import { palette } from './assets/palette.js';
import { sprites } from './assets/sprites.js';
import { label } from './shared/drawing.js';
import { meadow, Prop, props } from './shared/scenery.js';
import { addStick } from './shared/stick.js';
import { arrowsAndStick, Walker } from './shared/walking.js';
import type { Story } from './story.js';

const LIGHTS: [blend: Blend, tint: number][] = [
  ['normal', palette.cream],
  ['add', palette.orange],
  ['multiply', palette.gold],
  ['screen', palette.sky],
  ['subtract', palette.moss],
];

/** Circles the grove. Nothing here sorts: the layer does it, by y, for soft and blended draws too. */
const Wisp = defineObject({
  name: 'wisp',
  vars: { turn: 0 },
  on: {
    step(me) {
      me.vars.turn += 0.4;
      me.x = 160 + 115 * maths.cos(me.vars.turn);
      me.y = 112 + 44 * maths.sin(me.vars.turn);
    },
    draw({ x, y, blend, tint }, gfx) {
      gfx.sprite('shadow', x, y, { xScale: 0.5, yScale: 0.5 });
      gfx.circle(x, y - 22, 13, { blend, color: tint, alpha: 0.6 });
      gfx.sprite('glow', x, y - 22, { blend, tint });
      label(gfx, blend, x, y - 22, { size: 6 });
    },
  },
});

const room = defineRoom({
  ...meadow,
  name: 'grove',
  instances: [
    { object: Walker, x: 160, y: 118 },
    ...props('tree', [70, 108], [130, 86], [205, 92], [258, 120], [108, 146], [196, 170], [28, 150], [296, 70]),
    ...props('rock', [178, 128]),
  ],
  create(game) {
    for (const [i, [blend, tint]] of LIGHTS.entries()) {
      Object.assign(game.spawn(Wisp, { vars: { turn: i * 72 } }), { blend, tint });
    }
  },
});

export default {
  title: 'Depth and blending',
  about: 'Whatever stands lower is in front. Soft shadows and all five blend modes sort with the trees.',
  controls: { '← ↑ ↓ →': 'walk' },
  create: () => createGame({ sprites, objects: [Walker, Wisp, Prop], rooms: [room], input: arrowsAndStick }),
  attach: addStick,
} satisfies Story;
