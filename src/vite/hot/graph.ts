import type { EnvironmentModuleNode as Module } from 'vite';
import { OPTIONS_QUERY } from '../../hot/options-module.js';

export function isOptionsModule({ id }: Module): boolean {
  return id?.endsWith(OPTIONS_QUERY) ?? false;
}

function reach(from: readonly Module[], next: (module: Module) => Module[]): Set<Module> {
  const found = new Set(from);
  for (const module of found) for (const each of next(module)) found.add(each);
  return found;
}

/** The options modules, and all that they import that can run again. */
export function usedByOptions(modules: readonly Module[], runsOnce: (module: Module) => boolean): Set<Module> {
  return reach(modules.filter(isOptionsModule), ({ importedModules }) =>
    [...importedModules].filter((module) => !runsOnce(module)),
  );
}

/** The changed modules, and their importers at any distance, along the imports that `follows` allows. */
export function withImporters(
  changed: readonly Module[],
  follows: (importer: Module, imported: Module) => boolean,
): Module[] {
  return [...reach(changed, (module) => [...module.importers].filter((importer) => follows(importer, module)))];
}
