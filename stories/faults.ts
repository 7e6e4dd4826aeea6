import { createGame, defineObject, defineRoom } from 'tickstage';
import { palette } from './assets/palette.js';
import { sprites } from './assets/sprites.js';
import { drawWithShadow, label } from './shared/drawing.js';
import { meadow, Prop, props } from './shared/scenery.js';
import type { Story } from './story.js';

const Runner = defineObject({
  name: 'runner',
  sprite: 'slime-blue',
  on: {
    create: (me) => (me.hSpeed = me.game.random.float(0.7, 1.3)),
    outsideRoom: (me) => me.teleport(-6, me.y),
    draw: drawWithShadow,
  },
});

const Clumsy = defineObject({
  name: 'clumsy',
  parent: Runner,
  sprite: 'slime-gold',
  on: {
    'collision.prop'() {
      throw new Error('I tripped over a rock');
    },
  },
});

const Report = defineObject({
  name: 'report',
  on: {
    drawGui({ game }, gfx) {
      gfx.nineSlice('panel', 10, 128, 300, 44);
      label(gfx, game.globals.fault || 'No fault yet.', 160, 150, { width: 276, color: palette.pink });
      for (const { faulted, x, y } of game.all(Runner)) if (faulted) label(gfx, 'faulted', x, y - 20);
    },
  },
});

const room = defineRoom({
  ...meadow,
  name: 'track',
  instances: [
    ...[Runner, Clumsy, Runner].map((object, i) => ({ object, x: 30, y: 36 + i * 38 })),
    ...props('rock', [150, 75]),
    { object: Report },
  ],
});

export default {
  title: 'Contained faults',
  about: 'A handler that throws stops its own instance and no other. The error says who, where and when.',
  create() {
    const game = createGame({
      sprites,
      objects: [Runner, Clumsy, Report, Prop],
      rooms: [room],
      globals: { fault: '' },
    });
    // Without a subscriber, step() would throw the fault.
    game.errors$.subscribe(({ message }) => (game.globals.fault = message));
    return game;
  },
} satisfies Story;
