import { createGame, defineObject } from 'tickstage';
import { defineMaterial, dissolve, outline, paletteSwap } from 'tickstage/effects';
import { expect, test } from 'vitest';
import { worldOf } from '../../src/game/game.js';
import { Reload } from '../../src/hot/reload.js';
import { channels, expectPicture, inside, loseAndRestoreContext } from '../browser/reference.js';
import { show, showDrawing, snapshot, sprite } from '../browser/support.js';

const SIZE = { width: 48, height: 32 };
const isBody = (x, y) => inside(x, y, 0, 0, 8, 8) && (x < 3 || y > 4);
const bodyAt = (x) => (x % 2 ? [200, 40, 40] : [40, 40, 200]);
const sprites = [
  sprite('ell', 8, 8, (x, y) => [...bodyAt(x), isBody(x, y) ? 255 : 0]),
  sprite('block', 16, 16, () => [0, 255, 0, 255]),
];

test("the painter's order is exact across materials, their uniforms and their params", async () => {
  const declared = {
    // `scale` and `fill` are also names in the engine's shaders.
    uniforms: { scale: 1, fill: { color: 0 }, swaps: false, more: [0, 0] },
    params: { level: 0, paint: { color: 0 } },
    fragment: `vec4 shade(vec4 own) {
      vec3 mixed = paint * scale + fill + vec3(more, level * uv.x);
      return vec4(swaps ? mixed.bgr : mixed, own.a);
    }`,
  } as const;
  const materials = [
    undefined,
    defineMaterial({ name: 'soft', ...declared }),
    defineMaterial({ name: 'hard', ...declared, hardEdged: true }),
  ];
  const { random } = createGame({ objects: [], seed: 2 });
  const draws = Array.from({ length: 40 }, () => ({
    x: random.int(44),
    y: random.int(28),
    alpha: random.pick([1, 1, 0.5]),
    material: random.pick(materials),
    values: {
      paint: random.int(0xffffff) & 0x7f7f7f,
      level: random.int(4) / 10,
      ...random.pick([{}, { scale: 0.5, fill: 0x102030 }, { swaps: true, more: [0.1, 0.2] }]),
    },
  }));
  const draw = (_, gfx) => {
    for (const { x, y, alpha, material, values } of draws)
      gfx.sprite('ell', x, y, { alpha, material: material?.with(values) });
  };
  const { view } = await showDrawing({ draw }, { ...SIZE, sprites });
  const expected = (x, y) =>
    draws.reduce(
      (behind, { alpha, material, values, ...at }) => {
        if (!isBody(x - at.x, y - at.y)) return behind;
        const { paint, level, scale = 1, fill = 0, swaps, more = [0, 0] } = values;
        const added = [...more, (level * (x - at.x + 0.5)) / 8];
        const mixed = channels(paint).map((own, c) => own * scale + channels(fill)[c] + added[c] * 255);
        const own = !material ? bodyAt(x - at.x) : swaps ? mixed.reverse() : mixed;
        return own.map((each, c) => each * alpha + behind[c] * (1 - alpha));
      },
      [0, 0, 0],
    );
  expectPicture(view, expected, 2);
  await loseAndRestoreContext(view);
  expectPicture(view, expected, 2);
});

test('outlines and palette swaps match their references, in one draw call each', async () => {
  const swap = paletteSwap([0xc82828], [0x00ff00], [0xffffff]);
  const draw = (_, gfx) => {
    for (const i of [0, 1, 2]) {
      gfx.sprite('ell', 4 + i * 16, 4, { material: outline.with({ color: 0xffff00, width: i }) });
      gfx.sprite('ell', 4 + i * 16, 20, { material: swap.with({ palette: i }) });
    }
  };
  const { view } = await showDrawing({ draw }, { ...SIZE, sprites });
  expectPicture(view, (x, y) => {
    const [i, u, v] = [x >> 4, (x & 15) - 4, (y & 15) - 4];
    if (isBody(u, v)) return y > 15 && u % 2 ? channels([0xc82828, 0x00ff00, 0xffffff][i]) : bodyAt(u);
    const offsets = [-2, -1, 0, 1, 2].flatMap((dx) => [-2, -1, 0, 1, 2].map((dy) => [dx, dy]));
    const isNear = offsets.some(([dx, dy]) => Math.hypot(dx, dy) < i + 0.3 && isBody(u + dx, v + dy));
    return y < 16 && isNear ? [255, 255, 0] : [0, 0, 0];
  });
  expect(view.stats.drawCalls).toBe(2);
});

