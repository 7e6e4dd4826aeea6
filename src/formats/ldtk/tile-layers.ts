import type { LayerDefinition, SceneryDefinition, TileSetDefinition, TilesDefinition } from '../../index.js';
import { getOrMake } from '../../utils/index.js';
import type { Library, Refuse } from './library.js';
import type { Layer, Level } from './schema.js';
import { type PlacedTile, type Plane, stackTiles } from './stack.js';
import type { LdtkTileSet } from './tile-set.js';

const [FLIP_X, FLIP_Y] = [0x80000000, 0x40000000];
const MAX_TILE_NUMBER = 0x0fffffff;
const LEAST_SCALE = 0.01;

type Look = Omit<LayerDefinition, 'name'>;

/** The tiles of one layer of one level. */
class LayerTiles {
  private readonly grid: number;
  /** Of a tile that is larger or smaller than its cell. */
  private readonly shift: readonly [x: number, y: number];
  /** For each way in which tiles are off the grid. */
  private readonly sets = new Map<string, TileSetDefinition>();

  constructor(
    private readonly layer: Layer,
    private readonly set: LdtkTileSet,
    private readonly library: Library,
    private readonly refuse: Refuse,
  ) {
    const { tilePivotX, tilePivotY } = library.layerDef(layer);
    this.grid = layer.__gridSize;
    this.shift = [tilePivotX * (this.grid - set.size), tilePivotY * (this.grid - set.size)];
  }

  list(): PlacedTile[] {
    const { layer, set, grid } = this;
    return [...layer.gridTiles, ...layer.autoLayerTiles].map(({ px: [x, y], src, f: flips, a: alpha }) => {
      const id =
        set.tileAt(...src) ??
        this.refuse(`the tile at (${x}, ${y}) is from (${src.join(', ')}), where "${set.data.identifier}" has none`);
      return { x, y, column: Math.round(x / grid), row: Math.round(y / grid), id, flips, alpha };
    });
  }

  /** The first plane covers the level, so that a game can set any of its cells. The others are cut to their tiles. */
  tilesOf({ tiles }: Plane, isFirst: boolean): TilesDefinition {
    const { __cWid, __cHei } = this.layer;
    let [left, top, right, bottom] = isFirst ? [0, 0, __cWid, __cHei] : [Infinity, Infinity, -Infinity, -Infinity];
    for (const { column, row } of tiles.values()) {
      [left, top] = [Math.min(left, column), Math.min(top, row)];
      [right, bottom] = [Math.max(right, column + 1), Math.max(bottom, row + 1)];
    }
    const columns = right - left;
    this.library.countCells(columns * (bottom - top), this.refuse);
    const cells = new Uint32Array(columns * (bottom - top));
    const sets = new Set([this.setFor(0, 0)]);
    for (const { x, y, column, row, id, flips } of tiles.values()) {
      const set = this.setFor(x - column * this.grid, y - row * this.grid);
      sets.add(set);
      const flags = (flips & 1 ? FLIP_X : 0) + (flips & 2 ? FLIP_Y : 0);
      cells[(row - top) * columns + column - left] = (set.firstId ?? 1) + id + flags;
    }
    return {
      tileWidth: this.grid,
      tileHeight: this.grid,
      columns,
      start: [left || 0, top || 0],
      cells,
      sets: [...sets],
    };
  }

  sceneryOf(tiles: readonly PlacedTile[], scale: number): SceneryDefinition[] {
    const { set, shift, layer } = this;
    return tiles.map(({ x, y, id, flips, alpha }) => ({
      sprite: this.library.partSprite(set, set.frame(id), this.refuse),
      x: (layer.__pxTotalOffsetX + shift[0] + x + (flips & 1 ? set.size : 0)) * scale,
      y: (layer.__pxTotalOffsetY + shift[1] + y + (flips & 2 ? set.size : 0)) * scale,
      xScale: flips & 1 ? -scale : scale,
      yScale: flips & 2 ? -scale : scale,
      ...(alpha !== 1 && { alpha }),
    }));
  }

  /** Tiles that are off the grid get numbers of their own, in a copy of the set that is drawn so far off. */
  private setFor(x: number, y: number): TileSetDefinition {
    const { set, sets, shift, grid, refuse } = this;
    return getOrMake(sets, `${x},${y}`, () => {
      const sprite = this.library.tileSprite(set, refuse);
      if ((sets.size + 1) * set.count > MAX_TILE_NUMBER) refuse(`its tiles are off the grid in over ${sets.size} ways`);
      // The engine stands a tile on the bottom of its cell.
      const offset = [x + shift[0], y + shift[1] + set.size - grid] as const;
      return { sprite, firstId: 1 + sets.size * set.count, offset, tiles: set.tiles };
    });
  }
}

/** The engine's layers that show an LDtk layer's tiles, from the bottom. */
export function tileLayers(layer: Layer, level: Level, library: Library, refuse: Refuse): Look[] {
  const set = library.findTileSet(layer.__tilesetDefUid);
  const isEmpty = layer.gridTiles.length + layer.autoLayerTiles.length === 0;
  if (isEmpty && !(set?.data.relPath && set.count > 0)) return [];
  if (!set) refuse(`it has tiles, but the project has no tile set ${layer.__tilesetDefUid}`);
  const { parallaxFactorX: x, parallaxFactorY: y, parallaxScaling } = library.layerDef(layer);
  const look: Look = {
    sort: 'none',
    ...(!layer.visible && { visible: false }),
    ...((x !== 0 || y !== 0) && {
      parallax: [1 - x, 1 - y],
      parallaxOrigin: parallaxScaling ? [0, 0] : [level.pxWid / 2, level.pxHei / 2],
    }),
  };
  const tiles = new LayerTiles(layer, set, library, refuse);
  if (parallaxScaling && x !== 0) {
    return [{ ...look, alpha: layer.__opacity, scenery: tiles.sceneryOf(tiles.list(), Math.max(LEAST_SCALE, 1 - x)) }];
  }
  return stackTiles(tiles.list(), set.size, refuse).map((plane, index) => ({
    ...look,
    alpha: layer.__opacity * plane.alpha,
    offset: [layer.__pxTotalOffsetX, layer.__pxTotalOffsetY],
    tiles: tiles.tilesOf(plane, index === 0),
  }));
}

/** A crop that ends on the image's edge must not pass it by a rounding error. */
function roundedDown(pixels: number): number {
  return Math.floor(pixels * 256 + 1e-6) / 256;
}

export function backgroundLayer(level: Level, library: Library, refuse: Refuse): Look | undefined {
  const { bgRelPath, __bgPos: position } = level;
  // LDtk gives no position for an image that it cannot find, and shows none.
  if (!bgRelPath || !position) return undefined;
  const [x, y, width, height] = position.cropRect.map(roundedDown);
  if (Math.min(x, y) < 0 || Math.min(width, height) <= 0) refuse(`its background is cropped to ${position.cropRect}`);
  const make = () => ({ image: library.image(bgRelPath), width, height, frames: [{ x, y, width, height }] });
  const sprite = library.sprite(`image ${bgRelPath} ${position.cropRect}`, `${level.identifier}/background`, make);
  if (level.bgPos === 'Repeat') {
    const offset = [level.bgPivotX * (level.pxWid - width), level.bgPivotY * (level.pxHei - height)];
    return { background: { sprite }, offset: [Math.floor(offset[0]), Math.floor(offset[1])] };
  }
  const [[left, top], [xScale, yScale]] = [position.topLeftPx, position.scale];
  return { sort: 'none', scenery: [{ sprite, x: left, y: top, xScale, yScale }] };
}
