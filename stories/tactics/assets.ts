import { defineFont, defineSound, defineSprite, type SpriteDefinition } from 'tickstage';
import archer from './assets/sheets/archer.json?aseprite';
import hexer from './assets/sheets/hexer.json?aseprite';
import imp from './assets/sheets/imp.json?aseprite';
import knight from './assets/sheets/knight.json?aseprite';
import mage from './assets/sheets/mage.json?aseprite';
import ogre from './assets/sheets/ogre.json?aseprite';
import { SCREEN } from './types.js';

function picture(name: string, shape: Omit<SpriteDefinition, 'name' | 'image'>): SpriteDefinition {
  return defineSprite({ name, image: new URL(`./assets/pictures/${name}.png`, import.meta.url).href, ...shape });
}

/** ASCII from the space to Z. */
const LETTERS = Array.from({ length: 59 }, (_, frame) => [String.fromCharCode(32 + frame), { frame, advance: 6 }]);

export const font = defineFont({
  sprite: picture('font', { width: 7, height: 9, frames: LETTERS.length }),
  lineHeight: 10,
  glyphs: Object.fromEntries(LETTERS),
});

export const sprites = [
  ...[knight, archer, mage, imp, hexer, ogre].flat(),
  font.sprite,
  picture('sky', SCREEN),
  ...['farClouds', 'nearClouds'].map((name) => picture(name, { width: SCREEN.width, height: 80 })),
  ...['cell', 'rim', 'cursor'].map((name) => picture(name, { width: 40, height: 20, origin: [20, 10] })),
  ...['arrow', 'orb'].map((name) => picture(name, { width: 14, height: 5, origin: [10, 2] })),
  picture('pointer', { width: 9, height: 7, origin: [4, 6] }),
  picture('panel', { width: 9, height: 9 }),
  picture('burst', { width: 32, height: 32, origin: [16, 16], frames: 5, fps: 22 }),
];

export const sounds = ['pick', 'refuse', 'swing', 'hit', 'fall', 'turn', 'won', 'lost'].map((name) =>
  defineSound({ name, src: new URL(`./assets/sounds/${name}.wav`, import.meta.url).href }),
);
