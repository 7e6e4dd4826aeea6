import type { Instance } from 'tickstage';
import { palette } from '../assets/palette.js';
import { ram } from './blows.js';
import { burst } from './burst.js';
import { glow, shadow } from './drawing.js';
import { defineObject } from './types.js';

/** A spell in flight. The hero can roll through it, or cut it down. */
export const Orb = defineObject({
  name: 'orb',
  sprite: 'bits/orb',
  mask: { x: 0, y: -3, radius: 3 },
  on: {
    step: (me) => me.placeMeeting(me.x, me.y, 'walls') && me.destroy(),
    'collision.hero'(me, event) {
      if (event.other.hasStateTag('untouchable')) return;
      ram(me, event);
      me.destroy();
    },
    hit: (me) => me.destroy(),
    'tag.onWardenFell': (me) => me.destroy(),
    destroy: (me) => burst(me, palette.pink, 10),
    draw({ x, y, imageIndex }, gfx) {
      shadow(gfx, x, y, 10);
      glow(gfx, x, y - 8, 20, palette.pink, 0.6);
      gfx.sprite('bits/orb', x, y - 4, { imageIndex });
    },
  },
});

/** Casts an orb at each of these angles from the caster's direction. */
export function cast(caster: Instance, angles: readonly number[], direction = caster.direction): void {
  const { x, y, game } = caster;
  for (const angle of angles) game.spawn(Orb, { x, y, direction: direction + angle, speed: 1.5 });
  game.audio.play('spell', { at: caster });
}
