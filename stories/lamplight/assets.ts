import { defineGridFont, defineSound, defineSprite, type SpriteDefinition } from 'tickstage';

type Details = Omit<SpriteDefinition, 'name' | 'image' | 'width' | 'height'>;

function picture(name: string, width: number, height: number, details: Details = {}): SpriteDefinition {
  const image = new URL(`./assets/${name}.png`, import.meta.url).href;
  return defineSprite({ name, image, width, height, origin: [width >> 1, height >> 1], ...details });
}

function standing(name: string, width: number, height: number, details: Details = {}): SpriteDefinition {
  return picture(name, width, height, { origin: [width / 2, height - 3], ...details });
}

export const font = defineGridFont({
  sprite: picture('font', 7, 9, { origin: [0, 0] }),
  characters: String.fromCharCode(...Array.from({ length: 59 }, (_, index) => 32 + index)),
  advance: 6,
});

/** All that `scripts/art/lamplight` paints. */
export const sprites = [
  font.sprite,
  standing('hero', 20, 22, { frames: 4, fps: 10, origin: [8, 19] }),
  standing('ghoul', 14, 18, { frames: 4, fps: 5 }),
  standing('skeleton', 14, 20, { frames: 4, fps: 8 }),
  standing('hound', 20, 15, { frames: 4, fps: 12 }),
  standing('bat', 18, 14, { frames: 4, fps: 14, origin: [9, 16] }),
  standing('reaper', 40, 44, { frames: 4, fps: 6 }),
  ...['headstone', 'cross', 'bones', 'toadstools'].map((name) => standing(name, 16, 20)),
  standing('tree', 52, 52),
  standing('lamp', 12, 32),
  picture('turf', 192, 192, { origin: [0, 0] }),
  picture('masonry', 16, 16, { frames: 4, fps: 0, origin: [0, 0] }),
  picture('icons', 12, 12, { frames: 8, fps: 0 }),
  picture('gem', 7, 7, { frames: 3, fps: 0 }),
  picture('heart', 9, 9),
  picture('bolt', 16, 7, { origin: [12, 3] }),
  picture('wisp', 12, 16, { frames: 4, origin: [6, 11] }),
  picture('speck', 2, 2),
  picture('haze', 32, 32),
  picture('logo', 280, 56),
];

export const sounds = ['shot', 'slain', 'gem', 'hurt', 'toll', 'thunder', 'blip', 'fanfare', 'knell', 'night'].map(
  (name) => defineSound({ name, src: new URL(`./assets/${name}.wav`, import.meta.url).href }),
);
