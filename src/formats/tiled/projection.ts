import { defineGrid, type GridDefinition } from '../../index.js';
import { messageOf } from '../../utils/index.js';
import type { Source } from '../source.js';
import type { Area } from './cells.js';
import type { Pair } from './geometry.js';
import type { MapObject, TiledMap } from './schema.js';
import { cornersOf } from './tile-shapes.js';

/** Where a map's cells and objects lie in the room, for each of Tiled's orientations. */
export class Projection {
  readonly isometric: boolean;
  readonly grid: GridDefinition | undefined;
  /** That of the top corner of an isometric map. */
  private readonly originX: number;

  constructor(
    source: Source,
    private readonly map: TiledMap,
  ) {
    const { orientation, staggeraxis: staggerAxis, staggerindex: staggerIndex, hexsidelength: sideLength } = map;
    this.isometric = orientation === 'isometric';
    this.originX = this.isometric ? Math.floor((map.height * map.tilewidth) / 2) : 0;
    if (orientation === 'orthogonal') return;
    const stagger = { staggerAxis, staggerIndex, ...(orientation === 'hexagonal' && { sideLength }) };
    this.grid = defineGrid({ orientation, ...(this.isometric ? { originX: this.originX } : stagger) });
    try {
      this.grid.layOut(map.tilewidth, map.tileheight, map.height);
    } catch (cause) {
      source.fail('', messageOf(cause), cause);
    }
  }

  /** An isometric map measures objects along its two axes, with a tile's height for each cell. */
  vector(x: number, y: number): Pair {
    const { tilewidth, tileheight } = this.map;
    return this.isometric ? [((x - y) * tilewidth) / tileheight / 2, (x + y) / 2] : [x, y];
  }

  point(x: number, y: number): Pair {
    const [across, down] = this.vector(x, y);
    return [this.originX + across, down];
  }

  /** On an isometric map, a rectangle or ellipse is slanted. These are its corners, from its position. */
  outlineOf({ width = 0, height = 0, ellipse, capsule }: MapObject): Pair[] | undefined {
    if (!this.isometric || !(width > 0 && height > 0)) return undefined;
    return cornersOf({ width, height, ellipse, capsule, properties: {} }).map(([x, y]) => this.vector(x, y));
  }

  /** From the origin to the far edges of the cells. */
  roomSize({ x, y, width, height }: Area): { width: number; height: number } {
    const { tilewidth, tileheight } = this.map;
    const [column, row] = [Math.max(0, x + width - 1), Math.max(0, y + height - 1)];
    const grid = this.grid?.layOut(tilewidth, tileheight, height);
    if (!grid) return { width: (column + 1) * tilewidth, height: (row + 1) * tileheight };
    const farthest = [column, Math.max(0, column - 1)].flatMap((across) =>
      [y, row, Math.max(0, row - 1)].map((down) => grid.pointAt(across, down)),
    );
    const reach = (axis: 'x' | 'y'): number => {
      const [middle, corner] = [farthest, grid.outline].map((points) => Math.max(...points.map((at) => at[axis])));
      return Math.max(1, Math.ceil(middle + corner));
    };
    return { width: reach('x'), height: reach('y') };
  }
}
