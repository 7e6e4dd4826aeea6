import { createGame, defineObject, defineRoom } from 'tickstage';
import { palette } from './assets/palette.js';
import { sprites } from './assets/sprites.js';
import { drawWithShadow } from './shared/drawing.js';
import { hall, Prop, props } from './shared/scenery.js';
import { addStick } from './shared/stick.js';
import { arrowsAndStick, Walker } from './shared/walking.js';
import type { Story } from './story.js';

const REACH_PIXELS = 40;

/** `blockedBy`, inherited from the walker, slides it along props. */
const Scout = defineObject({
  name: 'scout',
  parent: Walker,
  on: {
    'collisionStart.drifter': (_, { other }) => (other.sprite = 'slime-gold'),
    'collisionEnd.drifter': (_, { other }) => (other.sprite = 'slime-blue'),
    // Queries change nothing, so a draw handler may ask them.
    drawEnd({ game, x, y }, gfx) {
      gfx.circle(x, y, REACH_PIXELS, { outline: 1, alpha: 0.6 });
      for (const { bbox } of game.queryCircle(x, y, REACH_PIXELS, [Drifter, Prop])) {
        const { left, top, right, bottom } = bbox;
        gfx.rect(left, top, right - left, bottom - top, { outline: 1, color: palette.lime, fixed: true });
      }
      for (const drifter of game.all(Drifter)) {
        const wall = game.raycast(x, y, drifter.x, drifter.y, Prop);
        const end = wall ?? drifter;
        gfx.line(x, y, end.x, end.y, { color: wall ? palette.red : palette.gold, alpha: 0.7 });
      }
    },
  },
});

const Drifter = defineObject({
  name: 'drifter',
  sprite: 'slime-blue',
  vars: { dx: 0.5, dy: 0.35 },
  on: {
    step(me) {
      const blocked = me.moveAndCollide(me.vars.dx, me.vars.dy, Prop);
      if (blocked.x || me.x < 8 || me.x > 312) me.vars.dx *= -1;
      if (blocked.y || me.y < 12 || me.y > 178) me.vars.dy *= -1;
    },
    draw: drawWithShadow,
  },
});

const room = defineRoom({
  ...hall,
  name: 'store',
  instances: [
    { object: Scout, x: 150, y: 100 },
    ...[30, 90, 170, 280].map((x, i) => ({ object: Drifter, x, y: 150 - i * 40 })),
    ...props('crate', [104, 60], [104, 76], [120, 60], [190, 116], [206, 116], [206, 100], [60, 130], [250, 50]),
  ],
});

export default {
  title: 'Collisions and queries',
  about:
    'Slide along crates and touch a slime. A circle query outlines the masks nearby, and rays test who is in sight.',
  controls: { '← ↑ ↓ →': 'walk' },
  create: () => createGame({ sprites, objects: [Walker, Scout, Drifter, Prop], rooms: [room], input: arrowsAndStick }),
  attach: addStick,
} satisfies Story;
