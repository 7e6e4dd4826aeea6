import { createGame, defineObject, record } from 'tickstage';
import { defineMaterial, defineSurface } from 'tickstage/effects';
import { expect, test } from 'vitest';
import { expectPicture, inside, loseAndRestoreContext } from '../browser/reference.js';
import { show, showDrawing, snapshot, sprite } from '../browser/support.js';

const SIZE = { width: 48, height: 32 };
const sprites = [sprite('stamp', 4, 4, (x, y) => [255, x * 80, y * 80, 128])];
const stains = defineSurface({ name: 'stains', width: 20, height: 12 });

test('a surface gathers what each step paints, also unseen, and keeps it through a lost context and a rewind', async () => {
  const placeOf = (step) => [(step * 3) % 19, (step * 5) % 11];
  const Painter = defineObject({
    name: 'painter',
    on: {
      step: ({ game }) => game.plugin(stains).paint((gfx) => gfx.sprite('stamp', ...placeOf(game.stepCount))),
      draw: ({ game }, gfx) => game.plugin(stains).draw(gfx, 4, 2, { xScale: 2, yScale: 2 }),
    },
  });
  const room = (name) => ({ name, background: 0x0000ff, instances: [{ object: Painter }] });
  const game = createGame({ ...SIZE, sprites, objects: [Painter], plugins: [stains], rooms: [room('a'), room('b')] });
  const view = await show(game);
  const expectSteps = (first, last) => {
    view.render();
    expectPicture(
      view,
      (x, y) => {
        let colour = [0, 0, 255];
        for (let step = first; step <= last && inside(x, y, 4, 2, 40, 24); step++) {
          const [u, v] = [(x - 4) >> 1, (y - 2) >> 1].map((at, axis) => at - placeOf(step)[axis]);
          if (inside(u, v, 0, 0, 4, 4))
            colour = [255, u * 80, v * 80].map((own, c) => (own * 128 + colour[c] * 127) / 255);
        }
        return colour;
      },
      3,
    );
  };
  const recording = record(game);
  game.step(5, { draw: false });
  expectSteps(1, 5);
  game.step(7);
  expectSteps(1, 12);
  await loseAndRestoreContext(view);
  expectSteps(1, 12);
  game.step(58, { draw: false });
  // Forward by way of a keyframe, whose steps are not played again.
  for (const step of [3, 65, 8]) {
    recording.seek(step);
    expectSteps(1, step);
  }
  recording.stop();
  const [before, save] = [game.snapshot(), game.save()];
  game.step(600);
  view.render();
  game.restore(before);
  expectSteps(1, 8);
  game.step(3);
  const later = game.snapshot();
  game.plugin(stains).clear(0xffffff);
  game.gotoRoom('b');
  game.step(2);
  game.restore(before);
  expectSteps(1, 8);
  game.restore(later);
  expectSteps(1, 11);
  game.load(save);
  game.step(2);
  expectSteps(9, 10);
  game.gotoRoom('b');
  game.step(3);
  expect(game.room.name).toBe('b');
  view.render();
  expect(snapshot(view).extent(([red]) => red > 0).count).toBeLessThanOrEqual(3 * 64);
});

test('a surface can be drawn on another, and read by a material', async () => {
  const copy = defineSurface({ name: 'copy', width: 20, height: 12 });
  const inverse = defineMaterial({
    name: 'inverse',
    uniforms: { source: { surface: copy } },
    fragment: 'vec4 shade(vec4 color) { return vec4(1.0 - source(uv).rgb, 1.0); }',
  });
  const draw = ({ game }, gfx) => {
    const [first, second] = [game.plugin(stains), game.plugin(copy)];
    first.clear();
    first.paint((pen) => pen.rect(0, 0, 6, 2, { color: 0xff0000 }));
    second.clear(0x00ff00);
    second.paint((pen) => first.draw(pen, 2, 1));
    gfx.rect(10, 10, 20, 12, { material: inverse });
  };
  const { game, view } = await showDrawing({ draw }, { ...SIZE, plugins: [stains, copy] }, { transparent: true });
  game.step(2);
  view.render();
  expectPicture(view, (x, y) =>
    inside(x, y, 12, 11, 6, 2) ? [0, 255, 255, 255] : inside(x, y, 10, 10, 20, 12) ? [255, 0, 255, 255] : [0, 0, 0, 0],
  );
});
