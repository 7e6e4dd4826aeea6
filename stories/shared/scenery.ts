import { defineObject, type LayerDefinition, type PlacedInstance } from 'tickstage';
import { drawWithShadow } from './drawing.js';

/** Spread one of these into a room for its size and floor. */
export const meadow = { width: 320, height: 180, layers: [{ name: 'floor', background: { sprite: 'grass' } }] };
export const hall = { width: 320, height: 180, layers: [{ name: 'floor', background: { sprite: 'flagstones' } }] };

/** A far view for a room seen from the side. The farther a layer, the less it moves with the camera. */
export const horizon: readonly LayerDefinition[] = [
  { name: 'sky', background: { sprite: 'sky', repeat: 'x' }, parallax: [0, 0] },
  {
    name: 'clouds',
    background: { sprite: 'clouds', repeat: 'x', speed: [-0.05, 0] },
    parallax: [0.05, 0],
    offset: [0, 8],
  },
  {
    name: 'mountains',
    background: { sprite: 'mountains', repeat: 'x' },
    parallax: [0.15, 0.05],
    offset: [0, 50],
  },
  { name: 'hills', background: { sprite: 'hills', repeat: 'x' }, parallax: [0.4, 0.15], offset: [0, 118] },
];

/** Something that only stands there. */
export const Prop = defineObject({ name: 'prop', on: { draw: drawWithShadow } });

export function props(sprite: string, ...places: [x: number, y: number][]): PlacedInstance[] {
  return places.map(([x, y]) => ({ object: Prop, sprite, x, y }));
}

/** A little cloud that is gone when its animation ends. */
export const Puff = defineObject({ name: 'puff', sprite: 'puff', on: { animationEnd: (me) => me.destroy() } });
