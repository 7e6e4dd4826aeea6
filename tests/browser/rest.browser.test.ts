import { createGame, defineObject } from 'tickstage';
import {
  defineMaterial,
  definePass,
  defineSurface,
  drawLight,
  outline,
  postProcessing,
  vignette,
} from 'tickstage/effects';
import { defineParticles, particles } from 'tickstage/particles';
import { holdGame } from 'tickstage/utils';
import { expect, onTestFinished, test, vi } from 'vitest';
import { loseAndRestoreContext } from './reference.js';
import { box, handFrames, RED, show, snapshot, sprite } from './support.js';

const realFrame = requestAnimationFrame.bind(window);
const sprites = [sprite('dot', 4, 4, () => RED), sprite('pair', 4, 4, (x) => [x * 60, 255, 0, 255])];
const marks = defineSurface({ name: 'marks', width: 8, height: 8 });
const pulse = defineMaterial({ name: 'pulse', fragment: 'vec4 shade(vec4 c) { return c * fract(time); }' });
const dim = defineMaterial({
  name: 'dim',
  uniforms: { by: 1, over: { surface: marks } },
  fragment: '// The same at any time.\nvec4 shade(vec4 c) { return c * by + over(uv); }',
});
const wobble = definePass({ name: 'wobble', fragment: 'vec4 shade(vec4 c) { return c * fract(time); }' });

/** A running view at 120 frames a second. `drawn(n)` runs n frames, and counts those that made a WebGL draw call. */
async function overlay(draw = (_me, _gfx) => {}, options = {}) {
  const Thing = defineObject({ name: 'thing', sprite: 'dot', on: { drawEnd: draw } });
  const Wall = defineObject({ name: 'wall', visible: false, mask: { x: 0, y: 0, width: 4, height: 4 } });
  const game = createGame({
    width: 32,
    height: 32,
    sprites,
    plugins: [marks, particles],
    ...options,
    objects: [Thing, Wall, ...(options.objects ?? [])],
  });
  const me = game.spawn(Thing, { x: 8, y: 8 });
  const wall = game.spawn(Wall, { x: 16, y: 8 });
  const frame = handFrames();
  const parent = box('width:32px;height:32px');
  const view = await show(game, { parent, run: true, transparent: true, scale: 'fit' });
  const gl = view.canvas.getContext('webgl2')!;
  const spies = (['drawElements', 'drawArrays', 'clear'] as const).map((name) => vi.spyOn(gl, name));
  const calls = () => spies.reduce((sum, spy) => sum + spy.mock.calls.length, 0);
  let now = 0;
  const drawn = (frames) =>
    Array.from({ length: frames }).filter(() => {
      const before = calls();
      now += 1000 / 120;
      frame(now);
      return calls() > before;
    }).length;
  /** Leaves the loop so that its next frame takes a step. */
  const rests = () => {
    drawn(6);
    expect(drawn(120)).toBe(0);
  };
  drawn(2);
  return { game, me, wall, view, parent, drawn, rests, calls };
}

test('an overlay at rest makes no draw call in 120 frames, and draws in the first frame after each change', async () => {
  const look = { text: 'a', outline: 0, by: 1, strength: 0.5 };
  const { game, me, wall, view, drawn, rests } = await overlay(
    (me, gfx) => {
      gfx.text(look.text, 0, 0, { outline: look.outline });
      gfx.sprite('dot', 0, 0, { material: dim.with({ by: look.by }) });
      gfx.sprite('dot', 4, 0, { material: outline });
      drawLight(gfx, 8, 8, { radius: 20, blockedBy: me.game.first('wall') });
    },
    { plugins: [marks, postProcessing(() => vignette.with({ strength: look.strength }))] },
  );
  const saved = game.save();
  const changes = {
    place: () => me.x++,
    sprite: () => (me.sprite = 'pair'),
    tint: () => (me.tint = 0x00ff00),
    depth: () => (me.depth = 5),
    flash: () => me.flash(0xffffff, 2),
    camera: () => game.camera.x++,
    text: () => (look.text = 'b'),
    style: () => (look.outline = 0xff),
    uniform: () => (look.by = 0.5),
    pass: () => (look.strength = 1),
    surface: () => game.plugin(marks).paint((gfx) => gfx.rect(0, 0, 2, 2)),
    shadow: () => wall.y++,
    load: () => game.load(saved),
    end: () => me.destroy(),
  };
  rests();
  expect(view.stats.drawCalls).toBe(0);
  for (const [name, change] of Object.entries(changes)) {
    change();
    expect(drawn(1), name).toBe(1);
    drawn(1);
    rests();
  }
});

