import type { TilesDefinition } from 'tickstage';
import { expect, it } from 'vitest';
import { alone, BOX } from '../support/games.js';

const LEDGE = { boxes: [{ x: 0, y: 0, width: 8, height: 4 }], properties: { slippery: true } };
const FLIP_X = 0x80000000;
const cells = Object.freeze([0, 1, 2, FLIP_X + 3, 0, 0]);

/** Three columns and two rows. Tile 2 is a ledge in its cell's top left corner. */
function tiled(more: Partial<TilesDefinition> = {}) {
  const tiles = {
    tileWidth: 16,
    tileHeight: 16,
    columns: 3,
    cells,
    sets: [{ sprite: 'set', tiles: { 1: LEDGE } }],
    ...more,
  };
  const me = alone(
    { mask: { width: 2, height: 2 }, persistent: true },
    {
      sprites: [{ name: 'set', image: 'set.png', ...BOX, frames: 3 }],
      rooms: [{ name: 'cave', layers: [{ name: 'ground', tiles }] }, { name: 'sky' }],
    },
  );
  return { me, game: me.game, layer: me.game.room.tiles('ground') };
}

it('a tile layer tells its tiles without their flips, and 0 outside', () => {
  const { layer } = tiled();
  expect([layer.get(1, 0), layer.get(0, 1), layer.get(3, 0), layer.get(-1, 1), layer.rows]).toEqual([1, 3, 0, 0, 2]);
  expect([layer.cellAt(33, -1), layer.properties(2, 0), layer.properties(0, 0)]).toEqual([
    { column: 2, row: -1 },
    { slippery: true },
    {},
  ]);
});

it('a change blocks at once, and lasts as long as the room', () => {
  const { me, game, layer } = tiled();
  layer.set(0, 0, 1);
  layer.set(1, 0, 0);
  expect([4, 20].map((x) => me.placeMeeting(x, 4, layer))).toEqual([true, false]);
  game.restartRoom();
  game.step();
  expect([4, 20].map((x) => me.placeMeeting(x, 4, 'ground'))).toEqual([false, true]);
});

it.each([
  [{}, [0, 0, 8, 4]],
  [{ x: true }, [8, 0, 16, 4]],
  [{ y: true }, [0, 12, 8, 16]],
  [{ x: true, y: true }, [8, 12, 16, 16]],
  [{ diagonal: true }, [0, 0, 4, 8]],
  [{ diagonal: true, x: true }, [12, 0, 16, 8]],
  [{ diagonal: true, y: true }, [0, 8, 4, 16]],
  [{ diagonal: true, x: true, y: true }, [12, 8, 16, 16]],
])("a tile's boxes flip with %j", (flips, expected) => {
  const { me, layer } = tiled();
  layer.set(0, 0, 2, flips);
  const places = Array.from({ length: 64 }, (_, i) => [(i % 8) * 2, (i >> 3) * 2]);
  const solid = places.filter(([x, y]) => me.placeMeeting(x, y, layer));
  expect([...solid[0], ...solid.at(-1)!.map((edge) => edge + 2)]).toEqual(expected);
});

it.each([
  [undefined, [true, false]],
  ['tiles', [true, true]],
  ['boxes', [false, false]],
] as const)('with blocks %s, a plain tile and the air of a ledge block: %j', (blocks, expected) => {
  const { me } = tiled({ blocks });
  expect([20, 44].map((x) => me.placeMeeting(x, 10, 'ground'))).toEqual(expected);
});

it('a layer can start left of the origin, and stops rays', () => {
  const { game, layer } = tiled({ start: [-3, 0] });
  expect(layer.get(-2, 0)).toBe(1);
  expect(game.raycast(100, 10, -100, 10, layer)).toEqual({ x: expect.closeTo(-16), y: 10, other: undefined });
});

it("another room's layer blocks nothing", () => {
  const { me, game } = tiled();
  game.gotoRoom('sky');
  game.step();
  expect(me.placeMeeting(20, 4, 'ground')).toBe(false);
});

it('cells and tiles that do not exist are refused', () => {
  const { game, layer } = tiled();
  expect(() => layer.set(3, 0, 1)).toThrow('no cell at column 3, row 0');
  expect(() => layer.set(0, 0, 4)).toThrow('uses tile 4');
  expect(() => game.room.tiles('gruond')).toThrow('Did you mean "ground"?');
  expect(() => tiled({ columns: 4 })).toThrow('do not fill rows of 4');
});
