import type { FrameDefinition, SpriteDefinition, TileDefinition, TileSetDefinition } from '../../index.js';
import type { Source } from '../source.js';
import type { CustomTypes } from './custom-types.js';
import { measure, type Picture } from './files.js';
import { override } from './properties.js';
import type { Tile, Tileset } from './schema.js';
import type { TileShapes } from './tile-shapes.js';

/** A tile set with its images measured: one sheet, or a collection with an image for each tile. */
export class TileSet {
  readonly tiles: ReadonlyMap<number, Tile>;
  readonly count: number;
  private readonly columns: number;

  private constructor(
    /** That of its sprite, and the start of those of single tiles. */
    private readonly name: string,
    readonly data: Tileset,
    readonly source: Source,
    private readonly sheet: Picture | undefined,
    private readonly pictures: ReadonlyMap<number, Picture>,
  ) {
    const { margin, spacing, tilewidth, tileheight } = data;
    const fitting = (pixels = 0, size = 0): number =>
      size > 0 ? Math.max(0, Math.floor((pixels - margin + spacing) / (size + spacing))) : 0;
    // Until version 1.1, Tiled let the layer of a tile's shapes have properties, and it now counts them as the tile's.
    const whole = (tile: Tile): Tile => ({
      ...tile,
      properties: override(tile.objectgroup?.properties, tile.properties),
    });
    this.tiles = new Map(data.tiles.map((tile) => [tile.id, whole(tile)]));
    this.columns = fitting(sheet?.width, tilewidth);
    this.count = sheet ? this.columns * fitting(sheet.height, tileheight) : pictures.size;
  }

  static async open(name: string, data: Tileset, source: Source): Promise<TileSet> {
    const place = `tileset "${data.name}"`;
    const sheet = data.image || data.imagewidth ? await measure(source, place, data) : undefined;
    const pictures = await Promise.all(
      (sheet ? [] : data.tiles.filter((tile) => tile.image || tile.imagewidth)).map(
        async (tile) => [tile.id, await measure(source, `${place}, tile ${tile.id}`, tile)] as const,
      ),
    );
    const set = new TileSet(name, data, source, sheet, new Map(pictures));
    for (const { id, animation } of data.tiles) {
      const lost = animation.find(({ tileid }) => !set.has(tileid));
      if (lost) source.fail(`${place}, tile ${id}`, `its animation shows tile ${lost.tileid}, which the set lacks`);
    }
    return set;
  }

  has(id: number): boolean {
    return this.sheet ? id < this.count : this.pictures.has(id);
  }

  /** A tile's rectangle in its image. */
  frame(id: number): FrameDefinition {
    const { margin, spacing, tilewidth, tileheight } = this.data;
    if (!this.sheet) {
      const { x, y, width, height } = this.tiles.get(id) as Tile;
      const picture = this.picture(id);
      return { x, y, width: width || picture.width, height: height || picture.height };
    }
    const x = margin + (id % this.columns) * (tilewidth + spacing);
    const y = margin + Math.floor(id / this.columns) * (tileheight + spacing);
    return { x, y, width: tilewidth, height: tileheight };
  }

  /** The sprites that `definition` names. */
  sprites(): SpriteDefinition[] {
    const { sheet, name, count, data } = this;
    if (!sheet) return [...this.pictures.keys()].map((id) => this.spriteOf(id, `${name}/${id}`));
    const frames = data.margin + data.spacing === 0 ? count : Array.from({ length: count }, (_, id) => this.frame(id));
    return count > 0 ? [{ ...sheet, name, width: data.tilewidth, height: data.tileheight, frames }] : [];
  }

  definition(firstId: number, blocking: ReadonlyMap<number, TileShapes>, types: CustomTypes): TileSetDefinition {
    const { sheet, name, count } = this;
    const { x, y } = this.data.tileoffset;
    const tiles = [...this.tiles.values()].flatMap(({ id, ...own }) => {
      const given = types.withDefaults(own.class || own.type, 'tile', own.properties);
      const properties = types.resolve(given, `tileset "${this.data.name}", tile ${id}`, () => null);
      const animation = this.animationOf(id).map(({ tileid, duration }) => ({ tile: tileid, duration }));
      const tile: TileDefinition = {
        ...(this.pictures.has(id) && { sprite: `${name}/${id}` }),
        ...blocking.get(id),
        ...(typeof properties.oneWay === 'boolean' && { oneWay: properties.oneWay }),
        ...(animation.length > 0 && { animation }),
        ...(Object.keys(properties).length > 0 && { properties }),
      };
      return Object.keys(tile).length > 0 ? [[id, tile] as const] : [];
    });
    return { firstId, ...(sheet && count > 0 && { sprite: name }), offset: [x, y], tiles: Object.fromEntries(tiles) };
  }

  objectSpriteName(id: number): string {
    return `${this.name}/${id}/object`;
  }

  /** How a tile looks as an object: animated, and with its origin where Tiled holds it. */
  objectSprite(id: number, usualAlignment: string): SpriteDefinition & { origin: [x: number, y: number] } {
    const { objectalignment, tileoffset } = this.data;
    const alignment = objectalignment === 'unspecified' ? usualAlignment : objectalignment;
    const along = (start: string, end: string): number =>
      alignment.includes(start) ? 0 : alignment.includes(end) ? 1 : 0.5;
    const still = this.spriteOf(id, this.objectSpriteName(id));
    const frames = this.animationOf(id).map(({ tileid, duration }) => {
      const { image } = this.picture(tileid);
      return { ...this.frame(tileid), duration, ...(image !== still.image && { image }) };
    });
    return {
      ...still,
      ...(frames.length > 0 && { frames }),
      origin: [
        along('left', 'right') * still.width - tileoffset.x,
        along('top', 'bottom') * still.height - tileoffset.y,
      ],
    };
  }

  private animationOf(id: number): Tile['animation'] {
    return this.tiles.get(id)?.animation.filter(({ duration }) => duration > 0) ?? [];
  }

  private picture(id: number): Picture {
    return this.sheet ?? (this.pictures.get(id) as Picture);
  }

  private spriteOf(id: number, name: string): SpriteDefinition {
    const frame = this.frame(id);
    return { ...this.picture(id), name, width: frame.width, height: frame.height, frames: [frame] };
  }
}
