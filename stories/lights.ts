import { createGame, defineObject, defineRoom, maths } from 'tickstage';
import { drawLight } from 'tickstage/effects';
import { palette } from './assets/palette.js';
import { sprites } from './assets/sprites.js';
import { drawWithShadow } from './shared/drawing.js';
import { Prop, props } from './shared/scenery.js';
import { addStick } from './shared/stick.js';
import { terrain } from './shared/terrain.js';
import { arrowsAndStick, stayInRoom, walk } from './shared/walking.js';
import type { Story } from './story.js';

const blockedBy = ['walls', 'prop'];

const Explorer = defineObject({
  name: 'explorer',
  sprite: 'hero-idle',
  mask: { x: -4, y: -5, width: 8, height: 5 },
  blockedBy,
  vars: { aim: 10 },
  on: {
    step(me) {
      walk(me);
      if (me.speed > 0) me.vars.aim += (((((me.direction - me.vars.aim) % 360) + 540) % 360) - 180) * 0.15;
    },
    endStep: stayInRoom,
    draw(me, gfx) {
      drawWithShadow(me, gfx);
      drawLight(gfx, me.x, me.y - 6, { radius: 32, color: 0xe0d090, intensity: 0.8 });
      drawLight(gfx, me.x, me.y - 3, {
        radius: 210,
        color: 0xe0d090,
        intensity: 1.2,
        cone: 60,
        direction: me.vars.aim,
        blockedBy,
      });
    },
  },
});

const Torch = defineObject({
  name: 'torch',
  sprite: 'torch',
  on: {
    draw({ x, y, game }, gfx) {
      const flicker = maths.sin(game.stepCount * 9 + x * 7) + maths.sin(game.stepCount * 23 + x);
      drawLight(gfx, x, y - 4, { radius: 88 + flicker * 2, color: 0xff8828, intensity: 1.1, blockedBy });
      gfx.self();
      // In a layer in front of the dark, a draw keeps its own colours.
      gfx.sprite('glow', x, y - 16, { layer: 'glows', blend: 'add', tint: palette.orange, xScale: 0.5, yScale: 0.5 });
    },
  },
});

const Wisp = defineObject({
  name: 'wisp',
  layer: 'glows',
  vars: { turn: 0 },
  on: {
    step(me) {
      me.vars.turn += 0.7;
      me.x = 232 + 52 * maths.cos(me.vars.turn);
      me.y = 104 + 44 * maths.sin(me.vars.turn);
    },
    draw({ x, y, tint }, gfx) {
      drawLight(gfx, x, y, { radius: 80, color: tint, blockedBy });
      gfx.sprite('glow', x, y, { blend: 'add', tint, xScale: 0.4, yScale: 0.4 });
      gfx.circle(x, y, 2, { color: palette.cream });
    },
  },
});

const walls = terrain(`
  ####################
  #.......#..........#
  #.......#..........#
  #.......#..........#
  #..................#
  #..................#
  #..................#
  #..................#
  #...###.#..........#
  #.......#..........#
  #.......#..........#
  ####################`);

const room = defineRoom({
  name: 'cellar',
  width: 320,
  height: 180,
  layers: [
    { name: 'floor', background: { sprite: 'paving' } },
    { name: 'walls', tiles: walls, offset: [0, -4] },
    { name: 'instances' },
    { name: 'dark', light: { ambient: 0x34305c, resolution: 2 } },
    { name: 'glows' },
  ],
  instances: [
    { object: Explorer, x: 108, y: 98 },
    { object: Torch, x: 48, y: 50 },
    { object: Torch, x: 40, y: 160 },
    { object: Wisp, tint: 0x3080ff, x: 284, y: 104 },
    { object: Wisp, tint: 0xe040c0, x: 180, y: 104, vars: { turn: 220 } },
    ...props('pillar', [204, 84], [256, 84], [204, 130], [256, 130]),
    ...props('crate', [82, 50], [28, 90]),
  ],
});

export default {
  title: 'Lights and shadows',
  about:
    'Lights add up in a layer, which then multiplies the room. Tiles and masks cast shadows, all in one draw call.',
  controls: { '← ↑ ↓ →': 'walk' },
  create: () => createGame({ sprites, objects: [Explorer, Torch, Wisp, Prop], rooms: [room], input: arrowsAndStick }),
  attach: addStick,
} satisfies Story;
