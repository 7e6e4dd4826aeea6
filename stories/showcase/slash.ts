import { maths } from 'tickstage';
import { defineObject } from './types.js';

/** The sweep of the hero's sword. It tells what it touches, once, and leaves the rest to them. */
export const Slash = defineObject({
  name: 'slash',
  sprite: 'slash/swing',
  mask: { x: 10, radius: 17 },
  on: {
    'collisionStart.*'(me, { other }) {
      if (other.name !== 'hero') other.send({ type: 'hit', direction: me.angle });
    },
    animationEnd: (me) => me.destroy(),
    // It hits along the ground, where the masks are, but is drawn at the height of a hand.
    draw: ({ x, y, angle, imageIndex }, gfx) =>
      gfx.sprite('slash/swing', x, y - 4, { angle, imageIndex, yScale: maths.cos(angle) < 0 ? -1 : 1 }),
  },
});
