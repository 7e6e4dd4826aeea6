import { defineSprite, type SpriteDefinition } from 'tickstage';

type Details = Omit<SpriteDefinition, 'name' | 'image' | 'width' | 'height'>;

function sprite(name: string, width: number, height: number, details: Details = {}): SpriteDefinition {
  return defineSprite({ name, image: new URL(`./${name}.png`, import.meta.url).href, width, height, ...details });
}

/** Its origin is at its feet, which is where things sort by y. */
function standing(name: string, width: number, height: number, details: Details = {}): SpriteDefinition {
  return sprite(name, width, height, { origin: [width / 2, height - 1], ...details });
}

function centred(name: string, width: number, height: number, details: Details = {}): SpriteDefinition {
  return sprite(name, width, height, { origin: [width / 2, height / 2], ...details });
}

/** All that `scripts/art` paints. */
export const sprites: readonly SpriteDefinition[] = [
  standing('hero-idle', 20, 20, { frames: 2, fps: 2 }),
  standing('hero-run', 20, 20, { frames: 4, fps: 12 }),
  ...['jump', 'fall', 'cling', 'lunge'].map((pose) => standing(`hero-${pose}`, 20, 20)),
  ...['slime', 'slime-blue', 'slime-gold'].map((name) =>
    standing(name, 20, 16, { frames: 4, fps: 6, mask: { x: -7, y: -10, width: 14, height: 10 } }),
  ),
  centred('bat', 18, 14, { frames: 4, fps: 12, mask: { radius: 5 } }),
  standing('tree', 44, 54, { frames: 2, fps: 0, mask: { x: -5, y: -5, width: 10, height: 5 } }),
  standing('bush', 22, 15, { mask: { x: -8, y: -6, width: 16, height: 6 } }),
  standing('rock', 18, 13, { mask: { x: -8, y: -7, width: 16, height: 7 } }),
  standing('pillar', 20, 38, { mask: { x: -8, y: -7, width: 16, height: 7 } }),
  standing('crate', 16, 16),
  standing('door', 26, 32, { mask: { x: -6, y: -8, width: 12, height: 8 } }),
  standing('torch', 10, 22, { frames: 3, fps: 9 }),
  standing('flag', 22, 32, { frames: 4, fps: 8 }),
  standing('spikes', 16, 9, { origin: [8, 9], mask: { x: -6, y: -4, width: 12, height: 4 } }),
  centred('coin', 10, 10, { frames: 6 }),
  centred('gem', 11, 14),
  centred('heart', 9, 8),
  centred('shadow', 32, 14),
  centred('glow', 64, 64),
  centred('puff', 12, 12, { frames: 5, fps: 16, loop: false }),
  sprite('slash', 28, 40, { frames: 4, fps: 24, loop: false, origin: [4, 20], mask: { x: 8, radius: 16 } }),
  sprite('panel', 18, 18, { border: 5 }),
  sprite('terrain', 16, 16, { frames: 10, fps: 0 }),
  sprite('paving', 64, 64),
  sprite('lift', 48, 14, { mask: { width: 48, height: 8 } }),
  sprite('grass', 128, 128),
  sprite('flagstones', 64, 64),
  sprite('sky', 16, 180),
  sprite('clouds', 256, 64),
  sprite('mountains', 256, 180),
  sprite('hills', 256, 140),
];
