import { check, parseJson } from '../checking.js';
import { MAX_LEVELS } from '../limits.js';
import type { Source } from '../source.js';
import { Names } from '../tiled/names.js';
import { type Layer, Level, type Project } from './schema.js';

/** A level with its layers, wherever they were saved. */
export interface WholeLevel {
  /** That of its room. */
  readonly name: string;
  readonly world?: string;
  readonly source: Source;
  readonly data: Level;
  /** From the bottom. */
  readonly layers: readonly Layer[];
}

/** A level's own file may be asked for over a network, so several are read at a time. */
const FILES_AT_ONCE = 16;

async function complete(source: Source, listed: Level): Promise<Pick<WholeLevel, 'source' | 'data' | 'layers'>> {
  const path = listed.layerInstances ? undefined : listed.externalRelPath;
  const file: Source = path ? source.sibling(path) : source;
  const data = path ? check(file, Level, parseJson(file, await file.text())) : listed;
  const place = `level "${listed.identifier}"`;
  if (data.iid !== listed.iid) file.fail('', `it holds the level "${data.identifier}", not the project's ${place}`);
  if (!data.layerInstances) file.fail(place, 'it has no "layerInstances", and names no file that has them');
  return { source: file, data, layers: data.layerInstances.toReversed() };
}

export async function readLevels(source: Source, project: Project): Promise<WholeLevel[]> {
  const listed = [
    ...project.levels.map((level) => ({ level, world: undefined })),
    ...project.worlds.flatMap(({ identifier: world, levels }) => levels.map((level) => ({ level, world }))),
  ];
  if (listed.length === 0) source.fail('', 'it has no levels');
  if (listed.length > MAX_LEVELS) source.fail('', `it has ${listed.length} levels; the limit is ${MAX_LEVELS}`);
  const uses = new Map<string, number>();
  for (const { level } of listed) uses.set(level.identifier, (uses.get(level.identifier) ?? 0) + 1);
  const names = new Names();
  const levels: WholeLevel[] = [];
  while (levels.length < listed.length) {
    const batch = listed.slice(levels.length, levels.length + FILES_AT_ONCE).map(async ({ level, world }) => {
      const isShared = world !== undefined && uses.get(level.identifier) !== 1;
      const name = names.claim(isShared ? `${world}/${level.identifier}` : level.identifier);
      return { name, world, ...(await complete(source, level)) };
    });
    levels.push(...(await Promise.all(batch)));
  }
  return levels;
}
