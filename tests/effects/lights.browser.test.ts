import { createGame, defineObject, drawSprites } from 'tickstage';
import { drawLight } from 'tickstage/effects';
import { expect, test } from 'vitest';
import { channels, expectPicture, inside, loseAndRestoreContext } from '../browser/reference.js';
import { show, showDrawing, snapshot, sprite } from '../browser/support.js';

const SIZE = { width: 64, height: 48 };
const DARK = { name: 'dark', light: { ambient: 0x202020 } };
const sprites = [
  sprite('floor', 8, 8, (x, y) => [255 - x * 10, 200, 120 + y * 10, 255]),
  sprite('lamp', 24, 24, (x) => [255, 128, 64, x * 10]),
  sprite('white', 8, 8, () => [255, 255, 255, 255]),
];
const FLOOR = { name: 'floor', background: { sprite: 'floor' } };
const floorAt = (x, y) => [255 - (x % 8) * 10, 200, 120 + (y % 8) * 10];
const lit = (colour, light) => colour.map((own, c) => (own * Math.min(255, 32 + light[c])) / 255);
const Thing = defineObject({ name: 'thing' });

test('a light layer adds its draws over the ambient and multiplies what is behind, in each camera', async () => {
  const lamps = [
    [2, 4],
    [10, 12],
    [12, 14],
  ];
  const rooms = [
    {
      name: 'a',
      layers: [FLOOR, DARK, { name: 'signs' }],
      cameras: [0, 32].map((x) => ({ viewport: { x, y: 0, width: 32, height: 48 }, x: 16 + x / 4, y: 24 })),
      instances: [
        ...lamps.map(([x, y]) => ({ object: Thing, sprite: 'lamp', layer: 'dark', x, y })),
        { object: Thing, sprite: 'white', layer: 'signs', x: 12, y: 30 },
        // At the light layer's depth, but not of it.
        { object: Thing, sprite: 'white', depth: 100, x: 22, y: 38 },
      ],
    },
  ];
  const game = createGame({ ...SIZE, sprites, objects: [Thing], rooms });
  const view = await show(game);
  const expected = (screenX, y) => {
    const x = screenX < 32 ? screenX : screenX - 24;
    if (inside(x, y, 12, 30, 8, 8)) return [255, 255, 255];
    const cover = lamps.reduce((sum, [left, top]) => sum + (inside(x, y, left, top, 24, 24) ? (x - left) * 10 : 0), 0);
    const light = [255, 128, 64].map((own) => (own * cover) / 255);
    return lit(inside(x, y, 22, 38, 8, 8) ? [255, 255, 255] : floorAt(x, y), light);
  };
  expectPicture(view, expected, 2);
  await loseAndRestoreContext(view);
  expectPicture(view, expected, 2);
  game.room.layer('dark').visible = false;
  game.step();
  view.render();
  expect(snapshot(view).at(9, 9)).toEqual([...floorAt(9, 9), 255]);
});

test('with only a light layer, instances are behind it, and a transparent canvas stays clear', async () => {
  const draw = (_, gfx) => {
    gfx.rect(0, 0, 32, 48, { color: 0xffffff });
    gfx.rect(16, 0, 32, 24, { color: 0x804000, layer: 'dark' });
    gfx.rect(16, 0, 32, 12, { color: 0x808080, layer: 'dark', blend: 'multiply' });
  };
  const drawGui = (_, gfx) => gfx.rect(0, 40, 8, 8, { color: 0x00ff00 });
  const options = { ...SIZE, rooms: [{ name: 'a', layers: [DARK] }] };
  const { view } = await showDrawing({ draw, drawGui }, options, { transparent: true });
  expectPicture(view, (x, y) => {
    if (x >= 32) return [0, 0, 0, 0];
    if (inside(x, y, 0, 40, 8, 8)) return [0, 255, 0, 255];
    const light = inside(x, y, 16, 0, 16, 24) ? [160, 96, 32] : [32, 32, 32];
    return [...light.map((each) => (inside(x, y, 16, 0, 16, 12) ? each / 2 : each)), 255];
  });
});

test('a light layer of a lower resolution is filtered, and stays in its place', async () => {
  const draw = (_, gfx) => gfx.rect(16, 8, 24, 16, { layer: 'dark' });
  const rooms = [{ name: 'a', background: 0xffffff, layers: [{ name: 'dark', light: { resolution: 0.25 } }] }];
  const { view } = await showDrawing({ draw }, { ...SIZE, rooms });
  const ramp = (at, from, to) => Math.min(1, Math.max(0, 0.5 + Math.min(at + 0.5 - from, to - at - 0.5) / 4));
  expectPicture(view, (x, y) => [255 * ramp(x, 16, 40) * ramp(y, 8, 24)], 2);
});

test('a room with nothing but a light layer is dark', async () => {
  const view = await show(
    createGame({ ...SIZE, objects: [], rooms: [{ name: 'a', background: 0xff8000, layers: [DARK] }] }),
  );
  expectPicture(view, () => [32, 16, 0]);
});

function lightAt(x, y, { radius, color = 0xffffff, intensity = 1, falloff = 2, cone = 360, direction = 0, ...at }) {
  const [dx, dy] = [x + 0.5 - at.x, y + 0.5 - at.y];
  const off = Math.abs(((((Math.atan2(-dy, dx) * 180) / Math.PI - direction + 540) % 360) - 180) / (cone / 2));
  const edge = cone === 360 ? 0 : Math.min(1, Math.max(0, (off - 0.6) / 0.4));
  const strength = Math.max(0, 1 - (dx * dx + dy * dy) / radius ** 2) ** falloff * intensity;
  return channels(color).map((own) => own * strength * (1 - edge * edge * (3 - 2 * edge)));
}

