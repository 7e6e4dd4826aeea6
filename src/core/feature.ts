import type { Plugin, PluginContext } from '../api/plugin.js';
import type { Core } from './core.js';
import { PluginSpec } from './plugin.js';
import type { Transform } from './transform.js';

/** A part of the engine as a plugin. It has the same contract as any other, and the core besides. */
export function defineFeature<Api, E extends Transform = Transform>(feature: {
  name: string;
  requires?: readonly Plugin[];
  setup(context: PluginContext, core: Core<E>): Api;
}): Plugin<Api> {
  const { name, requires, setup } = feature;
  return new PluginSpec({ name, requires }, setup);
}
