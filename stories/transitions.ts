import { createGame, defineObject, definePlugin, defineRoom, type Instance } from 'tickstage';
import { blinds, defineTransition, diamonds, iris, wipe } from 'tickstage/transitions';
import { palette } from './assets/palette.js';
import { sprites } from './assets/sprites.js';
import { drawWithShadow, label } from './shared/drawing.js';
import { horizon, meadow, Prop, props } from './shared/scenery.js';
import { terrain } from './shared/terrain.js';
import type { Story } from './story.js';

const doors = defineTransition({
  name: 'doors',
  draw(gfx, { amount, color, game: { width, height } }) {
    const each = (amount * width) / 2;
    for (const side of [-1, 1]) {
      const edge = width / 2 + side * (width / 2 - each);
      gfx.rect(side < 0 ? 0 : edge, 0, each, height, { color });
      for (let plank = 24; plank < each; plank += 24)
        gfx.rect(edge + side * plank, 0, 1, height, { color: palette.bark });
      gfx.rect(edge + side * 2 - 2, 0, 4, height, { color: palette.bark });
      gfx.circle(edge + side * 14, height / 2, 6, { color: palette.gold, outline: 2 });
    }
  },
});

/** Without a `transition`, it is a fade. */
const KINDS = [
  { color: palette.cream },
  { color: palette.ink, transition: iris },
  { color: palette.plum, transition: diamonds },
  { color: palette.navy, transition: wipe },
  { color: palette.wine, transition: blinds },
  { color: palette.earth, transition: doors },
];

/** It is listed after the transitions, and so is drawn over their covers. */
const caption = definePlugin({
  name: 'caption',
  setup({ game, draw }) {
    draw({ phase: 'drawGuiEnd' }, (gfx) =>
      label(gfx, KINDS[game.globals.trips % KINDS.length].transition?.name ?? 'fade', 160, 164, { size: 12 }),
    );
  },
});

function leave(me: Instance): void {
  const { game } = me;
  const kind = KINDS[++game.globals.trips % KINDS.length];
  game.gotoRoom(game.room.name === 'ridge' ? 'meadow' : 'ridge', { fade: 80, ...kind });
}

const Guide = defineObject({
  name: 'guide',
  sprite: 'hero-idle',
  on: {
    create: (me) => me.setAlarm('leave', 90),
    'alarm.leave': leave,
    'pressed.go': leave,
    draw: drawWithShadow,
  },
});

const rooms = [
  defineRoom({
    ...meadow,
    name: 'meadow',
    instances: [
      { object: Guide, x: 160, y: 98 },
      ...props('tree', [24, 58], [74, 46], [128, 36], [214, 40], [262, 56], [304, 46], [288, 150], [30, 156]),
      ...props('bush', [104, 76], [226, 124], [76, 140]),
      ...props('rock', [198, 78], [112, 124]),
      ...props('slime', [186, 104]),
    ],
  }),
  defineRoom({
    name: 'ridge',
    width: 320,
    height: 180,
    layers: [
      ...horizon,
      {
        name: 'ground',
        offset: [0, 100],
        tiles: terrain(['g', 'G', 'g', 'c', 'C'].map((row) => row.repeat(20)).join(' ')),
      },
    ],
    instances: [
      { object: Guide, x: 160, y: 112 },
      ...props('tree', [30, 114], [284, 118]),
      ...props('pillar', [92, 110], [228, 110]),
      ...props('flag', [186, 110]),
    ],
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
      plugins: [iris, diamonds, wipe, blinds, doors, caption],
      globals: { trips: 0 },
      input: { go: ['Space', 'MouseLeft', 'Touch'] },
    }),
} satisfies Story;
