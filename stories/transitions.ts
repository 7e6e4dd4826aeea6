import { createGame, defineObject, defineRoom, type Instance } from 'tickstage';
import { blinds, defineTransition, diamonds, iris, wipe } from 'tickstage/transitions';
import { palette } from './assets/palette.js';
import { sprites } from './assets/sprites.js';
import { drawWithShadow, label } from './shared/drawing.js';
import { hall, meadow, Prop, props } from './shared/scenery.js';
import type { Story } from './story.js';

const doors = defineTransition({
  name: 'doors',
  draw(gfx, { amount, color, game: { width, height } }) {
    const each = (amount * width) / 2;
    for (const x of [0, width - each]) gfx.rect(x, 0, each, height, { color });
  },
});

const plugins = [iris, diamonds, wipe, blinds, doors];
/** Without one, it is a fade. */
const KINDS = [undefined, ...plugins];

function leave(me: Instance): void {
  const { game } = me;
  const transition = KINDS[++game.globals.trips % KINDS.length];
  game.gotoRoom(game.room.name === 'hall' ? 'meadow' : 'hall', { fade: 80, color: palette.ink, transition });
}

const Guide = defineObject({
  name: 'guide',
  sprite: 'hero-idle',
  on: {
    create: (me) => me.setAlarm('leave', 90),
    'alarm.leave': leave,
    'pressed.go': leave,
    draw: drawWithShadow,
    drawGui: ({ game }, gfx) =>
      label(gfx, KINDS[game.globals.trips % KINDS.length]?.name ?? 'fade', 160, 160, { size: 12 }),
  },
});

const guide = { object: Guide, x: 160, y: 96 };
const rooms = [
  defineRoom({
    ...meadow,
    name: 'meadow',
    instances: [guide, ...props('tree', [70, 70], [240, 60], [270, 140], [40, 150])],
  }),
  defineRoom({
    ...hall,
    name: 'hall',
    instances: [guide, ...props('pillar', [80, 70], [240, 70], [80, 140], [240, 140])],
  }),
];

export default {
  title: 'Transitions',
  about:
    'A fade, four other kinds, and one of this story’s own. A second request takes over from the cover that there is.',
  controls: { Space: 'go now' },
  create: () =>
    createGame({
      sprites,
      objects: [Guide, Prop],
      rooms,
      plugins,
      globals: { trips: 0 },
      input: { go: ['Space', 'MouseLeft', 'Touch'] },
    }),
} satisfies Story;
