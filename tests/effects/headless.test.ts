import { createGame, defineObject, definePlugin, defineRoom, drawSprites, verifyDeterminism } from 'tickstage';
import {
  bloom,
  defineMaterial,
  definePass,
  defineSurface,
  drawLight,
  outline,
  paletteSwap,
  postProcessing,
} from 'tickstage/effects';
import { expect, test } from 'vitest';

const sprites = [{ name: 'box', image: 'box.png', width: 8, height: 8 }];
const stains = defineSurface({ name: 'stains', width: 32, height: 32 });
const fragment = 'vec4 shade(vec4 color) { return color; }';

function makeGame(withEffects) {
  const effects = {
    endStep(me) {
      me.flash();
      me.game.plugin(stains).paint((gfx) => gfx.circle(me.x, 4, 2));
    },
    draw(me, gfx) {
      gfx.self({ material: outline });
      drawLight(gfx, me.x, me.y, { radius: 50, blockedBy: 'mover' });
      me.game.plugin(stains).draw(gfx, 0, 0);
    },
  };
  const Mover = defineObject({
    name: 'mover',
    sprite: 'box',
    on: { step: (me) => me.x++, ...(withEffects && effects) },
  });
  const rooms = [
    { name: 'a', layers: [{ name: 'dark', light: {} }], instances: [0, 20].map((y) => ({ object: Mover, y })) },
  ];
  return createGame({
    sprites,
    objects: [Mover],
    rooms,
    plugins: withEffects ? [stains, postProcessing([bloom])] : [],
  });
}

test('a game with every effect runs in Node, and has the hash and the saves of one without', () => {
  const [plain, fancy] = [makeGame(false), makeGame(true)];
  for (const game of [plain, fancy]) game.step(10);
  expect(fancy.hash()).toBe(plain.hash());
  plain.load(fancy.save());
  fancy.load(plain.save());
  expect([fancy.hash(), fancy.first('mover').x]).toEqual([plain.hash(), 10]);
  verifyDeterminism(() => makeGame(true), { steps: 30, rollback: 4 });
});

test('z is hashed, saved, restored, forked and tweened', () => {
  const Bird = defineObject({ name: 'bird' });
  const game = createGame({ objects: [Bird] });
  const bird = game.spawn(Bird);
  const [grounded, hash] = [game.snapshot(), game.hash()];
  bird.z = 4;
  expect(game.hash()).not.toBe(hash);
  bird.z = 0;
  expect(game.hash()).toBe(hash);
  bird.tween({ z: 20 }, 4, 'steps');
  game.step(2);
  const [save, flying, fork] = [game.save(), game.snapshot(), game.fork()];
  const heights = [
    () => game.step(2),
    () => game.restore(grounded),
    () => game.restore(flying),
    () => game.step(),
    () => game.load(save),
  ].map((change) => {
    change();
    return bird.z;
  });
  expect([...heights, fork.first(Bird).z]).toEqual([20, 0, 10, 15, 10, 10]);
});

test.each([
  [
    () => defineMaterial({ name: 'm', fragment, params: { a1: 0, a2: 0, a3: 0, a4: 0, a5: 0 } }),
    /"m" has more than 4 params/,
  ],
  [
    () => defineMaterial({ name: 'm', fragment, uniforms: { rgb: 0 } }),
    /uniform "rgb" of material "m" needs another name/,
  ],
  [
    () => defineMaterial({ name: 'm', fragment, uniforms: { glow: 'red' } }),
    /uniform "glow" of material "m" must be a number/,
  ],
  [() => outline.with({ widht: 2 }), /no param or uniform "widht".*"width"/],
  [() => outline.with({ width: NaN }), /param "width" of material "outline" must be a finite number/],
  [() => bloom.with({ strength: NaN }), /uniform "strength" of pass "bloom" must be a finite number/],
  [() => paletteSwap([1, 2], [3]), /same length/],
  [() => definePass({ name: 'p' }), /fragment of pass "p"/],
  [() => defineSurface({ name: 's', width: 5000, height: 1 }), /"s" is 5000×1/],
  [() => defineRoom({ name: 'a', layers: [{ name: 'dark', light: { ambiant: 0 } }] }), /"ambiant".*"ambient"/],
])('a wrong definition is refused by name: %#', (define, message) => {
  expect(define).toThrow(message);
});

test.each([
  ['draw', (gfx) => gfx.rect(0, 0, 1, 1, { layer: 'drak' }), /no layer "drak".*"dark"/],
  ['drawGui', (gfx) => gfx.rect(0, 0, 1, 1, { layer: 'dark' }), /on the screen cannot go into layer "dark"/],
  ['draw', (gfx) => gfx.rect(0, 0, 1, 1, { material: 'outline' }), /result of defineMaterial/],
  ['draw', (gfx) => gfx.rect(0, 0, 1, 1, { fill: 'white' }), /A fill must be a colour/],
  ['draw', (gfx) => drawLight(gfx, 0, 0, {}), /radius of a light/],
  ['draw', (gfx) => drawLight(gfx, 0, 0, { radius: 9, blockedBy: 'wals' }), /"wals"/],
  ['draw', (gfx) => drawSprites(gfx, 'box', { count: 2, x: [1, 2], y: [1] }), /y of drawSprites .* at least 2/],
  ['draw', (_, surface) => surface.paint((gfx) => surface.draw(gfx, 0, 0)), /"stains" cannot be drawn on itself/],
])('a wrong draw is reported, and the game goes on: %#', (phase, paint, message) => {
  const artist = definePlugin({
    name: 'artist',
    setup: ({ game, draw }) => draw({ phase }, (gfx) => paint(gfx, game.plugin(stains))),
  });
  const game = createGame({
    sprites,
    objects: [],
    plugins: [stains, artist],
    rooms: [{ name: 'a', layers: [{ name: 'dark', light: {} }] }],
  });
  const errors: string[] = [];
  game.errors$.subscribe((error) => errors.push(error.message));
  game.step(2);
  expect([errors, game.stepCount]).toEqual([[expect.stringMatching(message)], 2]);
});
