import type { TileDefinition, TileSetDefinition, TilesDefinition } from '../../api/tiles.js';
import type { Catalog } from '../../base/catalog.js';
import { positive, whole } from '../../base/checks.js';
import { getOrMake } from '../../base/collections.js';
import { TickstageError } from '../../base/errors.js';
import type { Sprite } from '../../draw/sprite.js';
import { checkMask, Shape } from '../../space/shapes.js';

// A cell's top bits, as Tiled writes them. The diagonal flip comes first.
export const FLIP_X = 0x80000000;
export const FLIP_Y = 0x40000000;
export const FLIP_DIAGONAL = 0x20000000;
/** Only on hexagons, where the diagonal bit means a turn by 60°. */
export const TURN_120 = 0x10000000;
export const TILE_ID = 0x0fffffff;

export interface Tile {
  readonly definition: TileDefinition;
  readonly set: TileSetDefinition;
  readonly sprite: Sprite;
  /** In the game's frame table. */
  readonly frame: number;
}

/** What the numbers in one layer's cells stand for. */
export class TileSets {
  /** The farthest that a tile's picture or boxes reach out of its cell. */
  readonly overhang: number;
  private readonly tiles = new Map<number, Tile>();
  private readonly shapes = new Map<number, Shape[]>();
  private readonly sets: readonly TileSetDefinition[];

  constructor(
    { sets, cells, columns, tileWidth, tileHeight, grid }: TilesDefinition,
    private readonly sprites: Catalog<Sprite>,
    /** As in `Layer "walls" of room "cave"`. */
    private readonly owner: string,
  ) {
    positive(Math.min(tileWidth, tileHeight), `${owner}: the size of a tile`);
    if (cells.length % whole(columns, `${owner}: columns`, 1) !== 0) {
      throw new TickstageError(`${owner} has ${cells.length} cells, which do not fill rows of ${columns}.`);
    }
    if (grid && !grid.layOut) throw new TickstageError(`${owner}: its grid must come from defineGrid.`);
    this.sets = sets.toSorted((a, b) => (b.firstId ?? 1) - (a.firstId ?? 1));
    this.overhang = sets.reduce((most, set) => Math.max(most, this.overhangOf(set, tileWidth, tileHeight)), 0);
    for (let i = 0; i < cells.length; i++) if (cells[i] !== 0) this.tile(cells[i] & TILE_ID);
  }

  tile(id: number): Tile {
    return this.tiles.get(id) ?? getOrMake(this.tiles, id, () => this.resolve(id));
  }

  /** The tile that an animated one shows after so many milliseconds. */
  shownAt(tile: Tile, milliseconds: number): Tile {
    const { animation } = tile.definition;
    if (!animation) return tile;
    let left = milliseconds % animation.reduce((sum, { duration }) => sum + duration, 0);
    let index = 0;
    for (; index < animation.length - 1 && left >= animation[index].duration; index++)
      left -= animation[index].duration;
    return animation[index] ? this.tile((tile.set.firstId ?? 1) + animation[index].tile) : tile;
  }

  /** A cell's boxes and shapes, flipped with it, from its bottom left corner. */
  shapesOf(cell: number): readonly Shape[] {
    return getOrMake(this.shapes, cell, () => {
      const { definition, set, sprite } = this.tile(cell & TILE_ID);
      const { boxes = [], shapes = [] } = definition;
      const turned = <T>(across: T, down: T): [T, T] => (cell & FLIP_DIAGONAL ? [down, across] : [across, down]);
      const [tileWidth, tileHeight] = turned(sprite.definition.width, sprite.definition.height);
      const [offsetX, offsetY] = set.offset ?? [0, 0];
      const [signX, signY] = [cell & FLIP_X ? -1 : 1, cell & FLIP_Y ? -1 : 1];
      const corner = [offsetX + (signX < 0 ? tileWidth : 0), offsetY - (signY < 0 ? 0 : tileHeight)] as const;
      // The diagonal flip is a mirroring and a quarter turn.
      const flips: [number, number, number] = cell & FLIP_DIAGONAL ? [-signY, signX, 90] : [signX, signY, 0];
      return [
        ...boxes.map((box) => {
          const [[x, width], [y, height]] = turned([box.x, box.width], [box.y, box.height]);
          const left = offsetX + (signX < 0 ? tileWidth - x - width : x);
          const top = offsetY - tileHeight + (signY < 0 ? tileHeight - y - height : y);
          return new Shape().set(left, top, left + width, top + height);
        }),
        ...shapes.map((mask) => new Shape().place(mask, ...corner, ...flips)),
      ];
    });
  }

  private resolve(id: number): Tile {
    const set = this.sets.find(({ firstId = 1 }) => firstId <= id);
    const index = id - (set?.firstId ?? 1);
    const definition = set?.tiles?.[index] ?? {};
    const name = definition.sprite ?? set?.sprite;
    const sprite = name === undefined ? undefined : this.sprites.get(name, this.owner);
    if (!set || !sprite || (!definition.sprite && index >= sprite.frameCount)) {
      throw new TickstageError(`${this.owner} uses tile ${id}, which none of its tile sets has.`);
    }
    return { definition, set, sprite, frame: sprite.frameAt(definition.sprite ? 0 : index) };
  }

  private overhangOf(
    { sprite, tiles = {}, offset = [0, 0] }: TileSetDefinition,
    width: number,
    height: number,
  ): number {
    const special = Object.values(tiles);
    const sizes = [sprite, ...special.map((tile) => tile.sprite)].flatMap((name) => {
      const definition = name === undefined ? undefined : this.sprites.get(name, this.owner).definition;
      return definition ? [definition.width, definition.height] : [];
    });
    const shapes = Object.entries(tiles).flatMap(([index, { boxes = [], shapes = [] }]) =>
      [...boxes, ...shapes.map((mask) => checkMask(mask, `tile ${index} in ${this.owner}`))].map((mask) =>
        new Shape().place(mask, 0, 0, 1, 1, 0),
      ),
    );
    const reaches = shapes.flatMap(({ right, bottom }) => [right, bottom]);
    const before = shapes.flatMap(({ left, top }) => [-left, -top]);
    const most = (values: number[]): number => values.reduce((a, b) => Math.max(a, b), 0);
    return (
      Math.max(0, most([...sizes, ...reaches]) - Math.min(width, height)) + most(before) + most(offset.map(Math.abs))
    );
  }
}
