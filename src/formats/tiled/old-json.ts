import type { Fields } from '../../index.js';
import { isPlainObject } from '../../utils/index.js';

/** The fields under which things with properties are kept. */
const HOLDERS = ['layers', 'objects', 'object', 'objectgroup', 'tilesets', 'tiles'];

/**
 * Before version 1.2, Tiled's JSON kept properties by name with their types beside them, and tiles by id with their
 * properties beside them. Gives the same in today's lists. What is malformed is left for the schema to report.
 */
export function upgradeJson(data: unknown): unknown {
  if (Array.isArray(data)) return data.map(upgradeJson);
  if (!isPlainObject(data)) return data;
  const { properties, propertytypes, tiles, tileproperties, tilepropertytypes } = data;
  const now: Fields = { ...data };
  if (isPlainObject(properties)) {
    now.properties = Object.entries(properties).map(([name, value]) => ({
      name,
      type: Object(propertytypes)[name],
      value,
    }));
  }
  if (isPlainObject(tiles) || (tiles === undefined && isPlainObject(tileproperties))) {
    now.tiles = Object.keys({ ...tiles, ...Object(tileproperties) }).map((id) => ({
      properties: Object(tileproperties)[id],
      propertytypes: Object(tilepropertytypes)[id],
      ...Object(tiles?.[id]),
      id,
    }));
  }
  for (const field of HOLDERS) if (field in now) now[field] = upgradeJson(now[field]);
  return now;
}
