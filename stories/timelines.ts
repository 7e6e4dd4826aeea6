import { createGame, defineObject, defineRoom, defineTimeline, type Instance } from 'tickstage';
import { sprites } from './assets/sprites.js';
import { drawWithShadow, label, meter } from './shared/drawing.js';
import { meadow, Prop, props } from './shared/scenery.js';
import type { Story } from './story.js';

const say = (line: string) => (me: Instance) => {
  me.vars.line = line;
  me.sprite = 'hero-idle';
};
const runTo = (x: number) => (me: Instance) => {
  me.vars.line = '';
  me.sprite = 'hero-run';
  me.xScale = Math.sign(x - me.x);
  me.moveTo(x, me.y, 2.5);
};

const LAST_MOMENT = 420;
const moments = {
  0: say('A cave!'),
  70: runTo(235),
  140: say('Anybody home?'),
  220: (me: Instance) => {
    for (const direction of [130, 150, 165]) me.game.spawn(Bat, { x: 262, y: 98, speed: 2.2, direction });
  },
  235: runTo(60),
  310: say('Nobody home.'),
  [LAST_MOMENT]: say(''),
};

const Explorer = defineObject({
  name: 'explorer',
  sprite: 'hero-idle',
  vars: { line: '' },
  on: {
    create: (me) => me.startTimeline('visit', { loop: true }),
    draw: drawWithShadow,
    drawGui(me, gfx) {
      label(gfx, me.vars.line, me.x, me.y - 27);
      meter(gfx, 160, 160, 280, (me.timeline?.position ?? 0) / LAST_MOMENT);
      for (const moment of Object.keys(moments)) gfx.sprite('gem', 20 + (280 * Number(moment)) / LAST_MOMENT, 161);
    },
  },
});

const Bat = defineObject({ name: 'bat', sprite: 'bat', depth: -1, on: { outsideRoom: (me) => me.destroy() } });

const room = defineRoom({
  ...meadow,
  name: 'meadow',
  instances: [
    { object: Explorer, x: 60, y: 115 },
    ...props('door', [262, 108]),
    ...props('tree', [292, 96], [240, 70], [120, 64]),
  ],
});
const timelines = [defineTimeline({ name: 'visit', moments })];

export default {
  title: 'Timelines',
  about: 'A little scene, scripted as moments on a looping timeline.',
  create: () => createGame({ sprites, objects: [Explorer, Bat, Prop], rooms: [room], timelines }),
} satisfies Story;
