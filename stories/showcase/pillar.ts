import { maths } from 'tickstage';
import { createMachine } from 'xstate';
import { palette } from '../assets/palette.js';
import { burst } from './burst.js';
import { glow } from './drawing.js';
import { Solid } from './solid.js';
import { Soul } from './soul.js';
import { defineObject } from './types.js';

/** Lights up once it has the soul of every monster of its ward. It knows of them, and of the gate, by tags alone. */
export const Pillar = defineObject({
  name: 'pillar',
  parent: Solid,
  sprite: 'props/pillar-dark',
  mask: { x: -11, y: -9, width: 22, height: 10 },
  vars: { ward: '', needs: 0, souls: 0, girth: 40 },
  machine: createMachine({
    initial: 'dark',
    states: {
      dark: {
        on: {
          roomStart: { guard: 'wasLit', target: 'lit' },
          soul: { guard: 'isFull', target: 'lit', actions: 'flare' },
        },
      },
      lit: { entry: 'shine' },
    },
  }),
  guards: {
    wasLit: (me) => me.game.globals.litWards.includes(me.vars.ward),
    isFull: (me) => me.vars.souls >= me.vars.needs,
  },
  actions: {
    flare(me) {
      me.game.globals.litWards.push(me.vars.ward);
      burst(me, palette.ice, 60, 44);
      me.game.audio.play('kindle');
    },
    shine(me) {
      me.sprite = 'props/pillar-lit';
      me.game.broadcast('onPillarLit', me, { ward: me.vars.ward });
    },
  },
  on: {
    'tag.onEnemyAppeared'(me, { args }) {
      if (args.ward === me.vars.ward) me.vars.needs++;
    },
    'tag.onEnemyDestroyed'(me, { source, args }) {
      if (source && args.ward === me.vars.ward)
        me.game.spawn(Soul, { x: source.x, y: source.y, vars: { pillar: me.id } });
    },
    // Souls that are still on their way count, for their monsters are slain.
    roomEnd(me) {
      const flying = me.game.all(Soul).filter(({ vars }) => vars.pillar === me.id).length;
      if (flying > 0 && me.vars.souls + flying >= me.vars.needs) me.game.globals.litWards.push(me.vars.ward);
    },
    soul(me) {
      me.vars.souls++;
      me.game.audio.play('blip', { pitch: 0.7 + 0.1 * me.vars.souls });
    },
    draw(me, gfx) {
      const { needs, souls } = me.vars;
      const isLit = me.matches('lit');
      const top = me.y - 45 + 2 * maths.sin(me.game.stepCount * 3);
      // A ring of lamps on the floor counts the souls.
      for (let i = 0; i < needs; i++) {
        const angle = (360 * i) / needs + me.game.stepCount / 2;
        const [x, y] = [me.x + 23 * maths.cos(angle), me.y - 3 + 14 * maths.sin(angle)];
        if (isLit || i < souls) gfx.sprite('bits/soul', x, y, { imageIndex: (me.game.stepCount / 5 + i) % 6 });
        else gfx.circle(x, y, 3, { color: palette.sky, alpha: 0.6, outline: 1 });
      }
      glow(gfx, me.x, top + 6, isLit ? 100 : 40, palette.sky, isLit ? 0.6 : 0.2);
      me.inherited();
      gfx.sprite(isLit ? 'bits/gem' : 'bits/gem-dark', me.x, top);
    },
  },
});
