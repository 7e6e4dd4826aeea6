import { createGame, defineObject, defineRoom } from 'tickstage';
import { palette } from './assets/palette.js';
import { sprites } from './assets/sprites.js';
import { drawWithShadow, label } from './shared/drawing.js';
import { hall, Puff } from './shared/scenery.js';
import type { Story } from './story.js';

const Pacer = defineObject({
  name: 'pacer',
  sprite: 'slime',
  vars: { pace: 0.6 },
  on: {
    create: (me) => me.send({ type: 'turn' }),
    turn: (me) => me.moveTo(me.x < 200 ? 290 : 130, me.y, me.vars.pace),
    arrived: (me) => me.send({ type: 'turn' }),
    draw: drawWithShadow,
    drawGui(me, gfx) {
      const { name, parent } = me.object;
      label(gfx, parent ? `${name} ← ${parent.name}` : name, 14, me.y - 6, { align: 'left' });
    },
  },
});

/** Overrides one var, and adds to one handler. */
const Racer = defineObject({
  name: 'racer',
  parent: Pacer,
  sprite: 'slime-blue',
  vars: { pace: 1.8 },
  on: {
    turn(me) {
      me.inherited();
      me.game.spawn(Puff, { x: me.x, y: me.y - 4 });
    },
  },
});

/** As fast as its parent, and draws around what its grandparent draws. */
const King = defineObject({
  name: 'king',
  parent: Racer,
  sprite: 'slime-gold',
  on: {
    draw(me, gfx) {
      gfx.sprite('glow', me.x, me.y - 6, { tint: palette.orange, blend: 'add' });
      me.inherited();
      gfx.sprite('gem', me.x, me.y - 21);
    },
  },
});

const family = [Pacer, Racer, King];
const room = defineRoom({
  ...hall,
  name: 'hall',
  instances: family.map((object, i) => ({ object, x: 130 + i * 30, y: 48 + i * 48 })),
});

export default {
  title: 'Parents',
  about: 'A child inherits everything, overrides it piece by piece, and calls up with inherited().',
  create: () => createGame({ sprites, objects: [...family, Puff], rooms: [room] }),
} satisfies Story;
