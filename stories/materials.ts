import { createGame, defineObject, defineRoom, type Gfx, type Instance, type LookOptions } from 'tickstage';
import { defineMaterial, dissolve, outline, paletteSwap } from 'tickstage/effects';
import { palette as p } from './assets/palette.js';
import { sprites } from './assets/sprites.js';
import { label } from './shared/drawing.js';
import { hall } from './shared/scenery.js';
import type { Story } from './story.js';

const costumes = paletteSwap(
  [p.red, p.orange, p.wine, p.blue, p.navy],
  [p.grass, p.lime, p.moss, p.clay, p.earth],
  [p.violet, p.pink, p.plum, p.mist, p.slate],
);

// Edit it under `npm start`: the game goes on, with the new shader or with the line that is wrong.
const hologram = defineMaterial({
  name: 'hologram',
  uniforms: { glow: { color: p.sky } },
  params: { jitter: 0 },
  margin: 3,
  fragment: `
    vec4 shade(vec4 color) {
      float row = floor(texel.y);
      vec4 found = spriteAt(texel + vec2(round(sin(row * 0.9 + time * 7.0) * jitter), 0.0));
      float lines = 0.75 + 0.25 * sin(texel.y * 6.283 - time * 9.0);
      return vec4(glow * (0.45 + dot(found.rgb, vec3(0.45))), found.a * lines);
    }`,
});

/** Stands with its name under it. Its `amount` is tweened up and down, so it is saved and rewound like any number. */
function exhibit(name: string, look: (amount: number) => LookOptions, onTurn?: (me: Instance) => void) {
  const swing = (me: Instance<{ amount: number }>): void => {
    me.tween({ vars: { amount: me.vars.amount < 0.5 ? 1 : 0 } }, 80, 'steps', { id: 'swing', ease: 'sineInOut' });
    onTurn?.(me);
  };
  return defineObject({
    name,
    sprite: 'hero-idle',
    vars: { amount: 0 },
    on: {
      create: swing,
      'tweenEnd.swing': swing,
      draw(me, gfx: Gfx) {
        gfx.sprite('glow', me.x, me.y - 24, { blend: 'add', tint: p.navy, xScale: 1.7, yScale: 1.6 });
        gfx.sprite('shadow', me.x, me.y - 1, {
          xScale: 1.4,
          yScale: 1.1,
          alpha: name === 'dissolve' ? 1 - me.vars.amount : 1,
        });
        gfx.self(look(me.vars.amount));
        label(gfx, name, me.x, me.y + 15);
      },
    },
  });
}

const objects = [
  exhibit(
    'flash',
    () => ({}),
    (me) => me.flash(0xffffff, 12),
  ),
  exhibit('fill', (amount) => ({ fill: p.red, fillAmount: 0.3 + 0.7 * amount })),
  exhibit('outline', (amount) => ({ material: outline.with({ color: amount < 0.5 ? p.gold : p.ice }) })),
  exhibit('palette swap', (amount) => ({ material: costumes.with({ palette: amount < 0.5 ? 1 : 2 }) })),
  exhibit('dissolve', (amount) => ({ material: dissolve.with({ amount: 0.1 + 0.9 * amount }) })),
  exhibit('your own', (amount) => ({ material: hologram.with({ jitter: amount * 1.4 }) })),
];

const room = defineRoom({
  ...hall,
  layers: [{ ...hall.layers[0], tint: 0x9088b0 }],
  name: 'gallery',
  instances: objects.map((object, i) => ({ object, x: 64 + (i % 3) * 96, y: i < 3 ? 64 : 148, xScale: 3, yScale: 3 })),
});

export default {
  title: 'Flashes and materials',
  about: 'A flash and a fill, which break no batch, three shaders that come with the engine, and one of your own.',
  create: () => createGame({ sprites, objects, rooms: [room] }),
} satisfies Story;
