import { createGame, defineObject, type Game, type InstanceOf } from 'tickstage';
import { navigation } from 'tickstage/navigation';
import { compare, type Result, race } from '../measure.js';

const [COUNT, RADIUS, TILE, SIDE] = [2000, 6, 16, 80];
const MIDDLE = (SIDE * TILE) / 2;
const GRID = { blockedBy: 'walls' };
/** By then the last of the horde has joined the press. */
const GATHERING_STEPS = 700;

/** A walled arena with a pillar in every eighth cell. */
const cells = Array.from({ length: SIDE * SIDE }, (_, index) => {
  const [column, row] = [index % SIDE, Math.floor(index / SIDE)];
  const isEdge = Math.min(column, row) === 0 || Math.max(column, row) === SIDE - 1;
  return Number(isEdge || (column % 8 === 4 && row % 8 === 4));
});

/** Enemies that chase a hero, who paces to and fro, so that the field keeps changing. */
function horde(separates: boolean): Game {
  const Hero = defineObject({
    name: 'hero',
    on: {
      step(me) {
        me.x = MIDDLE + Math.abs((me.game.stepCount % 200) - 100) - 50;
      },
    },
  });
  const Enemy = defineObject({
    name: 'enemy',
    sprite: 'square',
    mask: { x: -RADIUS, y: -RADIUS, width: 2 * RADIUS, height: 2 * RADIUS },
    blockedBy: ['walls'],
    separation: separates ? { radius: RADIUS } : null,
    on: { step: (me) => void field.steer(me, 1) },
  });
  const tiles = { tileWidth: TILE, tileHeight: TILE, columns: SIDE, cells, sets: [{ sprite: 'square' }] };
  const game = createGame({
    objects: [Hero, Enemy],
    plugins: [navigation],
    sprites: [{ name: 'square', image: 'square.png', width: TILE, height: TILE }],
    rooms: [{ name: 'arena', width: SIDE * TILE, height: SIDE * TILE, layers: [{ name: 'walls', tiles }] }],
  });
  const hero = game.spawn(Hero, { x: MIDDLE, y: MIDDLE });
  const grid = game.plugin(navigation).grid(GRID);
  const field = grid.flowField(hero);
  while (game.count(Enemy) < COUNT) {
    const cell = [game.random.int(SIDE - 1), game.random.int(SIDE - 1)] as const;
    if (grid.cost(cell) === 1) game.spawn(Enemy, grid.pointOf(cell));
  }
  game.step(GATHERING_STEPS, { draw: false });
  return game;
}

export function separation(): Result[] {
  const [apart, heaped] = [horde(true), horde(false)];
  const [ours, theirs] = race(
    2000,
    () => apart.step(),
    () => heaped.step(),
  );
  return [compare('A step of 2,000 packed enemies on a flow field: with separation / without', ours, theirs, 1.5)];
}

export function neighbours(): Result[] {
  const game = horde(true);
  const enemies = game.all().slice(1);
  const Enemy = enemies[0].object;
  const found: InstanceOf<typeof Enemy>[] = [];
  const [step, fresh, reused] = race(
    200,
    () => game.step(),
    () => enemies.forEach(({ x, y }) => void game.queryCircle(x, y, 2 * RADIUS, Enemy)),
    () => enemies.forEach(({ x, y }) => void game.queryCircleInto(found, x, y, 2 * RADIUS, Enemy)),
  );
  return [
    compare('`queryCircle` around each of 2,000 packed enemies / their step', fresh, step),
    compare('The same with `queryCircleInto`', reused, step),
  ];
}
