import { defineSound, defineSprite } from 'tickstage';

export const BREEDS = 6;
const FRAMES_PER_BREED = 12;

const image = (name: string): string => new URL(`./assets/${name}.png`, import.meta.url).href;

const ducks = Array.from({ length: BREEDS }, (_, breed) => {
  const sheet = { image: image('ducks'), width: 34, height: 34, origin: [15, 29] } as const;
  const row = breed * FRAMES_PER_BREED;
  return [
    defineSprite({ ...sheet, name: `swim-${breed}`, firstFrame: row, frames: 6, fps: 4 }),
    defineSprite({ ...sheet, name: `fly-${breed}`, firstFrame: row + 6, frames: 4, fps: 14 }),
    defineSprite({ ...sheet, name: `quack-${breed}`, firstFrame: row + 10, frames: 2, fps: 8 }),
  ];
});

export const sprites = [
  ...ducks.flat(),
  defineSprite({ name: 'pond', image: image('pond'), width: 320, height: 84, frames: 4, fps: 3 }),
  defineSprite({ name: 'reeds', image: image('reeds'), width: 24, height: 44, frames: 4, fps: 2, origin: [12, 43] }),
  defineSprite({ name: 'lily', image: image('lily'), width: 17, height: 12, frames: 4, fps: 0, origin: [8, 6] }),
  defineSprite({ name: 'splash', image: image('splash'), width: 44, height: 28, frames: 6, fps: 14, origin: [22, 22] }),
  defineSprite({ name: 'pea', image: image('pea'), width: 6, height: 6, origin: [3, 5] }),
];

export const sounds = [defineSound({ name: 'quack', src: new URL('./assets/quack.wav', import.meta.url).href })];