test('what glides or reads the time draws between steps too, and rests in a pause', async () => {
  let timed = '';
  const { game, me, drawn, rests } = await overlay(
    (_, gfx) => timed === 'material' && gfx.sprite('dot', 0, 0, { material: pulse }),
    { plugins: [particles, postProcessing(() => (timed === 'pass' ? wobble : undefined))] },
  );
  const sparks = defineParticles({ sprite: 'dot', count: 3, life: 12, speed: 0.5 });
  const starts = [
    () => (timed = 'material'),
    () => (timed = 'pass'),
    () => (me.hSpeed = 0.25),
    () => game.plugin(particles).burst(sparks, me),
  ];
  for (const start of starts) {
    start();
    drawn(4);
    expect(drawn(10), String(start)).toBe(10);
    game.pause();
    rests();
    game.resume();
    [timed, me.hSpeed] = ['', 0];
    drawn(30);
    rests();
  }
});

test('an animated tile draws once for each of its frames, beside tilted draws', async () => {
  const animation = [0, 1].map((tile) => ({ tile, duration: 250 }));
  const { drawn } = await overlay(undefined, {
    sprites: [...sprites, sprite('water', 8, 4, (x) => [0, 0, x * 30, 255], { width: 4, frames: 2 })],
    rooms: [
      {
        name: 'room',
        layers: [
          {
            name: 'water',
            tiles: {
              tileWidth: 4,
              tileHeight: 4,
              columns: 1,
              cells: [1],
              sets: [{ sprite: 'water', tiles: { 0: { animation } } }],
            },
          },
          { name: 'instances', sort: 'tilt' },
        ],
      },
    ],
  });
  drawn(4);
  expect(drawn(120)).toBe(4);
});

test('a surface that is painted alike in every step is no change', async () => {
  let x = 0;
  const { drawn, rests } = await overlay(({ game }, gfx) => {
    const surface = game.plugin(marks);
    surface.clear();
    surface.paint((own) => own.rect(x, 0, 2, 2));
    surface.draw(gfx, 0, 0);
  });
  rests();
  x++;
  expect(drawn(2)).toBe(1);
});

test('a resize, a font and a restored context each draw a resting view again, and so does render', async () => {
  const { view, parent, drawn, rests, calls } = await overlay((_, gfx) => gfx.text('a', 20, 20));
  const font = new FontFace('late', 'local("DejaVu Sans")');
  onTestFinished(() => void document.fonts.delete(font));
  const events = {
    async resize() {
      parent.style.cssText += ';width:64px;height:64px';
      await new Promise((resolve) => realFrame(() => realFrame(resolve)));
    },
    addedFont: () => [document.fonts.add(font), drawn(2)],
    loadedFont: () => document.fonts.dispatchEvent(new Event('loadingdone')),
    context: () => loseAndRestoreContext(view),
    render: () => view.render(),
  };
  await new Promise((resolve) => realFrame(() => realFrame(resolve)));
  for (const [name, happen] of Object.entries(events)) {
    rests();
    const before = calls();
    await happen();
    expect(calls(), name).toBeGreaterThan(before);
  }
  expect(snapshot(view).at(18, 18)).toEqual(RED);
});

test.each([false, true])('what was moving rests behind a menu, with the game itself paused: %s', async (isPaused) => {
  const Drifter = defineObject({ name: 'drifter', sprite: 'dot', runsWhilePaused: true, on: { step: (me) => me.x++ } });
  const { game, drawn, rests } = await overlay(undefined, { objects: [Drifter] });
  game.spawn(Drifter, { y: 8 });
  if (isPaused) game.pause();
  expect(drawn(10)).toBeGreaterThan(4);
  const release = holdGame(game);
  rests();
  release();
  expect(drawn(2)).toBeGreaterThan(0);
});

test('an instance in screen space is drawn and anchored at its place, once, over the room and by depth', async () => {
  const Badge = defineObject({ name: 'badge', sprite: 'dot', screenSpace: true, depth: 10 });
  const Panel = defineObject({
    name: 'panel',
    depth: 20,
    on: { drawGui: (_, gfx) => gfx.rect(0, 0, 20, 20, { color: 0xff }) },
  });
  const game = createGame({ width: 32, height: 32, sprites, objects: [Badge, Panel] });
  const badge = game.spawn(Badge, { x: 14, y: 14 });
  game.spawn(Panel);
  game.camera.zoom = 3;
  const view = await show(game);
  const label = document.createElement('div');
  view.anchor(label, badge);
  game.step(2);
  view.render();
  expect(snapshot(view).extent(([red]) => red > 0)).toEqual({ left: 14, top: 14, right: 18, bottom: 18, count: 16 });
  expect(label.getBoundingClientRect()).toMatchObject({ x: 14, y: 14 });
});