test('point and cone lights add up, in one draw call', async () => {
  const lights = [
    { x: 20, y: 20, radius: 24, color: 0xff8040 },
    { x: 30, y: 26, radius: 16, color: 0x2040ff, intensity: 1.5, falloff: 1 },
    { x: 60, y: 44, radius: 50, color: 0x40c040, cone: 50, direction: 120 },
  ];
  const draw = (_, gfx) => lights.forEach(({ x, y, ...rest }) => void drawLight(gfx, x, y, rest));
  const { view } = await showDrawing({ draw }, { ...SIZE, sprites, rooms: [{ name: 'a', layers: [FLOOR, DARK] }] });
  const sumAt = (x, y) => [0, 1, 2].map((c) => lights.reduce((sum, light) => sum + lightAt(x, y, light)[c], 0));
  expectPicture(view, (x, y) => lit(floorAt(x, y), sumAt(x, y)), 3);
  expect(view.stats.drawCalls).toBe(3);
});

test.each([0, 200])('tiles, boxes, circles and polygons cast shadows, on a light turned by %i', async (direction) => {
  const light = { x: 30, y: 22, radius: 60, direction };
  const cells = Array(48).fill(0);
  for (const cell of [1, 2, 9]) cells[cell] = 1;
  const tiles = { tileWidth: 8, tileHeight: 8, columns: 8, cells, sets: [{ sprite: 'floor' }] };
  const masks = [
    { x: 42, y: 8, width: 5, height: 8 },
    { x: 44, y: 34, radius: 4 },
    {
      x: 12,
      y: 30,
      points: [
        [0, 0],
        [0, 8],
        [8, 8],
      ],
    },
    // It holds the light, as a wall holds a torch.
    { x: 30, y: 22, radius: 3 },
  ];
  const isSolid = (x, y) =>
    cells[Math.floor(y / 8) * 8 + Math.floor(x / 8)] === 1 ||
    inside(x, y, 42, 8, 5, 8) ||
    Math.hypot(x - 44, y - 34) < 4 ||
    (inside(x, y, 12, 30, 8, 8) && x - 12 < y - 30);
  /** Walks from the light: a point is dark once the way has entered a solid and left it. */
  const isDark = (x, y) => {
    let entered = false;
    for (let part = 0; part <= 1; part += 1 / 200) {
      const solid = isSolid(light.x + (x - light.x) * part, light.y + (y - light.y) * part);
      if (entered && !solid) return true;
      entered ||= solid;
    }
    return false;
  };
  const options = { radius: 60, direction, blockedBy: ['walls', Thing], softness: 0, penetration: 1e5 };
  const Lamp = defineObject({ name: 'lamp', on: { draw: (_, gfx) => drawLight(gfx, light.x, light.y, options) } });
  const rooms = [{ name: 'a', layers: [FLOOR, { name: 'walls', tiles }, DARK], instances: [{ object: Lamp }] }];
  const game = createGame({ ...SIZE, sprites, objects: [Thing, Lamp], rooms });
  for (const mask of masks) game.spawn(Thing).mask = mask;
  const view = await show(game);
  let shaded = 0;
  expectPicture(
    view,
    (x, y) => {
      const corners = [-0.3, 1.3].flatMap((dx) =>
        [-0.3, 1.3].map((dy) => isDark(Math.max(0, x + dx), Math.max(0, y + dy))),
      );
      if (corners.includes(!corners[0])) return undefined;
      shaded += +corners[0];
      return lit(floorAt(x, y), corners[0] ? [0, 0, 0] : lightAt(x, y, light));
    },
    3,
  );
  expect(shaded).toBeGreaterThan(300);
});

test('a lit horde with shadows, flashes, particles and a GUI takes six draw calls', async () => {
  const sparks = { count: 2000, x: [] as number[], y: [] as number[], alpha: Array(2000).fill(0.5) };
  const Enemy = defineObject({
    name: 'enemy',
    sprite: 'white',
    on: {
      draw(me, gfx) {
        gfx.circle(me.x, me.y, 3, { color: 0, alpha: 0.4 });
        gfx.self();
        if (me.id % 50 === 0) drawLight(gfx, me.x, me.y, { radius: 6, blockedBy: Thing });
        if (me.id % 50 === 1) gfx.sprite('lamp', me.x, me.y, { layer: 'dark' });
      },
    },
  });
  const Hud = defineObject({
    name: 'hud',
    on: {
      draw: (_, gfx) => drawSprites(gfx, 'white', sparks, { layer: 'instances', blend: 'add' }),
      drawGui(_, gfx) {
        gfx.rect(0, 0, 30, 4);
        gfx.text('Level 3', 0, 6);
      },
    },
  });
  const game = createGame({
    ...SIZE,
    sprites,
    objects: [Enemy, Hud, Thing],
    rooms: [{ name: 'a', layers: [FLOOR, DARK] }],
  });
  game.spawn(Hud);
  game.spawn(Thing, { sprite: 'white', x: 20, y: 20 });
  for (let i = 0; i < 2000; i++) {
    const me = game.spawn(Enemy, { x: game.random.int(64), y: game.random.int(48) });
    if (i % 3 === 0) me.flash();
    sparks.x.push(game.random.int(64));
    sparks.y.push(game.random.int(48));
  }
  const { stats } = await show(game);
  expect(stats.draws).toBeGreaterThan(6000);
  expect(stats.drawCalls).toBe(6);
});
