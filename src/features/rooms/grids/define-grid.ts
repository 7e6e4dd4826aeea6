import type { GridDefinition, GridOptions } from '../../../api/grid.js';
import { finite, notNegative, oneOf, onlyKeys } from '../../../base/checks.js';
import { IsometricGrid } from './isometric-grid.js';
import { StaggeredGrid } from './staggered-grid.js';

const STAGGER_FIELDS = ['staggerAxis', 'staggerIndex'];
const FIELDS = { isometric: ['originX'], staggered: STAGGER_FIELDS, hexagonal: [...STAGGER_FIELDS, 'sideLength'] };

/** Describes isometric, staggered or hexagonal cells, for the `grid` of a layer's tiles. A Tiled map brings its own. */
export function defineGrid(options: GridOptions): GridDefinition {
  const orientation = oneOf(options?.orientation, ['isometric', 'staggered', 'hexagonal'], 'The orientation of a grid');
  onlyKeys(options, ['orientation', ...FIELDS[orientation]], `The ${orientation} grid`);
  const { originX, staggerAxis = 'y', staggerIndex = 'odd', sideLength } = options;
  finite(originX ?? 0, 'The originX of a grid');
  oneOf(staggerAxis, ['x', 'y'], 'The staggerAxis of a grid');
  oneOf(staggerIndex, ['odd', 'even'], 'The staggerIndex of a grid');
  notNegative(sideLength ?? 0, 'The sideLength of a grid');
  return {
    ...options,
    layOut: (width, height, rows) =>
      orientation === 'isometric'
        ? new IsometricGrid(width, height, originX ?? (rows * width) / 2)
        : new StaggeredGrid(width, height, { orientation, staggerAxis, staggerIndex, sideLength }),
  };
}
