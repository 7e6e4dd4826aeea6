import { createGame, defineObject, definePlugin, drawSprites, record } from 'tickstage';
import { expect, test } from 'vitest';
import { channels, expectPicture, inside } from './reference.js';
import { show, showDrawing, snapshot, sprite, WHITE } from './support.js';

const SIZE = { width: 48, height: 32 };
const texel = (x, y) => [200, x * 30, y * 30, x === 0 ? 0 : y === 0 ? 128 : 255];
const sprites = [sprite('soft', 8, 8, texel), sprite('hard', 8, 8, (x, y) => [200, x * 30, y * 30, x === 0 ? 0 : 255])];
const Thing = defineObject({ name: 'thing', sprite: 'hard' });

test('a fill replaces the tinted colour by its amount, and keeps the alpha', async () => {
  const background = [10, 60, 110];
  const looks = [
    { fill: 0x00ff80 },
    { fill: 0xffffff, fillAmount: 0.5, tint: 0x8040ff },
    { fill: 0x000000, fillAmount: 0.25, alpha: 0.5 },
    { fill: 0x402010, blend: 'add' },
    {},
  ];
  const draw = (_, gfx) => looks.forEach((look, i) => void gfx.sprite('soft', i * 9, 2, look));
  const { view } = await showDrawing({ draw }, { ...SIZE, sprites, rooms: [{ name: 'a', background: 0x0a3c6e }] });
  expectPicture(view, (x, y) => {
    const look = looks[Math.floor(x / 9)];
    if (!look || !inside(x % 9, y, 0, 2, 8, 8)) return background;
    const { fill, fillAmount = fill === undefined ? 0 : 1, tint = 0xffffff, alpha = 1, blend } = look;
    const own = texel(x % 9, y - 2);
    const cover = (own[3] / 255) * alpha;
    return background.map((behind, c) => {
      const colour = ((own[c] * channels(tint)[c]) / 255) * (1 - fillAmount) + channels(fill ?? 0)[c] * fillAmount;
      return colour * cover + behind * (blend ? 1 : 1 - cover);
    });
  });
  expect(view.stats.drawCalls).toBe(1);
});

test('a flash lasts its steps, stands still in a pause, and is in no draw call, save or hash of its own', async () => {
  const [game, twin] = [0, 1].map(() => createGame({ ...SIZE, sprites, objects: [Thing] }));
  for (const each of [game, twin]) for (const x of [0, 10, 20]) each.spawn(Thing, { x });
  const view = await show(game);
  const flashes = (steps) => {
    for (const each of [game, twin]) each.step(steps);
    view.render();
    return snapshot(view).extent((pixel) => `${pixel}` === `${WHITE}`);
  };
  game.step(2);
  twin.step(2);
  game.all()[1].flash(0xffffff, 6);
  expect(flashes(1)).toEqual({ left: 11, top: 0, right: 18, bottom: 8, count: 56 });
  expect(view.stats.drawCalls).toBe(1);
  expect([game.save(), game.hash()]).toEqual([twin.save(), twin.hash()]);
  game.pause();
  expect(flashes(20).count).toBe(56);
  game.resume();
  expect([flashes(4).count, flashes(1).count]).toEqual([56, 0]);
});

test('a seek, a load and a restore leave no flash of an undone future', async () => {
  const Hit = defineObject({
    name: 'hit',
    sprite: 'hard',
    on: { step: (me) => me.game.stepCount === 10 && me.flash() },
  });
  const game = createGame({ ...SIZE, sprites, objects: [Hit] });
  game.spawn(Hit);
  const view = await show(game);
  const isWhite = () => {
    view.render();
    return `${snapshot(view).at(4, 4)}` === `${WHITE}`;
  };
  const recording = record(game);
  game.step(8);
  const [save, before] = [game.save(), game.snapshot()];
  game.step(4);
  const during = game.snapshot();
  const seen = [isWhite()];
  for (const go of [
    () => recording.seek(9),
    () => recording.seek(11),
    () => recording.stop() ?? game.restore(before),
    () => game.restore(during),
    () => game.load(save),
  ]) {
    go();
    seen.push(isWhite());
  }
  expect(seen).toEqual([true, false, true, false, true, false]);
});

test('a flash covers the sprite and not the shadow, or all draws of an instance without a sprite', async () => {
  const draw = (me, gfx) => {
    gfx.rect(me.x, 10, 4, 4, { color: 0x0000ff });
    gfx.self();
  };
  const { game, artist, view } = await showDrawing({ draw }, { ...SIZE, sprites });
  const other = game.spawn(artist.object, { x: 20, sprite: 'hard' });
  for (const me of [artist, other]) me.flash(0xff0000, 2);
  view.render();
  const { at } = snapshot(view);
  expect([at(1, 11), at(24, 4), at(21, 11)].map(String)).toEqual(['255,0,0,255', '255,0,0,255', '0,0,255,255']);
});

test.each([
  ['y', true],
  ['none', true],
  ['tilt', true],
  ['tilt', false],
])('drawSprites draws what gfx.sprite does in a layer with sort %s (heights: %s)', async (sort, hasHeights) => {
  const { random } = createGame({ objects: [], seed: 4 });
  const column = (make) => Float64Array.from({ length: 700 }, make);
  const batch = {
    count: 690,
    x: column(() => random.int(140) - 50),
    y: column(() => random.int(140) - 50),
    z: hasHeights ? column(() => random.int(3) * 4) : undefined,
    xScale: column(() => random.pick([1, -1, 0.5])),
    angle: column(() => random.pick([0, 90, 30])),
    tint: column(() => random.int(0xffffff)),
    alpha: column(() => random.pick([1, 1, 0.5, 0])),
  };
  const pictureOf = async (paint) => {
    const plugin = definePlugin({ name: 'sparks', setup: ({ draw }) => draw({}, paint) });
    const rooms = [{ name: 'a', layers: [{ name: 'instances', sort }] }];
    const game = createGame({ ...SIZE, sprites, objects: [Thing], plugins: [plugin], rooms });
    for (let i = 0; i < 5; i++) game.spawn(Thing, { x: i * 9, y: i * 6 + 0.5 });
    return snapshot(await show(game));
  };
  const together = await pictureOf((gfx) => drawSprites(gfx, 'hard', batch, { layer: 'instances' }));
  const apart = await pictureOf((gfx) => {
    const { x, y, z = column(() => 0), xScale, angle, tint, alpha } = batch;
    const order = Array.from({ length: batch.count }, (_, i) => i);
    // A batch counts as many owners, so in a tilted layer the higher of two at one y is in front.
    for (const i of sort === 'tilt' ? order.sort((a, b) => z[a] - z[b]) : order) {
      const look = { z: z[i], xScale: xScale[i], yScale: xScale[i], angle: angle[i], tint: tint[i], alpha: alpha[i] };
      gfx.sprite('hard', x[i], y[i], { ...look, layer: 'instances' });
    }
  });
  expect(together.extent().count).toBeGreaterThan(500);
  expect(together.data).toEqual(apart.data);
});
