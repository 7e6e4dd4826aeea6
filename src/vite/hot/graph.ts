import type { EnvironmentModuleNode as Module } from 'vite';

function reach(from: readonly Module[], next: (module: Module) => Module[]): Set<Module> {
  const found = new Set(from);
  for (const module of found) for (const each of next(module)) found.add(each);
  return found;
}

/**
 * The modules on the way from the changed ones up to the recipes, both included: those must run again, and no
 * others. Vite would go on to every importer, and so to the page's own code.
 */
export function modulesBetween(
  changed: readonly Module[],
  recipes: readonly Module[],
  runsOnce: (module: Module) => boolean,
): Set<Module> {
  const used = reach(recipes, ({ importedModules }) => [...importedModules].filter((module) => !runsOnce(module)));
  const isUsed = (module: Module): boolean => used.has(module);
  return reach(changed.filter(isUsed), ({ importers }) => [...importers].filter(isUsed));
}
