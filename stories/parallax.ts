import { createGame, defineObject, defineRoom } from 'tickstage';
import { palette } from './assets/palette.js';
import { sprites } from './assets/sprites.js';
import { horizon } from './shared/scenery.js';
import { addStick } from './shared/stick.js';
import { arrowsAndStick } from './shared/walking.js';
import type { Story } from './story.js';

const Runner = defineObject({
  name: 'runner',
  sprite: 'hero-run',
  on: {
    step(me) {
      me.imageSpeed = 1 + 0.7 * me.game.input.axis('left', 'right');
      me.hSpeed = 1.6 * me.imageSpeed;
    },
  },
});

// A background repeats for ever, so the camera may leave the room. See `horizon` for the far layers.
const room = defineRoom({
  name: 'road',
  width: 320,
  height: 180,
  layers: [
    ...horizon,
    {
      name: 'trees',
      background: { sprite: 'tree', repeat: 'x' },
      parallax: [0.7, 1],
      offset: [0, 106],
      tint: palette.mist,
    },
    { name: 'road', background: { sprite: 'grass', repeat: 'x' }, offset: [0, 156] },
    { name: 'instances' },
    {
      name: 'hedge',
      background: { sprite: 'bush', repeat: 'x' },
      parallax: [1.5, 1],
      offset: [0, 170],
      tint: palette.stone,
    },
  ],
  cameras: [{ follow: Runner, offset: [50, -74], bounded: false }],
  instances: [{ object: Runner, x: 110, y: 164 }],
});

export default {
  title: 'Parallax',
  about: 'Repeating backgrounds that each move by their own share of the camera’s motion.',
  controls: { '← →': 'slower, faster' },
  create: () => createGame({ sprites, objects: [Runner], rooms: [room], input: arrowsAndStick }),
  attach: addStick,
} satisfies Story;
