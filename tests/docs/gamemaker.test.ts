import { readFileSync } from 'node:fs';
import { createGame, defineObject, maths } from 'tickstage';
import { expect, test } from 'vitest';

test('each member that the page for GameMaker users names exists', () => {
  const roots: any = { maths };
  const draw = (me, gfx) => Object.assign(roots, { me, gfx, game: me.game });
  const Thing = defineObject({ name: 'thing', mask: { radius: 1 }, on: { draw } });
  const game = createGame({ objects: [Thing] });
  game.spawn(Thing);
  game.step(1, { draw: true });
  const names = readFileSync('docs/gamemaker.md', 'utf8').match(/\b(me|game|gfx|maths)(\.\w+)+/g) ?? [];
  const exists = (name) => {
    const path = name.split('.');
    return path.at(-1) in path.slice(0, -1).reduce((holder, key) => holder[key], roots);
  };
  expect(names.length).toBeGreaterThan(100);
  expect(names.filter((name) => !exists(name))).toEqual([]);
});
