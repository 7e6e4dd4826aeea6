/// <reference path="../../client.d.ts" />
import { type Font, type SpriteDefinition, withTypes } from 'tickstage';
import { expectTypeOf, test } from 'vitest';
import field from './files/field.tmj';
import sprites from './files/strip.json?aseprite';
import yard from './files/yard.tmx';

test('imported files have types, which fit a typed game', () => {
  const { createGame } = withTypes<{ globals: { score: number } }>();
  createGame({ objects: [], rooms: [yard, field], sprites, globals: { score: 0 } });
  expectTypeOf(yard.name).toEqualTypeOf<string>();
  expectTypeOf(field.name).toEqualTypeOf<string>();
  expectTypeOf(sprites).toEqualTypeOf<SpriteDefinition[]>();
});

test('so do LDtk projects, Aseprite files, atlases and fonts', () => {
  const { createGame } = withTypes<{ globals: { score: number } }>();
  createGame({ objects: [], rooms: [] as typeof import('./world.ldtk').default, globals: { score: 0 } });
  expectTypeOf<typeof import('./world.ldtk').default[0]['name']>().toEqualTypeOf<string>();
  expectTypeOf<typeof import('./hero.aseprite').default>().toEqualTypeOf<SpriteDefinition[]>();
  expectTypeOf<typeof import('./hero.ase').default>().toEqualTypeOf<SpriteDefinition[]>();
  expectTypeOf<typeof import('./atlas.json?texturepacker').default>().toEqualTypeOf<SpriteDefinition[]>();
  expectTypeOf<typeof import('./small.fnt').default>().toEqualTypeOf<Font>();
  expectTypeOf<typeof import('./small.xml?bmfont').default>().toEqualTypeOf<Font>();
});
