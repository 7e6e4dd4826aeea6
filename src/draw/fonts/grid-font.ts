import { onlyKeys, text } from '../../base/checks.js';
import { TickstageError } from '../../base/errors.js';
import type { SpriteDefinition } from '../sprite-definition.js';
import { checkSprite, defineFont, type Font, type GlyphDefinition } from './font.js';

/** A font whose glyphs are the frames of a sprite, in order. */
export interface GridFontDefinition {
  /** Without `frames`, it has one for each character. */
  readonly sprite: SpriteDefinition;
  /** What the frames show. Of a character that comes twice, the first counts. */
  readonly characters: string;
  /** How many pixels a character moves the pen: the sprite's width by default. */
  readonly advance?: number;
  /** For those that are narrower or wider, as in `{ 'il.': 3, MW: 8 }`. */
  readonly advances?: Readonly<Record<string, number>>;
  /** The sprite's height by default. */
  readonly lineHeight?: number;
  /** Pixels added between two characters, as in `{ AV: -1 }`. */
  readonly kerning?: Readonly<Record<string, number>>;
}

/** Makes a bitmap font from a grid of glyphs in a sprite. */
export function defineGridFont(grid: GridFontDefinition): Font {
  onlyKeys(grid, ['sprite', 'characters', 'advance', 'advances', 'lineHeight', 'kerning'], 'A grid font');
  const sprite = checkSprite(grid.sprite);
  const { advance = sprite.width, advances = {}, lineHeight = sprite.height, kerning } = grid;
  const characters = [...text(grid.characters, `The characters of font "${sprite.name}"`)];
  const glyphs: Record<string, GlyphDefinition> = {};
  characters.forEach((character, frame) => {
    glyphs[character] ??= { frame, advance };
  });
  glyphs[' '] ??= { advance };
  for (const [group, own] of Object.entries(advances)) {
    for (const character of group) {
      if (!glyphs[character]) {
        throw new TickstageError(`Font "${sprite.name}" has an advance for "${character}", but no such character.`);
      }
      glyphs[character] = { ...glyphs[character], advance: own };
    }
  }
  return defineFont({ sprite: { ...sprite, frames: sprite.frames ?? characters.length }, lineHeight, glyphs, kerning });
}
