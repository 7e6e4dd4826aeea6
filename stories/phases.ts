import { createGame, defineObject, defineRoom } from 'tickstage';
import { palette } from './assets/palette.js';
import { sprites } from './assets/sprites.js';
import { drawWithShadow, label } from './shared/drawing.js';
import { meadow, Prop, props } from './shared/scenery.js';
import type { Story } from './story.js';

/** Writes down the events that it hears, in the order that they come. */
const Witness = defineObject({
  name: 'witness',
  sprite: 'hero-run',
  vars: { heard: [] as string[], shown: [] as string[], step: 0 },
  on: {
    create: (me) => me.setAlarm('tick', 1),
    beginStep(me, { type }) {
      me.vars.heard = [type];
    },
    'alarm.tick'(me, { type }) {
      me.vars.heard.push(type);
      me.setAlarm('tick', 60);
    },
    'pressed.poke': (me, { type }) => me.vars.heard.push(type),
    step(me, { type }) {
      me.vars.heard.push(type);
      me.hSpeed = 1;
    },
    outsideRoom(me, { type }) {
      me.vars.heard.push(type);
      me.teleport(-8, me.y);
    },
    'collisionStart.prop': (me, { type }) => me.vars.heard.push(type),
    endStep({ vars, game }, { type }) {
      vars.heard.push(type);
      // Most steps hold only the three step events. Keep the others on show.
      if (vars.heard.length === 3) return;
      vars.shown = [...vars.heard];
      vars.step = game.stepCount;
    },
    draw: drawWithShadow,
    drawGui({ vars }, gfx) {
      gfx.nineSlice('panel', 90, 8, 140, 104);
      label(gfx, `Step ${vars.step}`, 160, 22, { color: palette.gold });
      for (const [i, type] of [...vars.shown, 'draw', 'drawGui'].entries()) {
        const color = /step$|^draw/i.test(type) ? palette.mist : palette.lime;
        label(gfx, `${i + 1}.  ${type}`, 106, 36 + i * 11, { align: 'left', color });
      }
    },
  },
});

const room = defineRoom({
  ...meadow,
  name: 'meadow',
  instances: [
    { object: Witness, x: 20, y: 150 },
    ...props('bush', [110, 153], [250, 153]),
    ...props('tree', [40, 90], [282, 76]),
  ],
});

export default {
  title: 'Phases',
  about:
    'Every step runs the same phases in the same order. The panel lists the last step in which something happened.',
  controls: { Space: 'add an input event' },
  create: () => createGame({ sprites, objects: [Witness, Prop], rooms: [room], input: { poke: 'Space' } }),
} satisfies Story;
