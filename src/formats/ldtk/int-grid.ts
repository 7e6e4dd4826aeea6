import type { TileDefinition, TileSetDefinition, TilesDefinition } from '../../index.js';
import { MAX_INT_GRID_VALUE, MAX_SWATCH_PIXELS } from '../limits.js';
import { packPages, withMainImage } from '../pages.js';
import type { Library, Refuse } from './library.js';
import type { Layer, LayerDef } from './schema.js';

/** However LDtk's identifier style has spelt it. */
function isNamed(name: string | null | undefined, wanted: string): boolean {
  return name?.replaceAll('_', '').toLowerCase() === wanted;
}

function cellsOf({ __cWid: columns, __cHei: rows, intGridCsv, intGrid }: Layer, refuse: Refuse): Uint32Array {
  const cells = new Uint32Array(columns * rows);
  const put = (value: unknown, at: number): void => {
    if (!Number.isInteger(value) || (value as number) < 0 || (value as number) > MAX_INT_GRID_VALUE) {
      const cell = `column ${at % columns}, row ${Math.floor(at / columns)}`;
      refuse(
        `the value at ${cell} must be from 0 to ${MAX_INT_GRID_VALUE}, not ${JSON.stringify(value)?.slice(0, 60)}`,
      );
    }
    cells[at] = value as number;
  };
  if (intGridCsv && intGridCsv.length !== cells.length) {
    refuse(`it has ${intGridCsv.length} values for ${columns}×${rows} cells`);
  }
  if (intGridCsv) intGridCsv.forEach(put);
  else for (const { coordId, v } of intGrid) put(v + 1, coordId);
  return cells;
}

/** Makes each IntGrid value a tile of that number, whose picture is its colour. */
export class IntGrids {
  private readonly sets = new Map<string, TileSetDefinition>();
  private pixels = 0;

  constructor(private readonly library: Library) {}

  tilesOf(layer: Layer, refuse: Refuse): TilesDefinition {
    const { __identifier: name, __gridSize: size, __cWid: columns, __cHei: rows } = layer;
    this.library.countCells(columns * rows, refuse);
    const cells = cellsOf(layer, refuse);
    const def = this.library.layerDef(layer);
    const colours = new Map(def.intGridValues.map(({ value, color }, index) => [value ?? index + 1, color]));
    // LDtk can leave cells with a value that was deleted.
    const highest = cells.reduce((most, value) => Math.max(most, value), Math.max(1, ...colours.keys()));
    const key = `values ${def.uid} ${size} ${highest}`;
    const sprite = this.library.sprite(key, `${name}/values`, () => {
      const all = Array.from({ length: highest }, (_, index) => colours.get(index + 1) ?? 0);
      return { width: size, height: size, ...this.swatches(all, size, refuse) };
    });
    const set = this.sets.get(key) ?? { sprite, tiles: this.valuesOf(def, size) };
    this.sets.set(key, set);
    return { tileWidth: size, tileHeight: size, columns, cells, sets: [set] };
  }

  private swatches(colours: readonly number[], size: number, refuse: Refuse): ReturnType<typeof withMainImage> {
    const distinct = [...new Set(colours)];
    this.pixels += distinct.length * size * size;
    if (this.pixels > MAX_SWATCH_PIXELS) {
      refuse(`a cell of each IntGrid colour would pass the limit of ${MAX_SWATCH_PIXELS} pixels`);
    }
    const pictures = distinct.map((colour) => {
      const rgba = Uint8Array.of(colour >> 16, colour >> 8, colour, 255);
      return new Uint8Array(new Uint32Array(size * size).fill(new Uint32Array(rgba.buffer)[0]).buffer);
    });
    const frames = packPages(size, size, pictures);
    return withMainImage(colours.map((colour) => frames[distinct.indexOf(colour)]));
  }

  private valuesOf({ intGridValues, intGridValuesGroups }: LayerDef, size: number): Record<number, TileDefinition> {
    const entries = intGridValues.map(({ value, identifier: name = null, groupUid, tile }, index) => {
      const group = intGridValuesGroups.find(({ uid }) => uid === groupUid)?.identifier ?? null;
      const set = this.library.findTileSet(tile?.tilesetUid);
      const icon = tile && set?.size === size ? set.tiles[set.tileAt(tile.x, tile.y) ?? -1] : undefined;
      const definition: TileDefinition = {
        ...(icon?.shapes && { shapes: icon.shapes }),
        ...((icon?.oneWay || isNamed(group, 'oneway')) && { oneWay: true }),
        ...(isNamed(group, 'passable') && { shapes: [] }),
        properties: { ...icon?.properties, name, group },
      };
      // A set counts its tiles from 0, and cells from 1.
      return [value === undefined ? index : value - 1, definition];
    });
    return Object.fromEntries(entries);
  }
}
