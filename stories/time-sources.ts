import { createGame, defineObject, defineRoom } from 'tickstage';
import { palette } from './assets/palette.js';
import { sprites } from './assets/sprites.js';
import { drawWithShadow, label, meter } from './shared/drawing.js';
import { hall } from './shared/scenery.js';
import type { Story } from './story.js';

const Mint = defineObject({
  name: 'mint',
  sprite: 'pillar',
  vars: { source: '', parent: '', seconds: 1 },
  on: {
    create(me) {
      const { game, vars } = me;
      const parent = game.timeSource(vars.parent) ?? game.time.game;
      const settings = { period: vars.seconds, units: 'seconds', reps: Infinity } as const;
      game.createTimeSource({ ...settings, parent, name: vars.source, target: me, event: { type: 'expired' } }).start();
    },
    expired: (me) => me.game.spawn(Coin, { x: me.x, y: me.y - 40, speed: 1.2, direction: 90 }),
    'pressed.*'({ game, vars }, { type }) {
      const source = game.timeSource(vars.source);
      if (type !== `pressed.${vars.source}` || !source) return;
      // A paused source holds all that are below it.
      if (source.state === 'paused') source.resume();
      else source.pause();
    },
    draw: drawWithShadow,
    drawGui({ game, vars, x }, gfx) {
      const source = game.timeSource(vars.source);
      if (!source) return;
      meter(gfx, x, 124, 56, source.timeRemaining / vars.seconds);
      label(gfx, vars.source, x, 138, { color: palette.gold });
      label(gfx, `${source.state} · ${source.repsCompleted}`, x, 149);
    },
  },
});

const Coin = defineObject({ name: 'coin', sprite: 'coin', on: { outsideRoom: (me) => me.destroy() } });

const room = defineRoom({
  ...hall,
  name: 'mint',
  instances: [
    { object: Mint, x: 70, y: 112, vars: { source: 'parent', seconds: 2 } },
    { object: Mint, x: 160, y: 112, vars: { source: 'child', parent: 'parent', seconds: 1 } },
    { object: Mint, x: 250, y: 112, vars: { source: 'grandchild', parent: 'child', seconds: 0.4 } },
  ],
});
const input = { parent: 'Digit1', child: 'Digit2', grandchild: 'Digit3' };

export default {
  title: 'Time sources',
  about: 'Timers form a tree. Pause one, and every timer below it waits too.',
  controls: { '1 2 3': 'pause or resume a source' },
  create: () => createGame({ sprites, objects: [Mint, Coin], rooms: [room], input }),
} satisfies Story;
