import { maths, withTypes } from 'tickstage';
import { sprites } from './assets/sprites.js';
import { drawWithShadow } from './shared/drawing.js';
import { hall } from './shared/scenery.js';
import type { Story } from './story.js';

// With these types, a misspelt tag or a wrong `args` does not compile.
const { createGame, defineObject, defineRoom } = withTypes<{ tags: { onBell: { reach: number } } }>();

const Bell = defineObject({
  name: 'bell',
  sprite: 'pillar',
  vars: { ripple: 0 },
  on: {
    create: (me) => me.setAlarm('ring', 20),
    'pressed.ring': (me) => me.setAlarm('ring', 1),
    'alarm.ring'(me) {
      const reach = me.game.random.int(60, 150);
      // The bell knows nothing of who listens.
      me.game.broadcast('onBell', me, { reach });
      me.vars.ripple = 0;
      me.tween({ vars: { ripple: reach } }, 20, 'steps', { ease: 'expoOut' });
      me.setAlarm('ring', 100);
    },
    draw: drawWithShadow,
    drawEnd: (me, gfx) => gfx.circle(me.x, me.y, me.vars.ripple, { outline: 2, alpha: me.getAlarm('ring') / 120 }),
  },
});

/** Handling the tag is all that it takes to subscribe. */
const Listener = defineObject({
  name: 'listener',
  sprite: 'slime-blue',
  on: {
    'tag.onBell'(me, { source, args }) {
      const hears = source && me.distanceTo(source) <= args.reach;
      me.sprite = hears ? 'slime-gold' : 'slime-blue';
      me.yScale = hears ? 1.8 : 1;
      me.tween({ yScale: 1 }, 40, 'steps', { ease: 'elasticOut' });
    },
    draw: drawWithShadow,
  },
});

const room = defineRoom({
  ...hall,
  name: 'hall',
  instances: [{ object: Bell, x: 160, y: 98 }],
  create(game) {
    for (let i = 3; i < 44; i++) {
      const [distance, angle] = [Math.sqrt(i) * 22, i * 137.5];
      game.spawn(Listener, { x: 160 + distance * maths.cos(angle), y: 98 + distance * maths.sin(angle) * 0.55 });
    }
  },
});

export default {
  title: 'Tags',
  about: 'Anything can broadcast a tag, and everything that handles it hears it at once.',
  controls: { Space: 'ring the bell' },
  create: () => createGame({ sprites, objects: [Bell, Listener], rooms: [room], input: { ring: 'Space' } }),
} satisfies Story;
