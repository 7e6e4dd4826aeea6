import { defineSound, defineSprite, type SpriteDefinition } from 'tickstage';
import { ROOM_WIDTH, SCREEN } from './marks.js';

const pictureUrl = (name: string): string => new URL(`./assets/pictures/${name}.png`, import.meta.url).href;

function picture(name: string, shape: Omit<SpriteDefinition, 'name' | 'image'>): SpriteDefinition {
  return defineSprite({ name, image: pictureUrl(name), ...shape });
}

/** Placed by the middle of its foot. */
function standing(name: string, width: number, height: number, frames = 1, fps = 0): SpriteDefinition {
  return picture(name, { width, height, frames, fps, origin: [width / 2, height] });
}

const MOODS = {
  nell: ['cross', 'glad'],
  thrupp: ['cross', 'soft', 'glad'],
  pim: ['cross', 'glad'],
  bram: ['shy', 'glad'],
};

const EXPRESSIONS = Object.entries(MOODS).flatMap(([who, moods]) => [who, ...moods.map((mood) => `${who}_${mood}`)]);

export const sprites = [
  ...['nell', 'thrupp', 'pim', 'bram'].flatMap((name) => [
    standing(name, 24, 38, 8, 4),
    standing(`${name}-walk`, 24, 38, 4, 9),
  ]),
  ...[...EXPRESSIONS, 'heron'].map((name) => standing(`figure-${name}`, 112, 196)),
  standing('grey', 32, 38, 8, 3),
  standing('grey-fly', 48, 38, 4, 6),
  standing('office', 124, 94),
  standing('lamp', 14, 56, 2),
  standing('bench', 40, 20),
  standing('churns', 26, 20),
  standing('tub', 20, 20),
  standing('nameboard', 54, 38),
  standing('pointer', 7, 6),
  picture('signal', { width: 56, height: 84, frames: 2, fps: 0, origin: [10, 84] }),
  picture('train', { width: 200, height: 56, frames: 2, fps: 0, origin: [200, 52] }),
  picture('light', { width: 128, height: 128, origin: [64, 64] }),
  ...['sunset', 'nightfall'].map((name) => picture(name, SCREEN)),
  ...['marsh', 'platform', 'reeds'].map((name) => picture(name, { width: ROOM_WIDTH, height: SCREEN.height })),
];

/** By the names in the story's `# portrait:` tags. The dialogue box shows them, so they are not sprites. */
export const portraits = Object.fromEntries(EXPRESSIONS.map((name) => [name, pictureUrl(`portrait-${name}`)]));

const EFFECTS = ['chime', 'croak', 'lamp', 'whistle', 'wheels', 'stamp', 'clank', 'rain'];
const MUSIC = ['ebb', 'flood'];

export const sounds = [...EFFECTS, ...MUSIC].map((name) =>
  defineSound({ name, src: new URL(`./assets/sounds/${name}.wav`, import.meta.url).href }),
);
