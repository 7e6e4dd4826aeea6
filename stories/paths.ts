import { createGame, defineObject, definePath, defineRoom } from 'tickstage';
import { palette } from './assets/palette.js';
import { sprites } from './assets/sprites.js';
import { label } from './shared/drawing.js';
import { meadow, Puff } from './shared/scenery.js';
import type { Story } from './story.js';

const corners = (x: number): [number, number][] => [
  [x, 40],
  [x + 60, 55],
  [x + 20, 90],
  [x + 70, 135],
  [x - 5, 125],
];

const paths = [
  definePath({ name: 'straight', points: corners(25) }),
  definePath({ name: 'smooth', points: corners(128), smooth: true }),
  definePath({ name: 'closed', points: corners(230), smooth: true, closed: true }),
];

const Flier = defineObject({
  name: 'flier',
  sprite: 'bat',
  vars: { path: '', end: 'stop' as 'stop' | 'reverse' | 'restart' | 'continue', labelX: 0 },
  on: {
    create(me) {
      me.startPath(me.vars.path, 1.4, { end: me.vars.end });
      me.sendLater({ type: 'trail' }, 3, 'steps', { loop: true });
    },
    trail: ({ game, x, y }) => game.spawn(Speck, { x, y }),
    pathEnd: ({ game, x, y }) => game.spawn(Puff, { x, y }),
    drawGui: ({ vars }, gfx) => label(gfx, `${vars.path} · ${vars.end}`, vars.labelX, 162),
  },
});

const Speck = defineObject({
  name: 'speck',
  depth: 1,
  on: {
    create: (me) => me.tween({ alpha: 0 }, 3.5, 'seconds', { id: 'fade', ease: 'quadIn' }),
    'tweenEnd.fade': (me) => me.destroy(),
    draw: ({ x, y, alpha }, gfx) => gfx.circle(x, y, 1, { alpha, color: palette.cream }),
  },
});

const room = defineRoom({
  ...meadow,
  name: 'meadow',
  instances: [
    { object: Flier, vars: { path: 'straight', end: 'reverse', labelX: 58 } },
    { object: Flier, vars: { path: 'smooth', end: 'restart', labelX: 160 } },
    { object: Flier, vars: { path: 'closed', end: 'continue', labelX: 262 } },
  ],
});

export default {
  title: 'Paths',
  about: 'The same five points as a straight, a smooth and a closed path, each with another end action.',
  create: () => createGame({ sprites, objects: [Flier, Speck, Puff], rooms: [room], paths }),
} satisfies Story;
