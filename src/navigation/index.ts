export { navigation } from './plugin.js';
export type {
  Cell,
  FlowField,
  GridOptions,
  Navigation,
  NavigationGrid,
  Obstacle,
  Place,
  Reached,
  SearchOptions,
} from './types.js';
