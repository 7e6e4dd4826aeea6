import { createGame, defineObject, defineRoom } from 'tickstage';
import { sprites } from './assets/sprites.js';
import { drawWithShadow, label } from './shared/drawing.js';
import { hall, meadow, Prop, props } from './shared/scenery.js';
import { addStick } from './shared/stick.js';
import { arrowsAndStick, Walker } from './shared/walking.js';
import type { Story } from './story.js';

/** Persistent: one instance goes from room to room, and keeps its purse. */
const Traveller = defineObject({
  name: 'traveller',
  parent: Walker,
  persistent: true,
  vars: { coins: 0 },
  on: {
    'collision.coin'(me, { other }) {
      other.destroy();
      me.vars.coins++;
    },
    'collision.door': (me, { other }) => me.game.gotoRoom(other.vars.to, { args: { x: 160, y: 72 } }),
    roomStart(me, { args }) {
      if (args?.x) me.teleport(args.x, args.y);
    },
    drawGui({ game, vars }, gfx) {
      label(gfx, `${game.room.properties.caption} Coins: ${vars.coins}`, 160, 168);
    },
  },
});

const Coin = defineObject({ name: 'coin', sprite: 'coin' });
const Door = defineObject({ name: 'door', sprite: 'door', vars: { to: '' }, on: { draw: drawWithShadow } });
const coins = [80, 120, 160, 200, 240].map((x) => ({ object: Coin, x, y: 125 }));

const garden = defineRoom({
  ...meadow,
  name: 'garden',
  properties: { caption: 'The garden starts afresh each time.' },
  instances: [
    { object: Traveller, x: 160, y: 90 },
    { object: Door, x: 160, y: 50, vars: { to: 'vault' } },
    ...props('tree', [120, 54], [202, 56], [30, 100], [290, 110]),
    ...coins,
  ],
});

const vault = defineRoom({
  ...hall,
  name: 'vault',
  persistent: true,
  properties: { caption: 'The vault stays as you leave it.' },
  instances: [
    { object: Door, x: 160, y: 50, vars: { to: 'garden' } },
    ...props('torch', [135, 50], [185, 50]),
    ...coins,
  ],
});

export default {
  title: 'Rooms',
  about:
    'Take some coins, go through the door and come back. The hero and the vault are persistent; the garden is not.',
  controls: { '← ↑ ↓ →': 'walk' },
  create: () =>
    createGame({
      sprites,
      objects: [Walker, Traveller, Coin, Door, Prop],
      rooms: [garden, vault],
      input: arrowsAndStick,
    }),
  attach: addStick,
} satisfies Story;
