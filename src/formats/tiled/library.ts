import type { SpriteDefinition, TileSetDefinition } from '../../index.js';
import { getOrMake } from '../../utils/index.js';
import { MAX_MAP_TILES } from '../limits.js';
import type { Source } from '../source.js';
import { tileNumber } from './cells.js';
import type { CustomTypes } from './custom-types.js';
import { readTiledFile } from './files.js';
import { Names } from './names.js';
import { override } from './properties.js';
import { type MapObject, Template, type TiledMap, Tileset } from './schema.js';
import { TileSet } from './tile-set.js';
import { maskOf, type TileShapes, tileShapesOf } from './tile-shapes.js';

export interface FoundTile {
  readonly set: TileSet;
  readonly id: number;
  /** Only for the tile of an object. */
  readonly blocking?: TileShapes;
}

/** An object with all that it takes from its template and its tile. */
export type WholeObject = MapObject & { readonly tile?: FoundTile };

const SHAPES = ['point', 'ellipse', 'capsule', 'polygon', 'polyline', 'text'];

/** The tile sets and templates of one map, each read once, and the sprites that the room needs. */
export class Library {
  readonly definitions: TileSetDefinition[] = [];
  readonly sprites = new Map<string, SpriteDefinition>();
  /** The highest first number comes first. */
  private readonly numbered: { firstgid: number; set: TileSet }[] = [];
  private readonly sets = new Map<string, Promise<TileSet>>();
  private readonly templates = new Map<string, Promise<Template>>();
  private readonly names = new Names();

  constructor(
    private readonly room: string,
    private readonly source: Source,
    private readonly orientation: TiledMap['orientation'],
    private readonly types: CustomTypes,
  ) {}

  async addTileSets(entries: TiledMap['tilesets']): Promise<void> {
    let tileCount = 0;
    for (const entry of entries.toSorted((a, b) => a.firstgid - b.firstgid)) {
      const set = await ('source' in entry ? this.external(this.source.sibling(entry.source)) : this.open(entry));
      tileCount += set.count;
      if (tileCount > MAX_MAP_TILES) {
        this.source.fail(`tileset "${set.data.name}"`, `the map's tile sets pass the limit of ${MAX_MAP_TILES} tiles`);
      }
      const blocking = new Map<number, TileShapes>();
      for (const { id, objectgroup } of set.data.tiles) {
        const shapes = (objectgroup?.objects ?? []).map((shape) => this.withTemplate(shape, set.source));
        blocking.set(id, tileShapesOf(await Promise.all(shapes)));
      }
      this.numbered.unshift({ firstgid: entry.firstgid, set });
      this.definitions.push(set.definition(entry.firstgid, blocking, this.types));
      for (const sprite of set.sprites()) {
        // Hexagons turn about their middles, and it is a sprite's origin that is kept on a whole pixel.
        const turns = this.orientation === 'hexagonal';
        this.addSprite(turns ? { ...sprite, origin: [sprite.width / 2, sprite.height / 2] } : sprite);
      }
    }
  }

  /** The sprite of a tile object, whose mask comes from the tile's collision shapes if it has any. */
  objectSprite({ set, id, blocking = {} }: FoundTile, place: string): SpriteDefinition {
    const known = this.sprites.get(set.objectSpriteName(id));
    if (known) return known;
    const sprite = set.objectSprite(id, this.orientation === 'isometric' ? 'bottom' : 'bottomleft');
    const { width, height, origin, frames } = sprite;
    if (Array.isArray(frames) && frames.some((frame) => frame.width !== width || frame.height !== height)) {
      this.source.fail(
        place,
        `its tile ${id} of "${set.data.name}" is animated with tiles of other sizes, which is not supported`,
      );
    }
    const mask = maskOf(blocking, origin);
    const whole = mask ? { ...sprite, mask } : sprite;
    this.addSprite(whole);
    return whole;
  }

  /** Sprites are named after the room, since maps can have different tile sets and images of one name. */
  spriteName(wanted: string): string {
    return this.names.claim(`${this.room}:${wanted}`);
  }

  addSprite(sprite: SpriteDefinition): string {
    this.sprites.set(sprite.name, sprite);
    return sprite.name;
  }

  findTile(cell: number, numbered = this.numbered): FoundTile | undefined {
    const number = tileNumber(cell);
    const { set, firstgid = 0 } = numbered.find((each) => each.firstgid <= number) ?? {};
    return set?.has(number - firstgid) ? { set, id: number - firstgid } : undefined;
  }

  async complete(own: MapObject, place: string): Promise<WholeObject> {
    const object = await this.withTemplate(own, this.source);
    if (!object.gid)
      return { ...object, properties: this.types.withDefaults(object.class, 'object', object.properties) };
    const tile = this.findTile(object.gid, own.gid || !own.template ? this.numbered : await this.setOf(own.template));
    if (!tile) this.source.fail(place, `it shows tile ${tileNumber(object.gid)}, which no tile set has`);
    const inherited = tile.set.tiles.get(tile.id);
    const name = object.class || inherited?.class || inherited?.type;
    const shapes = (inherited?.objectgroup?.objects ?? []).map((shape) => this.withTemplate(shape, tile.set.source));
    const properties = override(inherited?.properties, object.properties);
    return {
      ...object,
      tile: { ...tile, blocking: tileShapesOf(await Promise.all(shapes)) },
      class: name,
      properties: this.types.withDefaults(name, object.class ? 'object' : 'tile', properties),
    };
  }

  private async withTemplate(own: MapObject, holder: Source): Promise<MapObject> {
    const base = own.template ? (await this.template(holder.sibling(own.template))).object : undefined;
    const reshaped = SHAPES.some((shape) => shape in own);
    const inherited = Object.entries(base ?? {}).filter(([field]) => !(reshaped && SHAPES.includes(field)));
    return {
      ...Object.fromEntries(inherited),
      ...own,
      class: own.class || own.type || base?.class || base?.type,
      properties: override(base?.properties, own.properties),
    };
  }

  /** A template numbers its tile by a tile set of its own, which the map need not have. */
  private async setOf(template: string): Promise<Library['numbered']> {
    const file = this.source.sibling(template);
    const { tileset } = await this.template(file);
    return tileset ? [{ firstgid: tileset.firstgid, set: await this.external(file.sibling(tileset.source)) }] : [];
  }

  private template(file: Source): Promise<Template> {
    return getOrMake(this.templates, file.address, () => readTiledFile(file, 'template', Template));
  }

  private external(file: Source): Promise<TileSet> {
    return getOrMake(this.sets, file.address, async () =>
      this.open(await readTiledFile(file, 'tileset', Tileset), file),
    );
  }

  private open(data: Tileset, source = this.source): Promise<TileSet> {
    return TileSet.open(this.spriteName(data.name || 'tiles'), data, source);
  }
}
