/// <reference path="../../client.d.ts" />
import { type SpriteDefinition, withTypes } from 'tickstage';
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
