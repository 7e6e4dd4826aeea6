import { createGame, defineObject, defineRoom, type Ease } from 'tickstage';
import { palette } from './assets/palette.js';
import { sprites } from './assets/sprites.js';
import { label } from './shared/drawing.js';
import { hall } from './shared/scenery.js';
import type { Story } from './story.js';

const EASES: Ease[] = ['linear', 'sineInOut', 'cubicIn', 'expoOut', 'backInOut', 'elasticOut', 'bounceOut'];
const [LEFT, RIGHT] = [120, 260];

const Slider = defineObject({
  name: 'slider',
  sprite: 'gem',
  vars: { ease: 'linear' as Ease },
  on: {
    create: (me) => me.setAlarm('slide', 20),
    'alarm.slide'(me) {
      const target = me.x === LEFT ? { x: RIGHT, angle: -360 } : { x: LEFT, angle: 0 };
      me.tween(target, 1.5, 'seconds', { ease: me.vars.ease, id: 'slide' });
    },
    'tweenEnd.slide': (me) => me.setAlarm('slide', 30),
    draw(me, gfx) {
      label(gfx, me.vars.ease, 16, me.y, { align: 'left', fixed: true });
      gfx.line(LEFT, me.y, RIGHT, me.y, { color: palette.ink, width: 3, fixed: true });
      gfx.self();
    },
  },
});

const room = defineRoom({
  ...hall,
  name: 'hall',
  instances: EASES.map((ease, i) => ({ object: Slider, x: LEFT, y: 21 + i * 23, vars: { ease } })),
});

export default {
  title: 'Tweens',
  about: 'A tween changes numbers over time, and ends in an event. Like all motion it is data, so it is saved.',
  create: () => createGame({ sprites, objects: [Slider], rooms: [room] }),
} satisfies Story;
