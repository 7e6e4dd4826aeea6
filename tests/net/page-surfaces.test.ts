import { createGame, defineObject } from 'tickstage';
import { defineSurface } from 'tickstage/effects';
import { expect, test } from 'vitest';
import { logs } from '../../src/effects/surface-texture.js';
import { worldOf } from '../../src/game/game.js';
import { duel } from './support.js';

const wall = defineSurface({ name: 'wall', width: 64, height: 64 });
const Fidget = defineObject({ name: 'fidget', on: { 'pressed.fidget': (me) => me.x++ } });
const makeHall = (object = Fidget) =>
  createGame({
    objects: [object],
    plugins: [wall],
    players: 2,
    input: { fidget: 'KeyF' },
    rooms: [{ name: 'hall', instances: [{ object }] }],
  });

test('what the page paints on a surface, or clears, lasts through rollbacks, and is there once', () => {
  const { a, b, run } = duel({ delay: 100, server: true }, { allow: {} }, () => makeHall());
  const play = (ticks) => run(ticks, (tick) => tick % 3 === 0 && b.match.input.tap('KeyF'));
  const surface = a.game.plugin(wall);
  const draws = () => logs.get(surface.paint).lists.reduce((sum, { count }) => sum + count, 0);
  play(12);
  const before = a.match.stats.rollbacks;
  for (let x = 0; x < 7; x++) {
    surface.paint((gfx) => gfx.rect(x, 0, 1, 1));
    play(2);
  }
  play(20);
  expect(draws()).toBe(7);
  surface.clear();
  play(20);
  expect([draws(), a.match.stats.rollbacks - before > 8, a.errors]).toEqual([0, true, []]);
});

test('what a draw event paints is not taken for the page, also when the page asks for the picture', () => {
  const drawing = [];
  const Painter = defineObject({
    name: 'painter',
    on: { draw: ({ game }) => game.plugin(wall).paint(() => void drawing.push(worldOf(game).clock.drawing)) },
  });
  const { a, b, run } = duel({ delay: 100, server: true }, { allow: {} }, () => makeHall(Painter));
  run(40, (tick) => {
    if (tick % 3 === 0) b.match.input.tap('KeyF');
    worldOf(a.game).drawListStale = true;
    worldOf(a.game).drawing.refresh();
  });
  expect([a.match.stats.rollbacks > 5, new Set(drawing)]).toEqual([true, new Set([true])]);
});
