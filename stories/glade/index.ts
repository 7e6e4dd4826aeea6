import { sounds } from '../assets/sounds.js';
import { sprites } from '../assets/sprites.js';
import { addPauseMenu, pause } from '../shared/pause-menu.js';
import { meadow, Prop, Puff, props } from '../shared/scenery.js';
import { arrowsAndStick } from '../shared/walking.js';
import type { Story } from '../story.js';
import { Hero, Slash } from './hero.js';
import { Pillar, Ring } from './pillar.js';
import { Slime, Swamp } from './slime.js';
import { createGame, defineRoom } from './types.js';

const room = defineRoom({
  ...meadow,
  name: 'glade',
  width: 560,
  height: 340,
  cameras: [{ follow: Hero, lerp: 0.12, offset: [0, -16] }],
  instances: [
    { object: Hero, name: 'hero', x: 280, y: 192 },
    { object: Pillar, x: 280, y: 170 },
    { object: Swamp },
    ...props('tree', [190, 160], [372, 168], [226, 252], [352, 262], [150, 232], [424, 222], [240, 92], [330, 84]),
    ...props('tree', [24, 60], [70, 48], [130, 70], [440, 56], [500, 72]),
    ...props('tree', [542, 50], [30, 190], [534, 180], [50, 320], [510, 326]),
    ...props('tree', [404, 128], [96, 130], [140, 330], [300, 336]).map((tree) => ({ ...tree, imageIndex: 1 })),
    ...props('bush', [168, 172], [396, 250], [90, 270], [470, 140], [200, 40], [410, 312]),
    ...props('rock', [336, 126], [196, 212], [470, 270], [60, 96]),
  ],
});

export default {
  title: 'The glade',
  about:
    'Lure the slimes into the ring and defeat them there: the pillar hears of every kill, and counts the near ones.',
  controls: { '← ↑ ↓ →': 'walk', 'Space X': 'swing', Esc: 'pause' },
  create: () =>
    createGame({
      width: 320,
      height: 180,
      sprites,
      sounds: sounds('swish', 'hit', 'chime', 'fanfare'),
      objects: [Hero, Slash, Slime, Swamp, Pillar, Ring, Prop, Puff],
      rooms: [room],
      input: { ...arrowsAndStick, attack: ['Space', 'KeyX', 'PadA', 'ButtonAttack'], pause },
    }),
  attach: (_, view) =>
    addPauseMenu(view, {
      name: 'tickstage-glade',
      actions: { attack: 'Swing' },
      buttons: [{ code: 'ButtonAttack', label: 'Swing' }],
    }),
} satisfies Story;
