import { TickstageError } from '../base/errors.js';
import type { Layout } from './layout.js';
import type { Settings } from './settings.js';
import type { Cell } from './types.js';

/** Blocked cells around the grid, as far as a step reaches, so that no search need check an edge. */
const BORDER = 2;
const MAX_CELLS = 1 << 24;

/** A step between nodes. One that crosses no corner has 0 for its sides. */
interface Edge {
  readonly by: number;
  /** The same in columns and rows, which spares a search its divisions. */
  readonly across: number;
  readonly down: number;
  readonly side: number;
  readonly otherSide: number;
  readonly length: number;
}

/** A layout's cells as numbered nodes, row by row, with what each costs and the steps between them. */
export class Graph {
  readonly size: number;
  /** By node: `Infinity` where blocked, and 0 where nothing gives a cost, which counts as 1. */
  readonly costs: Float64Array;
  /** No open cell costs less. */
  leastCost = 1;
  readonly hasDiagonals: boolean;
  private readonly stride: number;
  private readonly diagonalCost: number;
  private readonly sidesNeeded: number;
  /** For an even and an odd column of an even row, then of an odd one. */
  private readonly edges: (readonly Edge[])[];

  constructor(
    readonly layout: Layout,
    { diagonal = true, diagonalCost = Math.SQRT2 }: Settings,
  ) {
    const { columns, rows } = layout;
    if (columns * rows > MAX_CELLS) {
      throw new TickstageError(`A navigation grid of ${columns}×${rows} cells is too large. Raise its "cellSize".`);
    }
    this.stride = columns + 2 * BORDER;
    this.size = this.stride * (rows + 2 * BORDER);
    this.costs = new Float64Array(this.size);
    this.hasDiagonals = diagonal !== false;
    this.diagonalCost = diagonal ? diagonalCost : 2;
    this.sidesNeeded = diagonal === 'always' ? 0 : diagonal === 'cutCorners' ? 1 : 2;
    const offset = ([across, down]: Cell = [0, 0]): number => down * this.stride + across;
    this.edges = [0, 1, 2, 3].map((parity) =>
      layout
        .steps(parity & 1, parity >> 1)
        .filter(({ sides }) => diagonal || !sides)
        .map(({ by, sides }) => ({
          by: offset(by),
          across: by[0],
          down: by[1],
          side: offset(sides?.[0]),
          otherSide: offset(sides?.[1]),
          length: sides ? diagonalCost : 1,
        })),
    );
  }

  /** Opens every cell. */
  clear(): void {
    const { firstColumn, firstRow, columns, rows } = this.layout;
    this.costs.fill(Infinity);
    for (let row = firstRow; row < firstRow + rows; row++) {
      const first = this.nodeOf(firstColumn, row);
      this.costs.fill(0, first, first + columns);
    }
  }

  /** −1 off the grid. */
  nodeOf(column: number, row: number): number {
    const { firstColumn, firstRow, columns, rows } = this.layout;
    const across = column - firstColumn;
    const down = row - firstRow;
    const isInside = across >= 0 && across < columns && down >= 0 && down < rows;
    return isInside ? ((down + BORDER) * this.stride + across + BORDER) | 0 : -1;
  }

  columnOf(node: number): number {
    return (node % this.stride) - BORDER + this.layout.firstColumn;
  }

  rowOf(node: number): number {
    return ((node / this.stride) | 0) - BORDER + this.layout.firstRow;
  }

  cellOf(node: number): Cell {
    return [this.columnOf(node), this.rowOf(node)];
  }

  costOf(node: number): number {
    return this.costs[node] || 1;
  }

  edgesOf(node: number): readonly Edge[] {
    return this.edgesAt(this.columnOf(node), this.rowOf(node));
  }

  edgesAt(column: number, row: number): readonly Edge[] {
    return this.edges[(column & 1) | ((row & 1) << 1)];
  }

  /** Whether the rule for diagonals lets this step pass. It is the same in both directions. */
  allows(node: number, { side, otherSide }: Edge): boolean {
    if (side === 0) return true;
    const { costs } = this;
    return Number(costs[node + side] < Infinity) + Number(costs[node + otherSide] < Infinity) >= this.sidesNeeded;
  }

  /** No path between the two costs less. */
  estimate(from: number, to: number): number {
    return this.estimateAt(this.columnOf(from), this.rowOf(from), this.columnOf(to), this.rowOf(to));
  }

  estimateAt(column: number, row: number, toColumn: number, toRow: number): number {
    return this.leastCost * this.layout.distance(column, row, toColumn, toRow, this.diagonalCost);
  }
}
