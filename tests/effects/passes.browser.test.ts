import { definePlugin } from 'tickstage';
import { bloom, defineMaterial, definePass, grading, postProcessing, vignette } from 'tickstage/effects';
import { expect, test } from 'vitest';
import { expectPicture, inside, loseAndRestoreContext } from '../browser/reference.js';
import { showDrawing, snapshot } from '../browser/support.js';

const SIZE = { width: 64, height: 32 };

test("passes run in order on one camera's picture, and leave the other camera and the GUI alone", async () => {
  const flip = definePass({
    name: 'flip',
    uniforms: { shift: 0 },
    stages: [{ fragment: 'vec4 shade(vec4 color) { return color.bgra; }' }],
    fragment:
      'vec4 shade(vec4 color) { return previousAt(vec2(uv.x, 1.0 - uv.y)) + vec4(0.0, shift * uv.y, 0.0, 0.0); }',
  });
  const look = definePlugin({
    name: 'look',
    setup: ({ pass }) =>
      pass((camera) =>
        camera === 1
          ? [flip.with({ shift: 0.25 }), grading.with({ saturation: 0.5, contrast: 0.8 }), vignette]
          : undefined,
      ),
  });
  const cameras = [0, 32].map((x) => ({ viewport: { x, y: 0, width: 32, height: 32 } }));
  const on = {
    draw: (_, gfx) => gfx.rect(4, 2, 20, 10, { color: 0xc86432 }),
    drawGui: (_, gfx) => gfx.rect(56, 24, 8, 8, { color: 0xff00ff }),
  };
  const { view } = await showDrawing(on, {
    ...SIZE,
    plugins: [look],
    rooms: [{ name: 'a', background: 0x204060, cameras }],
  });
  const sceneAt = (x, y) => (inside(x, y, 4, 2, 20, 10) ? [200, 100, 50] : [32, 64, 96]);
  const expected = (x, y) => {
    if (x < 32) return sceneAt(x, y);
    if (inside(x, y, 56, 24, 8, 8)) return [255, 0, 255];
    const flipped = sceneAt(x - 32, 31 - y).reverse();
    flipped[1] += (255 * 0.25 * (y + 0.5)) / 32;
    const [r, g, b] = flipped.map((each) => (each - 127.5) * 0.8 + 127.5);
    const grey = 0.2126 * r + 0.7152 * g + 0.0722 * b;
    const far = Math.max(0, (Math.hypot(x - 47.5, y - 15.5) / Math.hypot(16, 16) - 0.4) / 0.6);
    return [r, g, b].map((each) => ((each + grey) / 2) * (1 - 0.6 * far * far * (3 - 2 * far)));
  };
  expectPicture(view, expected, 2);
  await loseAndRestoreContext(view);
  expectPicture(view, expected, 2);
});

test('bloom spreads only what is bright, evenly, and onto a transparent canvas', async () => {
  const draw = (_, gfx) => {
    gfx.rect(12, 12, 8, 8, { color: 0xff0000 });
    gfx.rect(44, 12, 8, 8, { color: 0x008000 });
  };
  const plugins = [postProcessing([bloom.with({ radius: 8 })])];
  const { view } = await showDrawing({ draw }, { ...SIZE, plugins }, { transparent: true });
  const { at } = snapshot(view);
  const around = [at(10, 16), at(21, 16), at(16, 10), at(16, 21)];
  for (const [red, green, , alpha] of around)
    expect([red > 240, green, Math.abs(alpha - around[0][3]) < 3]).toEqual([true, 0, true]);
  expect(around[0][3]).toBeGreaterThan(at(7, 16)[3] + 10);
  expect([at(42, 16), at(46, 16)]).toEqual([
    [0, 0, 0, 0],
    [0, 128, 0, 255],
  ]);
});

test('text in the room stays above the passes and behind what hides it, and a broken pass is left out', async () => {
  const black = definePass({ name: 'black', fragment: 'vec4 shade(vec4 color) { return vec4(0.0, 0.0, 0.0, 1.0); }' });
  const broken = definePass({ name: 'broken', fragment: 'vec4 shading(vec4 color) { return color; }' });
  const draw = (_, gfx) => {
    gfx.text('MMMMMM', 0, 4, { size: 20, color: 0xff0000 });
    gfx.rect(32, 0, 32, 32, { color: 0x0000ff });
  };
  let passes = [];
  const { game, view } = await showDrawing({ draw }, { ...SIZE, plugins: [postProcessing(() => passes)] });
  const plain = snapshot(view);
  const errors: string[] = [];
  game.errors$.subscribe(({ message }) => errors.push(message));
  passes = [black, broken];
  game.step();
  view.render();
  expect(plain.extent(([red]) => red > 0).count).toBeGreaterThan(50);
  expectPicture(view, (x, y) => (x < 32 ? plain.at(x, y) : [0, 0, 0, 255]));
  expect(errors).toEqual([expect.stringMatching(/pass "broken" does not compile.*vec4 shade\(vec4 color\)/)]);
});

test("a shader may use the engine's private names, and one that declares its own inputs is reported and left out", async () => {
  let [material, pass] = [undefined, undefined];
  const draw = (_, gfx) => gfx.rect(0, 0, 8, 8, { color: 0x00ff00, material });
  const { game, view } = await showDrawing({ draw }, { width: 8, height: 8, plugins: [postProcessing(() => pass)] });
  const errors: string[] = [];
  game.errors$.subscribe(({ message }) => errors.push(message));
  const outcomes = (fragment) =>
    [defineMaterial, definePass].map((define) => {
      const made = define({ name: 'mine', fragment });
      [material, pass] = define === definePass ? [undefined, made] : [made, undefined];
      game.step();
      view.render();
      return [snapshot(view).at(4, 4), ...errors.splice(0)];
    });
  const own = `
    const vec4 result = vec4(1.0, 0.0, 0.0, 1.0); // uniform red; in any case
    vec4 screen(
      in vec4 previous) { return previous; }
    vec4 rect(vec4 fill) { return screen(fill); }
    vec4 shade(vec4 color) { return rect(result); }`;
  expect(outcomes(own)).toEqual(Array(2).fill([[255, 0, 0, 255]]));
  for (const line of ['in vec2 scale;', 'uniform float scale;']) {
    expect(outcomes(`// Ported.\n${line}\nvec4 shade(vec4 color) { return color * length(scale); }`)).toEqual(
      Array(2).fill([[0, 255, 0, 255], expect.stringMatching(new RegExp(`"mine".* at line 2: .*\n  ${line}`))]),
    );
  }
});
