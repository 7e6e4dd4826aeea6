import { createGame, defineObject, defineRoom, maths, type Pass } from 'tickstage';
import { bloom, definePass, grading, postProcessing, vignette } from 'tickstage/effects';
import { palette } from './assets/palette.js';
import { sprites } from './assets/sprites.js';
import { label } from './shared/drawing.js';
import { meadow, Prop, props } from './shared/scenery.js';
import type { Story } from './story.js';

const underwater = definePass({
  name: 'underwater',
  uniforms: { sway: 1.5, water: { color: 0x58b8ff } },
  fragment: `
    vec4 shade(vec4 color) {
      vec2 at = uv * size;
      vec4 found = pictureAt(uv + sway * sin(at.yx * 0.12 + time * 2.5) / size);
      float ripples = sin(at.x * 0.2 + 2.0 * sin(at.y * 0.17 + time)) * sin(at.y * 0.3 + 2.0 * sin(at.x * 0.11 - time));
      return vec4(found.rgb * water + vec3(0.0, 0.05, 0.22) + 0.14 * pow(1.0 - abs(ripples), 10.0), 1.0);
    }`,
});

const LOOKS: [name: string, passes: Pass[]][] = [
  ['no passes', []],
  [
    'bloom, vignette',
    [bloom.with({ threshold: 0.72, strength: 4.5, radius: 14 }), vignette.with({ strength: 0.9, color: 0x0c0a20 })],
  ],
  [
    'grading',
    [grading.with({ saturation: 0.1, brightness: 1.5, contrast: 1.2, tint: 0xffdcaa, lift: 0x28140c }), vignette],
  ],
  ['your own', [underwater]],
];

const Firefly = defineObject({
  name: 'firefly',
  vars: { turn: 0 },
  on: {
    step(me) {
      me.vars.turn += 0.6;
      me.x = 80 + 62 * maths.cos(me.vars.turn);
      me.y = 52 + 26 * maths.sin(me.vars.turn * 2 + me.id * 50);
    },
    draw: (me, gfx) => gfx.circle(me.x, me.y, 2, { color: me.id % 2 ? 0xe0ff70 : 0x70e8ff, layer: 'air' }),
  },
});

const Captions = defineObject({
  name: 'captions',
  on: {
    drawGui(_, gfx) {
      gfx.rect(159.5, 0, 1, 180, { color: palette.ink });
      gfx.rect(0, 89.5, 320, 1, { color: palette.ink });
      for (const [i, [name]] of LOOKS.entries()) label(gfx, name, 80 + (i % 2) * 160, 82 + (i >> 1) * 90);
    },
  },
});

const room = defineRoom({
  name: 'camp',
  width: 320,
  height: 180,
  layers: [{ ...meadow.layers[0], tint: 0x8088b8 }, { name: 'instances' }, { name: 'air' }],
  cameras: LOOKS.map((_, i) => ({ viewport: { x: (i % 2) * 160, y: (i >> 1) * 90, width: 160, height: 90 } })),
  instances: [
    { object: Captions },
    ...props('tree', [20, 56], [142, 60]).map((tree) => ({ ...tree, tint: 0x9098c0 })),
    ...props('torch', [56, 50], [104, 50]),
    ...props('hero-idle', [80, 62]).map((hero) => ({ ...hero, tint: 0xc8c0c0 })),
    ...props('gem', [80, 24]),
    ...[0, 70, 150, 220, 290].map((turn) => ({ object: Firefly, vars: { turn } })),
  ],
});

export default {
  title: 'Post-processing',
  about: 'Four cameras on one camp, each with its own passes. The captions are drawn above them, and stay sharp.',
  create: () =>
    createGame({
      sprites,
      objects: [Prop, Firefly, Captions],
      plugins: [postProcessing((_, camera) => LOOKS[camera][1])],
      rooms: [room],
    }),
} satisfies Story;
