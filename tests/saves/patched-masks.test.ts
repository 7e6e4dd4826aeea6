import { defineObject } from 'tickstage';
import { expect, test } from 'vitest';
import { makeGame, thing } from '../support/games.js';

/** A body that stands on a floor at y 100, with a mask that is its object's or its sprite's. */
function make({ height = 10, top = 0, bySprite = false, y = 90 } = {}) {
  const mask = { x: 0, y: 0, width: 10, height };
  const Floor = defineObject({ name: 'floor', mask: { y: top, width: 200, height: 40 } });
  const Body = thing({ ...(bySprite ? { sprite: 'body' } : { mask }), blockedBy: ['floor'] });
  const instances = [
    { object: Body, x: 20, y },
    { object: Floor, y: 100 },
  ];
  const sprites = [{ name: 'body', image: 'body.png', width: 10, height }];
  return makeGame([Body, Floor], { sprites, rooms: [{ name: 'room', instances }] });
}

test.each([
  ['its object’s mask', {}, { height: 14 }, 86],
  ['its sprite', { bySprite: true }, { height: 14 }, 86],
  ['the wall', {}, { top: -3 }, 87],
  ['nothing, and it was placed in the wall', { y: 93 }, {}, 93],
])('where a body stands after a patch has grown %s', (_, before, patch, y) => {
  const game = make({ ...before, ...patch });
  const old = make(before);
  old.step();
  game.load(old.save());
  // Saved again before a step has settled it.
  game.load(game.save());
  game.step();
  expect(game.get(1)?.y).toBe(y);
});
