import { defineGridFont, defineSound, defineSprite, type SpriteDefinition } from 'tickstage';
import { CLIPS, type Clip, FRAME } from './clips.js';
import { STAGE } from './types.js';

const FPS: Partial<Record<Clip, number>> = { idle: 6, walk: 10, bow: 4 };

const imageOf = (name: string): string => new URL(`./assets/${name}.png`, import.meta.url).href;

function picture(name: string, width: number, height: number, more?: Partial<SpriteDefinition>): SpriteDefinition {
  return defineSprite({ name, image: imageOf(name), width, height, ...more });
}

function clipsOf(fighter: string): SpriteDefinition[] {
  let end = 0;
  return Object.entries(CLIPS).map(([clip, frames]) => {
    end += frames;
    const place = { image: imageOf(fighter), ...FRAME, firstFrame: end - frames, frames };
    return defineSprite({ name: `${fighter}-${clip}`, ...place, fps: FPS[clip as Clip] ?? 0 });
  });
}

export const font = defineGridFont({
  sprite: picture('font', 7, 9),
  characters: String.fromCharCode(...Array.from({ length: 59 }, (_, index) => 32 + index)),
  advance: 6,
});

/** All that `scripts/art/duel` paints. */
export const sprites = [
  font.sprite,
  ...['fox', 'hare'].flatMap(clipsOf),
  picture('sky', 384, STAGE.height),
  picture('peaks', 512, STAGE.height),
  picture('firs', 512, STAGE.height),
  picture('bridge', STAGE.width, STAGE.height),
  picture('wave', 40, 44, { frames: 3, fps: 20, origin: [28, 44] }),
  picture('ring', 32, 32, { origin: [16, 16] }),
  picture('streak', 7, 1, { origin: [3, 0] }),
  picture('petal', 3, 2, { origin: [1, 1] }),
];

export const sounds = ['swing', 'cut', 'clang', 'gale', 'thud', 'gong', 'won', 'theme'].map((name) =>
  defineSound({ name, src: new URL(`./assets/${name}.wav`, import.meta.url).href }),
);
