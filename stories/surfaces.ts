import { createGame, defineObject, defineRoom, type Game, maths } from 'tickstage';
import { defineSurface } from 'tickstage/effects';
import { palette } from './assets/palette.js';
import { sprites } from './assets/sprites.js';
import { drawWithShadow } from './shared/drawing.js';
import { terrain } from './shared/terrain.js';
import type { Story } from './story.js';

const paint = defineSurface({ name: 'paint', width: 320, height: 180 });

function splat(game: Game, x: number, y: number, size: number, color: number): void {
  game.plugin(paint).paint((gfx) => {
    gfx.circle(x, y + 1, size, { color: palette.ink, alpha: 0.35, yScale: 0.6 });
    gfx.circle(x, y, size, { color, yScale: 0.6 });
    for (let drop = 0; drop < 7; drop++) {
      const [way, far] = [game.random.float(360), game.random.float(0.7, 1.9)];
      gfx.circle(x + size * far * maths.cos(way), y + size * far * 0.6 * maths.sin(way), (size * (2.2 - far)) / 3.5, {
        color,
        yScale: 0.7,
      });
    }
    gfx.circle(x - size / 3, y - size / 5, size / 4, { color: palette.cream, alpha: 0.45, yScale: 0.5 });
  });
}

const Hopper = defineObject({
  name: 'hopper',
  vars: { color: 0, rise: 0 },
  on: {
    step(me) {
      const { game, vars } = me;
      me.z = Math.max(0, me.z + vars.rise);
      vars.rise -= 0.2;
      if (me.z > 0) return;
      splat(game, me.x, me.y - 2, game.random.float(5, 10), vars.color);
      vars.rise = game.random.float(2, 3.5);
      const isAstray = me.x < 50 || me.x > 270 || me.y < 50 || me.y > 145;
      me.direction = (isAstray ? me.directionTo(160, 95) : me.direction) + game.random.float(-50, 50);
      me.speed = 1.1;
    },
    draw: drawWithShadow,
  },
});

const Floor = defineObject({
  name: 'floor',
  on: {
    'pressed.splat': ({ game }) => splat(game, game.input.pointer.x, game.input.pointer.y, 12, palette.pink),
    'pressed.mop': ({ game }) => game.plugin(paint).clear(),
    // One draw, however much has been painted.
    drawBegin: ({ game }, gfx) => game.plugin(paint).draw(gfx, 0, 0),
    drawGui({ game }, gfx) {
      gfx.rect(250, 4, 66, 38, { color: palette.ink });
      game.plugin(paint).draw(gfx, 251, 5, { xScale: 0.2, yScale: 0.2 });
      gfx.rect(249, 3, 68, 40, { color: palette.cream, outline: 1 });
    },
  },
});

const room = defineRoom({
  name: 'studio',
  width: 320,
  height: 180,
  layers: [
    { name: 'floor', background: { sprite: 'paving' } },
    {
      name: 'walls',
      tiles: terrain(`${'#'.repeat(20)} ${`#${'.'.repeat(18)}# `.repeat(10)} ${'#'.repeat(20)}`),
      offset: [0, -4],
    },
  ],
  instances: [
    { object: Floor },
    { object: Hopper, sprite: 'slime', x: 70, y: 70, vars: { color: palette.violet } },
    { object: Hopper, sprite: 'slime-blue', x: 240, y: 90, vars: { color: palette.sky } },
    { object: Hopper, sprite: 'slime-gold', x: 150, y: 150, vars: { color: palette.gold } },
  ],
});

export default {
  title: 'Surfaces',
  about: 'Each landing is painted once, onto a surface. It is drawn twice: on the floor, and small in the corner.',
  controls: { Click: 'splat', Space: 'mop' },
  create: () =>
    createGame({
      sprites,
      objects: [Floor, Hopper],
      plugins: [paint],
      rooms: [room],
      input: { splat: ['MouseLeft', 'Touch'], mop: ['Space', 'PadA'] },
    }),
} satisfies Story;
