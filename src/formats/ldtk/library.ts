import type { FrameDefinition, SpriteDefinition } from '../../index.js';
import { getOrMake } from '../../utils/index.js';
import { flattenFrames } from '../aseprite/flatten.js';
import { ASEPRITE_EXTENSION } from '../aseprite/load.js';
import { parseAsepriteFile } from '../aseprite/parse.js';
import { MAX_MAP_CELLS, MAX_MAP_TILES } from '../limits.js';
import { pngUrl } from '../png.js';
import type { Source } from '../source.js';
import { Names } from '../tiled/names.js';
import { type Layer, type LayerDef, PLAIN_LAYER, type Project } from './schema.js';
import { LdtkTileSet } from './tile-set.js';

export type Refuse = (problem: string) => never;

/** What all the levels of a project share. Paths count from the project's file, also those in a level's own. */
export class Library {
  /** Those that the level being read uses. */
  used = new Set<SpriteDefinition>();
  private readonly sprites = new Map<string, SpriteDefinition>();
  private readonly names = new Names();
  private readonly images = new Map<string, string>();
  private readonly tileSets: Map<number, LdtkTileSet>;
  private readonly layerDefs: Map<number | undefined, LayerDef>;
  private cells = 0;
  private tiles = 0;

  constructor(
    private readonly source: Source,
    private readonly stem: string,
    { defs }: Project,
  ) {
    this.tileSets = new Map(defs.tilesets.map((data) => [data.uid, new LdtkTileSet(source, data)]));
    this.layerDefs = new Map(defs.layers.map((def) => [def.uid, def]));
  }

  /** LDtk takes Aseprite's own files as images, and shows their first frame. */
  async prepareImage(path: string): Promise<void> {
    if (!ASEPRITE_EXTENSION.test(path) || this.images.has(path)) return;
    const file = this.source.sibling(path);
    const document = parseAsepriteFile(file, await file.bytes());
    const [data] = flattenFrames(file, document, document.frames.slice(0, 1));
    this.images.set(path, pngUrl({ width: document.width, height: document.height, data }));
  }

  image(path: string): string {
    return this.images.get(path) ?? this.source.sibling(path).address;
  }

  layerDef({ layerDefUid }: Layer): LayerDef {
    return this.layerDefs.get(layerDefUid) ?? PLAIN_LAYER;
  }

  findTileSet(uid: number | null | undefined): LdtkTileSet | undefined {
    return this.tileSets.get(uid as number);
  }

  /** Makes a sprite once for each key. The level brings it into the game. */
  sprite(key: string, name: string, make: () => Omit<SpriteDefinition, 'name'>): string {
    const sprite = getOrMake(this.sprites, key, () => ({ name: this.names.claim(`${this.stem}/${name}`), ...make() }));
    this.used.add(sprite);
    return sprite.name;
  }

  /** The sprite whose frames are all the set's tiles. */
  tileSprite(set: LdtkTileSet, refuse: Refuse): string {
    return this.sprite(`set ${set.data.uid}`, set.data.identifier, () => {
      this.tiles += set.count;
      if (this.tiles > MAX_MAP_TILES) refuse(`the project's tile sets pass the limit of ${MAX_MAP_TILES} tiles`);
      return { image: this.imageOf(set, refuse), width: set.size, height: set.size, frames: set.frames() };
    });
  }

  /** A sprite of one rectangle of a set's image. */
  partSprite(set: LdtkTileSet, frame: FrameDefinition, refuse: Refuse): string {
    const { x, y, width, height } = frame;
    const { uid, identifier, pxWid, pxHei } = set.data;
    const part = `${x},${y},${width},${height}`;
    if (x + width > pxWid || y + height > pxHei) refuse(`its tile at (${x}, ${y}) leaves tile set "${identifier}"`);
    const make = () => ({ image: this.imageOf(set, refuse), width, height, frames: [frame] });
    return this.sprite(`part ${uid} ${part}`, `${identifier}/${part}`, make);
  }

  /** Call it before the cells are made. */
  countCells(cells: number, refuse: Refuse): void {
    this.cells += cells;
    if (this.cells > MAX_MAP_CELLS)
      refuse(`with these ${cells} cells, the project passes the limit of ${MAX_MAP_CELLS}`);
  }

  private imageOf({ data: { identifier, relPath, embedAtlas } }: LdtkTileSet, refuse: Refuse): string {
    if (relPath) return this.image(relPath);
    const why = embedAtlas ? 'is built into LDtk' : 'has no image';
    return refuse(`its tile set "${identifier}" ${why}. Give it an image file`);
  }
}
