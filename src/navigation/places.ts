import { TickstageError } from '../base/errors.js';
import type { Point } from '../space/shapes.js';
import type { Graph } from './graph.js';
import type { Cell, Place } from './types.js';

export function isCell(place: Place): place is Cell {
  return Array.isArray(place);
}

function refuse(place: Place, what: string): never {
  const { x, y } = Object(place) as Point;
  const shown = isCell(place) ? `[${place.join(', ')}]` : place instanceof Object ? `{ x: ${x}, y: ${y} }` : place;
  throw new TickstageError(`${what} must be [column, row] in whole numbers, or have an x and a y, but is ${shown}.`);
}

/** `what` starts the message for something that is no place. */
export function cellOf({ layout }: Graph, place: Place, what: string): Cell {
  if (isCell(place)) {
    return place.length === 2 && Number.isInteger(place[0]) && Number.isInteger(place[1]) ? place : refuse(place, what);
  }
  const x = place?.x;
  const y = place?.y;
  return Number.isFinite(x) && Number.isFinite(y) ? layout.cellAt(x, y) : refuse(place, what);
}

/** −1 off the grid. */
export function findNode(graph: Graph, place: Place, what: string): number {
  if (isCell(place)) return graph.nodeOf(...cellOf(graph, place, what));
  const x = place?.x;
  const y = place?.y;
  if (!Number.isFinite(x) || !Number.isFinite(y)) refuse(place, what);
  // Not by way of `cellOf`, so that the compiler can do without the array.
  const cell = graph.layout.cellAt(x, y);
  return graph.nodeOf(cell[0], cell[1]);
}

/** Refuses a place that is off the grid. */
export function nodeOf(graph: Graph, place: Place, what: string): number {
  const node = findNode(graph, place, what);
  return node >= 0 ? node : refuseOffGrid(graph, place, what);
}

function refuseOffGrid(graph: Graph, place: Place, what: string): never {
  const { firstColumn, firstRow, columns, rows } = graph.layout;
  const point = isCell(place) ? '' : ` at x ${place.x}, y ${place.y}`;
  throw new TickstageError(
    `${what}, [${cellOf(graph, place, what).join(', ')}]${point}, is off the grid, whose cells run from ` +
      `[${firstColumn}, ${firstRow}] to [${firstColumn + columns - 1}, ${firstRow + rows - 1}]. Ask grid.has first.`,
  );
}
