import { filter, map, tap } from 'rxjs';
import { createGame, defineObject, defineRoom, maths } from 'tickstage';
import { palette } from './assets/palette.js';
import { sprites } from './assets/sprites.js';
import { label } from './shared/drawing.js';
import { hall } from './shared/scenery.js';
import type { Story } from './story.js';

// Streams start again after a load, so these pipes remember nothing: what they know is in the game.
const Comet = defineObject({
  name: 'comet',
  sprite: 'gem',
  vars: { laps: 0 },
  streams: (me) => {
    const angle$ = me.game.phase$('step').pipe(map(({ step }) => (step * 2) % 360));
    return [
      angle$.pipe(
        tap((angle) => {
          me.x = 160 + 120 * maths.sin(angle);
          me.y = 100 + 50 * maths.sin(angle * 2);
        }),
      ),
      angle$.pipe(
        filter((angle) => angle % 4 === 0),
        tap((angle) => me.game.spawn(Ember, { x: me.x, y: me.y, vars: { warm: angle < 180 } })),
      ),
      angle$.pipe(
        filter((angle) => angle === 0),
        tap(() => me.vars.laps++),
      ),
    ];
  },
  on: { drawGui: (me, gfx) => label(gfx, `Lap ${me.vars.laps + 1}`, 160, 20, { size: 12 }) },
});

const Ember = defineObject({
  name: 'ember',
  sprite: 'glow',
  depth: 1,
  vars: { warm: false },
  on: {
    create(me) {
      Object.assign(me, { blend: 'add', tint: me.vars.warm ? palette.orange : palette.blue, xScale: 0.6, yScale: 0.6 });
      me.tween({ xScale: 0.1, yScale: 0.1, alpha: 0.3 }, 1.5, 'seconds', { id: 'fade' });
    },
    'tweenEnd.fade': (me) => me.destroy(),
  },
});

const room = defineRoom({ ...hall, name: 'hall', instances: [{ object: Comet, x: 160, y: 100 }] });

export default {
  title: 'Streams',
  about: 'The clock is an RxJS stream. An object’s streams start with each instance and end with it.',
  create: () => createGame({ sprites, objects: [Comet, Ember], rooms: [room] }),
} satisfies Story;
