import { createGame } from 'tickstage';
import { expect, test } from 'vitest';
import diamonds from './files/diamonds.tmj';
import field from './files/field.tmj';
import sprites from './files/strip.json?aseprite';
import url from './files/strip.png';
import yard from './files/yard.tmx';

test('maps and sheets can be imported in Vitest', () => {
  const game = createGame({ objects: [], rooms: [yard, field], sprites });
  expect(game.room.tiles('floor').get(0, 0)).toBe(2);
  expect(field).toMatchObject({ name: 'field', width: 24 });
  expect(sprites).toMatchObject([{ name: 'strip', image: url }]);
  expect(yard.sprites).toMatchObject([{ image: url }]);
});

test('an imported isometric map brings its grid', () => {
  const game = createGame({ objects: [], rooms: [diamonds] });
  expect(game.room.tiles('floor').pointAt(1, 0)).toEqual({ x: 8, y: 4 });
});
