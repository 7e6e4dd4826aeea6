import { navigation } from 'tickstage/navigation';
import { sequences } from 'tickstage/sequences';
import type { Story } from '../story.js';
import island from './assets/maps/island.tmx';
import { sounds, sprites } from './assets.js';
import { Button, buttons } from './buttons.js';
import { Cursor } from './cursor.js';
import { effects } from './effects.js';
import { Hud } from './hud.js';
import { Marks } from './marks.js';
import { attach } from './page.js';
import { Referee } from './referee.js';
import { createGame, defineRoom, input, SCREEN } from './types.js';
import { units } from './units.js';

const STAFF = [Referee, Cursor, Marks, Hud];

const room = defineRoom({
  ...island,
  instances: [...(island.instances ?? []), ...STAFF.map((object) => ({ object })), ...buttons],
  cameras: [{ x: 180, y: 86, bounded: false }],
});

export function createTactics(seed = 1) {
  const objects = [...units, ...effects, ...STAFF, Button];
  return createGame({
    ...SCREEN,
    objects,
    rooms: [room],
    plugins: [navigation, sequences],
    sprites,
    sounds,
    input,
    seed,
  });
}

// Begin with referee.ts for the turns, rules.ts for navigation, show.ts for sequences and opponent.ts for the fork.
export default {
  title: 'Cloudford',
  about: 'Turn-based tactics on an isometric Tiled map, with undo, saves in mid-move, and a foe that thinks on a fork.',
  controls: {
    'Click Tap': 'pick',
    '← ↑ ↓ →': 'aim',
    Space: 'confirm',
    N: 'next hero',
    E: 'end turn',
    Z: 'undo',
    'K L': 'quick save, load',
    M: 'saves',
    Esc: 'pause',
  },
  create: () => createTactics(),
  attach,
} satisfies Story;
