import type { CollisionEvent, Instance } from 'tickstage';
import { Hero } from './hero.js';

/** Hits the hero, if within this radius of a monster. */
export function pound(me: Instance, radius: number): void {
  for (const hero of me.game.queryCircle(me.x, me.y, radius, Hero))
    hero.send({ type: 'hit', direction: me.directionTo(hero) });
}

/** A collision handler: hits whoever is in the way. */
export function ram(me: Instance, { other }: CollisionEvent): void {
  other.send({ type: 'hit', direction: me.direction });
}

/** Sends a monster on its way in an arc, to come down this far ahead. */
export function leap(me: Instance<{ hop: number }>, distance: number, steps: number): void {
  me.speed = distance / steps;
  me.vars.hop = 0;
  me.tween({ vars: { hop: 1 } }, steps, 'steps');
}