test('a tween dissolves a sprite from whole to nothing', async () => {
  const Ghost = defineObject({
    name: 'ghost',
    sprite: 'block',
    vars: { amount: 0 },
    on: { draw: (me, gfx) => gfx.self({ material: dissolve.with({ amount: me.vars.amount }) }) },
  });
  const game = createGame({ ...SIZE, sprites, objects: [Ghost] });
  game.spawn(Ghost).tween({ vars: { amount: 1 } }, 4, 'steps');
  const view = await show(game);
  expect(snapshot(view).extent((pixel) => `${pixel}` === '0,255,0,255').count).toBe(256);
  const left = [1, 2, 3, 4].map(() => {
    game.step();
    view.render();
    return snapshot(view).extent().count;
  });
  expect(left[0] > left[1] && left[1] > left[2] && left[2] > left[3]).toBe(true);
  expect(left[3]).toBe(0);
});

test('a shader that does not compile is reported once by name and line, and an edit mends it in the running game', async () => {
  const optionsWith = (line) => {
    const material = defineMaterial({
      name: 'haze',
      fragment: `vec4 shade(vec4 color) {\n  float part = 1.0;\n  ${line}\n}`,
    });
    const Thing = defineObject({ name: 'thing', sprite: 'block', on: { draw: (_, gfx) => gfx.self({ material }) } });
    return { ...SIZE, sprites, objects: [Thing], rooms: [{ name: 'a', instances: [{ object: Thing }] }] };
  };
  const game = createGame(optionsWith('return colr;'));
  const errors: any[] = [];
  game.errors$.subscribe((error) => errors.push(error));
  const view = await show(game);
  const pixel = () => {
    game.step();
    view.render();
    return snapshot(view).at(4, 4);
  };
  expect([pixel(), pixel()]).toEqual([
    [0, 255, 0, 255],
    [0, 255, 0, 255],
  ]);
  expect(errors.map(({ code }) => code)).toEqual(['shader-failed']);
  expect(errors[0].message).toMatch(/material "haze" does not compile at line 3: .*colr.*\n {2}return colr;/);
  new Reload(worldOf(game), optionsWith('return vec4(part, 0.0, 0.0, 1.0);')).apply();
  expect([pixel(), game.stepCount, errors.length]).toEqual([[255, 0, 0, 255], 3, 1]);
});

test('smooth art that is drawn small is averaged, and takes nothing from the frames beside it', async () => {
  const texel = (x, y) => (x < 100 || x >= 200 ? [255, 0, 0, 255] : [0, (x + y) % 2 ? 255 : 0, x % 3 ? 0 : 255, 255]);
  const sheet = { ...sprite('sheet', 300, 100, texel), width: 100, frames: 3 };
  const scales = [0.16, 0.08, 0.04];
  const draw = (_, gfx) =>
    scales.forEach((scale, i) => void gfx.sprite('sheet', i * 16, 0, { imageIndex: 1, xScale: scale, yScale: scale }));
  const { view } = await showDrawing({ draw }, { ...SIZE, sprites: [sheet] }, { pixelArt: false });
  const expected = (x, y) => {
    const [size, far] = [scales[x >> 4] * 100, Math.max(x & 15, y)];
    // The outermost pixels read short of the frame's edge, and so not a whole period of the blue stripes.
    return far >= size ? [0, 0, 0] : far === size - 1 || (x & 15) === 0 ? [0, 128] : [0, 128, 85];
  };
  expectPicture(view, expected, 24);
  expect(snapshot(view).extent(([red]) => red > 0).count).toBe(0);
});
