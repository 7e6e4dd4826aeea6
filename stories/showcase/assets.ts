import { defineSound, defineSprite, type SpriteDefinition } from 'tickstage';
import bat from './assets/sheets/bat.json?aseprite';
import bits from './assets/sheets/bits.json?aseprite';
import hero from './assets/sheets/hero.json?aseprite';
import hexer from './assets/sheets/hexer.json?aseprite';
import props from './assets/sheets/props.json?aseprite';
import slash from './assets/sheets/slash.json?aseprite';
import slime from './assets/sheets/slime.json?aseprite';
import warden from './assets/sheets/warden.json?aseprite';
import { SCREEN } from './types.js';

function picture(name: string, shape: Omit<SpriteDefinition, 'name' | 'image'>): SpriteDefinition {
  return defineSprite({ name, image: new URL(`./assets/pictures/${name}.png`, import.meta.url).href, ...shape });
}

/** Each Aseprite sheet gives a sprite for each of its tags, such as `'hero/roll'`. */
export const sprites = [
  ...[hero, slash, slime, bat, hexer, warden, props, bits].flat(),
  ...['night', 'dawn', 'vignette'].map((name) => picture(name, SCREEN)),
  picture('logo', { width: 280, height: 56, origin: [140, 28] }),
  picture('light', { width: 128, height: 128, origin: [64, 64] }),
  picture('shade', { width: 48, height: 20, origin: [24, 10] }),
  picture('font', { width: 7, height: 9, frames: 59 }),
];

const EFFECTS = ['swing', 'roll', 'strike', 'hurt', 'warn', 'spell', 'pop', 'quake', 'blip', 'kindle', 'lament'];
const MUSIC = ['wander', 'battle', 'sunrise'];

export const sounds = [...EFFECTS, ...MUSIC].map((name) =>
  defineSound({ name, src: new URL(`./assets/sounds/${name}.wav`, import.meta.url).href }),
);
