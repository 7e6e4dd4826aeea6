import { readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { TickstageError } from '../index.js';

/** The Tiled project in a map's folder, or in the nearest one above it within the same package. */
export async function findTiledProject(map: string): Promise<string | undefined> {
  for (let folder = dirname(map); ; folder = dirname(folder)) {
    // Outside a package the search can reach folders that are not the user's to list.
    const names = await readdir(folder).catch((): string[] => []);
    const projects = names.filter((name) => name.endsWith('.tiled-project')).sort();
    if (projects.length > 1) {
      throw new TickstageError(
        `${map}: ${projects.join(' and ')} in ${folder} could each be its project. Keep one there, or put one nearer to the map.`,
      );
    }
    if (projects.length === 1) return join(folder, projects[0]);
    if (names.includes('package.json') || folder === dirname(folder)) return undefined;
  }
}
