import { type Instance, maths } from 'tickstage';
import { scatter } from '../shared/drawing.js';
import { glow } from './drawing.js';
import { defineObject } from './types.js';

/** A spray of sparks. All of them follow from one tweened number, so it is one instance, and cheap to save. */
export const Burst = defineObject({
  name: 'burst',
  layer: 'air',
  vars: { color: 0, radius: 0, progress: 0 },
  on: {
    create: (me) => me.tween({ vars: { progress: 1 } }, 26, 'steps', { id: 'fly', ease: 'quadOut' }),
    'tweenEnd.fly': (me) => me.destroy(),
    draw({ id, x, y, vars: { color, radius, progress } }, gfx) {
      glow(gfx, x, y, radius * 1.4, color, 0.7 * (1 - progress));
      for (let i = 0; i < radius * 0.6; i++) {
        const [angle, speed] = [scatter(id + i * 3) * 360, 0.35 + scatter(id * 2 + i) * 0.65];
        const [reach, size] = [radius * speed * progress, Math.ceil((1 - progress) * (5 - speed * 3))];
        const fall = 8 * progress * progress;
        gfx.rect(x + maths.cos(angle) * reach, y + maths.sin(angle) * reach * 0.8 + fall, size, size, { color });
      }
    },
  },
});

export function burst(at: Instance, color: number, radius: number, height = 6): void {
  at.game.spawn(Burst, { x: at.x, y: at.y - height, vars: { color, radius } });
}
