import type { Story } from '../story.js';
import { Alerts } from './alerts.js';
import { sounds, sprites } from './assets.js';
import { Duck } from './duck.js';
import { Confetti, Pea, Splash } from './effects.js';
import { Feed } from './feed.js';
import { Lily, Pond, Reeds } from './pond.js';
import { createGame, defineRoom, SCREEN } from './types.js';

// With no background, all that is not drawn stays clear.
const room = defineRoom({
  ...SCREEN,
  name: 'pond',
  instances: [
    { object: Feed },
    { object: Alerts },
    { object: Pond, x: 0, y: 236 },
    { object: Reeds, x: 15, y: 274 },
    { object: Reeds, x: 24, y: 292 },
    { object: Reeds, x: 304, y: 284 },
    { object: Lily, x: 106, y: 274 },
    { object: Lily, x: 122, y: 269 },
    { object: Lily, x: 208, y: 274 },
  ],
});

const objects = [Feed, Alerts, Pond, Duck, Reeds, Lily, Pea, Splash, Confetti];

// The game knows no DOM. Begin with feed.ts and alerts.ts, and then see how overlay.tsx shows them.
export default {
  title: 'Duck pond overlay',
  about:
    'React on a transparent canvas, over a page that still works. A simulated feed drives the alerts and the goal.',
  controls: { Click: 'a duck, or the page under it' },
  create: () => createGame({ objects, rooms: [room], sprites, sounds, globals: { peas: 60, goal: 150 }, seed: 3 }),
  show: async (game, parent, signal) => (await import('./app.js')).showApp(game, parent, signal),
} satisfies Story;
