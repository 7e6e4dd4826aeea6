import type { Fields } from '../../index.js';
import { check } from '../checking.js';
import { type Source, withSlashes } from '../source.js';
import type { Library } from './library.js';
import { Colour, EntityRef, type Field, GridPoint, TileRect } from './schema.js';

/** Where some fields are: a level, or an entity in it. */
export interface FieldOwner {
  readonly source: Source;
  readonly place: string;
  readonly library: Library;
  /** What its points count in. */
  readonly grid: { readonly size: number; readonly x: number; readonly y: number };
  /** Gives what a reference to an entity becomes. */
  refer(iid: string): string | null;
}

function convert(type: string, value: unknown, owner: FieldOwner, place: string): unknown {
  const { source, library, grid } = owner;
  if (value === null || value === undefined) return null;
  if (type === 'Color') return check(source, Colour, value, place);
  if (type === 'FilePath') return withSlashes(String(value));
  if (type === 'EntityRef') return owner.refer(check(source, EntityRef, value, place).entityIid);
  if (type === 'Point') {
    const { cx, cy } = check(source, GridPoint, value, place);
    return { x: grid.x + (cx + 0.5) * grid.size, y: grid.y + (cy + 0.5) * grid.size, cx, cy };
  }
  if (type !== 'Tile') return value;
  const { tilesetUid, x, y, w: width, h: height } = check(source, TileRect, value, place);
  const set = library.findTileSet(tilesetUid);
  // LDtk's built-in icons are for the editor, and have no file.
  if (!set?.data.relPath) return null;
  return library.partSprite(set, { x, y, width, height }, (problem) => source.fail(place, problem));
}

export function fieldsOf(fields: readonly Field[], owner: FieldOwner): Fields {
  const entries = fields.map(({ __identifier: name, __type: type, __value: value }) => {
    const place = `${owner.place}, field "${name}"`;
    const itemType = /^Array<(.*)>$/.exec(type)?.[1];
    if (itemType === undefined) return [name, convert(type, value, owner, place)];
    const items = value ?? [];
    if (!Array.isArray(items)) return owner.source.fail(place, 'it must be a list');
    return [name, items.map((item) => convert(itemType, item, owner, place))];
  });
  return Object.fromEntries(entries);
}
