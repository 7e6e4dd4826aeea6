import { createGame, defineObject, defineRoom } from 'tickstage';
import { palette } from './assets/palette.js';
import { sprites } from './assets/sprites.js';
import { drawWithShadow, label } from './shared/drawing.js';
import { meadow, Prop, Puff, props } from './shared/scenery.js';
import { arrows, Walker } from './shared/walking.js';
import type { Story } from './story.js';

// Handlers know actions, never devices.
const input = { ...arrows, stomp: ['Space', 'PadA'], pause: ['KeyP', 'PadStart'] };

const Stomper = defineObject({
  name: 'stomper',
  parent: Walker,
  on: {
    'pressed.stomp'({ game, x, y }) {
      for (let direction = 0; direction < 360; direction += 40) game.spawn(Puff, { x, y, direction, speed: 1.5 });
      // Hit-stop: the world stands still, and presses made meanwhile arrive afterwards.
      game.freeze(15);
    },
  },
});

const Pet = defineObject({
  name: 'pet',
  sprite: 'slime-blue',
  vars: { carried: false },
  on: {
    'pointer.enter': (me) => (me.sprite = 'slime-gold'),
    'pointer.leave': (me) => (me.sprite = 'slime-blue'),
    'pointer.down'(me) {
      me.vars.carried = true;
      // The topmost instance hears first. This keeps the event from those underneath.
      me.game.input.consumePointer();
    },
    step(me) {
      const { pointer } = me.game.input;
      me.vars.carried &&= pointer.down;
      if (me.vars.carried) Object.assign(me, { x: pointer.x, y: pointer.y + 8 });
    },
    draw: drawWithShadow,
  },
});

const PauseScreen = defineObject({
  name: 'pauseScreen',
  runsWhilePaused: true,
  on: {
    'pressed.pause': ({ game }) => (game.paused ? game.resume() : game.pause()),
    drawGui({ game }, gfx) {
      if (!game.paused) return;
      gfx.rect(0, 0, game.width, game.height, { color: palette.ink, alpha: 0.6 });
      label(gfx, 'Paused', 160, 90, { size: 20 });
    },
  },
});

const room = defineRoom({
  ...meadow,
  name: 'meadow',
  instances: [
    { object: Stomper, x: 90, y: 100 },
    ...[0, 1, 2].map((i) => ({ object: Pet, x: 200 + i * 12, y: 90 + i * 7, xScale: 1.5, yScale: 1.5 })),
    { object: PauseScreen },
    ...props('tree', [36, 64], [286, 160]),
  ],
});

export default {
  title: 'Input, pause and freeze',
  about: 'Named actions cover keyboard and gamepad, and pointer events go to the instance under the mouse or finger.',
  controls: { '← ↑ ↓ →': 'walk', Space: 'stomp', P: 'pause', Drag: 'carry a slime' },
  create: () => createGame({ sprites, objects: [Walker, Stomper, Pet, PauseScreen, Prop, Puff], rooms: [room], input }),
} satisfies Story;
