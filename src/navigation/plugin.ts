import type { Plugin } from '../api/plugin.js';
import { definePlugin } from '../core/plugin.js';
import { worldOf } from '../game/game.js';
import { Grid } from './grid.js';
import { isSame, settingsOf } from './settings.js';
import type { GridOptions, Navigation, NavigationGrid } from './types.js';

/** Bounds the memory of a game that keeps making up options. A grid that is dropped goes on working. */
const KEPT_GRIDS = 32;

/** Paths, reach, sight and flow fields on the room's tiles and objects. List it in `createGame({ plugins })`. */
export const navigation: Plugin<Navigation, 'navigation', Record<never, never>> = definePlugin({
  name: 'navigation',
  setup({ game }) {
    const world = worldOf(game);
    const grids: Grid[] = [];
    return {
      grid(options: GridOptions): NavigationGrid {
        for (const known of grids) if (isSame(known.settings, options)) return known;
        const grid = new Grid(world, settingsOf(options));
        for (const name of [...grid.settings.blockedBy, ...Object.keys(grid.settings.costs)]) {
          world.queries.family(name, 'A navigation grid');
        }
        if (grids.unshift(grid) > KEPT_GRIDS) grids.pop();
        return grid;
      },
    };
  },
});
