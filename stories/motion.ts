import { createGame, defineObject, defineRoom } from 'tickstage';
import { sprites } from './assets/sprites.js';
import { drawWithShadow, label } from './shared/drawing.js';
import { meadow } from './shared/scenery.js';
import type { Story } from './story.js';

const Fountain = defineObject({
  name: 'fountain',
  sprite: 'pillar',
  on: {
    create: (me) => me.sendLater({ type: 'spout' }, 7, 'steps', { loop: true }),
    spout: ({ game, x, y }) => game.spawn(Coin, { x, y: y - 38, speed: 3.6, direction: game.random.float(80, 100) }),
    draw: drawWithShadow,
    drawGui: (me, gfx) => label(gfx, 'gravity', me.x, 165),
  },
});

const Coin = defineObject({
  name: 'coin',
  sprite: 'coin',
  on: { create: (me) => (me.gravity = 0.1), outsideRoom: (me) => me.destroy() },
});

const Crate = defineObject({
  name: 'crate',
  sprite: 'crate',
  on: {
    create: (me) => (me.friction = 0.05),
    step(me) {
      if (me.speed === 0) me.vSpeed = me.y > 90 ? -3.2 : 3.2;
    },
    draw: drawWithShadow,
    drawGui: (me, gfx) => label(gfx, 'friction', me.x, 165),
  },
});

const Wanderer = defineObject({
  name: 'wanderer',
  sprite: 'slime',
  vars: { x: 0, y: 0 },
  on: {
    create: (me) => me.setAlarm('go', 1),
    'alarm.go'(me) {
      me.vars.x = me.game.random.int(215, 300);
      me.vars.y = me.game.random.int(30, 145);
      me.moveTo(me.vars.x, me.vars.y, 1.2);
    },
    arrived: (me) => me.setAlarm('go', 25),
    draw(me, gfx) {
      gfx.circle(me.vars.x, me.vars.y, 7, { outline: 1, yScale: 0.5, fixed: true });
      drawWithShadow(me, gfx);
    },
    drawGui: (_, gfx) => label(gfx, 'moveTo', 258, 165),
  },
});

const objects = [Fountain, Crate, Wanderer];
const room = defineRoom({
  ...meadow,
  name: 'meadow',
  instances: objects.map((object, i) => ({ object, x: 66 + i * 96, y: 145 })),
});

export default {
  title: 'Motion',
  about: 'Set a speed, gravity, friction or a goal, and the motion phase does the rest.',
  create: () => createGame({ sprites, objects: [...objects, Coin], rooms: [room] }),
} satisfies Story;
