import type { FrameDefinition, SpriteDefinition, TileDefinition } from '../../index.js';
import { getOrMake, isPlainObject } from '../../utils/index.js';
import { check, parseJson } from '../checking.js';
import type { Source } from '../source.js';
import { type TileSet, TileSettings } from './schema.js';

/** One of a project's tile sets. Its tiles are numbered as in LDtk, row by row from 0. */
export class LdtkTileSet {
  readonly size: number;
  readonly count: number;
  private readonly columns: number;
  private readonly pitch: number;
  private special?: Record<number, TileDefinition>;

  constructor(
    private readonly source: Source,
    readonly data: TileSet,
  ) {
    this.size = data.tileGridSize;
    this.pitch = data.tileGridSize + data.spacing;
    // A tile that the image cuts short still has its number.
    const across = (pixels: number): number => Math.max(0, Math.ceil((pixels - 2 * data.padding) / this.pitch));
    this.columns = across(data.pxWid);
    this.count = this.columns * across(data.pxHei);
  }

  /** The tile whose top left corner is at this pixel of the image. */
  tileAt(x: number, y: number): number | undefined {
    const [column, row] = [x, y].map((pixel) => (pixel - this.data.padding) / this.pitch);
    const id = row * this.columns + column;
    const isOnGrid = Number.isInteger(column) && Number.isInteger(row);
    return isOnGrid && column >= 0 && column < this.columns && id >= 0 && id < this.count ? id : undefined;
  }

  frame(id: number): FrameDefinition {
    const { padding, pxWid, pxHei } = this.data;
    const [x, y] = [id % this.columns, Math.floor(id / this.columns)].map((cell) => padding + cell * this.pitch);
    return { x, y, width: Math.min(this.size, pxWid - x), height: Math.min(this.size, pxHei - y) };
  }

  frames(): SpriteDefinition['frames'] {
    const { padding, spacing, pxWid, pxHei } = this.data;
    const isPlainGrid = padding + spacing + (pxWid % this.size) + (pxHei % this.size) === 0;
    return isPlainGrid ? this.count : Array.from({ length: this.count }, (_, id) => this.frame(id));
  }

  /** What custom data and enum tags say. LDtk keeps those of tiles that a smaller image has lost. */
  get tiles(): Record<number, TileDefinition> {
    if (this.special) return this.special;
    const tiles: Record<number, TileDefinition> = {};
    for (const { tileId, data } of this.data.customData)
      if (tileId < this.count) tiles[tileId] = this.read(tileId, data);
    const tags = new Map<number, string[]>();
    for (const { enumValueId, tileIds } of this.data.enumTags) {
      for (const id of tileIds) if (id < this.count) getOrMake(tags, id, () => []).push(enumValueId);
    }
    for (const [id, list] of tags) tiles[id] = { ...tiles[id], properties: { tags: list, ...tiles[id]?.properties } };
    this.special = tiles;
    return tiles;
  }

  /** Custom data is free text. Only a JSON object means more. */
  private read(id: number, text: string): TileDefinition {
    const place = `tile set "${this.data.identifier}", custom data of tile ${id}`;
    let data: unknown;
    try {
      data = parseJson(this.source, text);
    } catch {
      // A wall that silently lost its shape would be worse than an error.
      if (/^\s*\{.*"(shapes|oneWay|animation)"/s.test(text)) this.source.fail(place, 'it is not valid JSON');
    }
    if (!isPlainObject(data)) return { properties: { data: text } };
    const settings = check(this.source, TileSettings, data, place);
    const lost = settings.animation?.find(({ tile }) => tile >= this.count);
    if (lost) this.source.fail(place, `its animation shows tile ${lost.tile}, but the set has only ${this.count}`);
    return { ...settings, properties: data };
  }
}
