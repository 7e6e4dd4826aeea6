import type { Loader } from './loader.js';
import type { Screen } from './screen.js';

/**
 * What a view leaves in `world.views`, so that it can be given other images and sounds. It leads to Three.js's types,
 * so no entry's declarations may reach this file.
 */
export interface ViewMedia {
  readonly screen: Screen;
  readonly loader: Loader;
}
