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
  return makeGame([Body, Floor], { sprites, rooms: [{ name: 'room', instances, persistent: true }, { name: 'away' }] });
}

const PATCHES = [
  ['its object’s mask', {}, { height: 14 }, 86],
  ['its sprite', { bySprite: true }, { height: 14 }, 86],
  ['the wall', {}, { top: -3 }, 87],
  ['nothing, and it was placed in the wall', { y: 93 }, {}, 93],
] as const;

test.each(PATCHES)('where a body stands after a patch has grown %s', (_, before, patch, y) => {
  const game = make({ ...before, ...patch });
  const old = make(before);
  old.step();
  game.load(old.save());
  // Saved again before a step has settled it.
  game.load(game.save());
  game.step();
  expect(game.get(1)?.y).toBe(y);
});

const ABSENCES = {
  deactivated: [(game) => game.get(1).deactivate(), (game) => game.activateAll()],
  'in another room': [(game) => game.gotoRoom('away'), (game) => game.gotoRoom('room')],
};

test.each(PATCHES)('where a body that was away stands after a patch has grown %s', (_, before, patch, y) => {
  for (const [leave, comeBack] of Object.values(ABSENCES)) {
    const [old, game] = [make(before), make({ ...before, ...patch })];
    old.step();
    leave(old);
    old.step();
    game.load(old.save());
    game.step(2);
    game.load(game.save());
    const copy = game.fork();
    comeBack(copy);
    copy.step(2);
    expect(copy.get(1)?.y).toBe(y);
  }
});
