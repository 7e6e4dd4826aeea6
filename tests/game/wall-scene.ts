import { defineObject, type Instance, type Mask, type TilesDefinition } from 'tickstage';
import { type Behaviour, BOX, makeGame, thing } from '../support/games.js';

export const polygon = (...numbers: number[]): Mask => ({
  points: Array.from({ length: numbers.length / 2 }, (_, at) => [numbers[2 * at], numbers[2 * at + 1]]),
});
export const FEET = { x: -4, y: -12, width: 8, height: 12 };
export const Wall = defineObject({ name: 'wall' });
export const Lift = defineObject({ name: 'lift', parent: Wall, mask: { width: 64, height: 8 } });
export const Ledge = defineObject({ name: 'ledge', parent: Lift, oneWay: true });
const CELLS: Record<string, number> = { '.': 0, '#': 1, '/': 2, '\\': 0x80000002, '=': 3 };

/** A body that is blocked by instances and by tiles that are drawn in letters. */
export function scene(behaviour: Behaviour = {}, rows = ['.'], more: Partial<TilesDefinition> = {}) {
  const heard: Record<string, any>[] = [];
  const hear = (_: Instance, event: object) => heard.push(event);
  const on = { 'blockedBy.*': hear, 'crushedBy.*': hear, ...behaviour.on };
  const Thing = thing({ mask: FEET, blockedBy: ['wall', 'rocks'], ...behaviour, on });
  const sets = [{ sprite: 'rock', tiles: { 1: { shapes: [polygon(0, 16, 16, 0, 16, 16)] }, 2: { oneWay: true } } }];
  const cells = [...rows.join('')].map((letter) => CELLS[letter]);
  const tiles = { tileWidth: 16, tileHeight: 16, columns: rows[0].length, cells, sets, ...more };
  const make = () =>
    makeGame([Thing, Wall, Lift, Ledge], {
      sprites: [{ name: 'rock', image: 'rock.png', ...BOX, frames: 3 }],
      rooms: [{ name: 'yard', layers: [{ name: 'rocks', tiles }] }],
    });
  const game = make();
  return {
    game,
    make,
    heard,
    Thing,
    crushes: () => heard.filter(({ type }) => type.startsWith('crushedBy')),
    body: (x: number, y: number, fields = {}): Instance => Object.assign(game.spawn(Thing, { x, y }), fields),
    wall: (x: number, y: number, mask: Mask, fields = {}): Instance =>
      Object.assign(game.spawn(Wall, { x, y }), { mask }, fields),
  };
}
