import { navigation } from 'tickstage/navigation';
import { emitters, particles } from 'tickstage/particles';
import { iris } from 'tickstage/transitions';
import { addPauseMenu } from '../shared/pause-menu.js';
import type { Story } from '../story.js';
import { sounds, sprites } from './assets.js';
import { input } from './controls.js';
import { embers, fireflies, frost } from './effects.js';
import { GROUNDS, Lamp, lamps, layers } from './graveyard.js';
import { Hero } from './hero.js';
import { Hud } from './hud.js';
import { Menu } from './menu.js';
import { Bat, Ghoul, Hound, Monster, Reaper, Skeleton } from './monsters.js';
import { Night } from './night.js';
import { Gem, Heart, Pickup, Spoils } from './pickups.js';
import { Title } from './title.js';
import { createGame, defineRoom, newNight, SCREEN } from './types.js';
import { Bell, Blast, Lightning, Pyre, Spark, Sparks, Storm, Weapon, Wisp, Wisps } from './weapons.js';

const unseen = [Sparks, Wisps, Bell, Storm, Pyre, Spoils, Hud, Menu, Night];
const objects = [
  ...[Hero, Lamp, Title, Monster, Ghoul, Skeleton, Bat, Hound, Reaper],
  ...[Weapon, Spark, Wisp, Lightning, Blast, Pickup, Gem, Heart, ...unseen],
];

const grounds = { ...GROUNDS, layers, cameras: [{ follow: Hero, lerp: 0.15 }] };
const standing = [...lamps, { object: Hero, x: GROUNDS.width / 2, y: GROUNDS.height / 2 }];
const rooms = [
  defineRoom({ ...grounds, name: 'title', instances: [...standing, { object: Title }] }),
  defineRoom({ ...grounds, name: 'graveyard', instances: [...standing, ...unseen.map((object) => ({ object }))] }),
];

const streams = emitters(
  { each: Hero, particles: embers, rate: 0.2, offset: [8, 0], z: 10 },
  { each: Hero, particles: fireflies, rate: 0.35 },
  { each: Spark, particles: embers, rate: 1 },
  { each: Wisp, particles: frost, rate: 1 },
);
const plugins = [navigation, particles, streams, iris];

// Begin with monsters.ts for the statechart and the flow field, and with weapons.ts for the tags.
export default {
  title: 'Lamplight',
  about:
    'Last until dawn against thousands of statecharts that find their way round walls. Your weapons fire by themselves.',
  controls: { '← ↑ ↓ →': 'move', 'Enter Space': 'choose', Esc: 'pause' },
  create: (seed = 0) =>
    createGame({ ...SCREEN, objects, rooms, plugins, sprites, sounds, input, seed, globals: newNight() }),
  attach: (game, view) => addPauseMenu(view, { name: 'tickstage-lamplight', mayOpen: () => game.count(Menu) > 0 }),
} satisfies Story;
