import type { Story } from '../story.js';
import { sounds, sprites } from './assets.js';
import { input } from './controls.js';
import { objects } from './objects.js';
import { attach } from './page.js';
import { rooms } from './rooms.js';
import { createGame, newAdventure, SCREEN } from './types.js';

// Begin with hero.ts, enemy.ts and warden-chart.ts for the statecharts, and with pillar.ts for the tags.
export default {
  title: 'Emberwake',
  about: 'A whole game, from Tiled maps and Aseprite sheets, for keyboard, gamepad and touch. Take back the dawn.',
  controls: { '← ↑ ↓ →': 'move', 'X Space': 'attack', 'C Shift': 'roll', Esc: 'pause' },
  create: () => createGame({ ...SCREEN, objects, rooms, sprites, sounds, input, globals: newAdventure() }),
  attach,
} satisfies Story;
