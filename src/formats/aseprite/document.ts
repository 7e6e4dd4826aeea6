import type { Slice, Tag } from './schema.js';

// What an Aseprite file holds, with its pixels still packed.

export interface Layer {
  readonly name: string;
  /** Its place among all the file's layers, from the bottom. */
  readonly index: number;
  /** It is visible, and no reference layer. */
  readonly shown: boolean;
  readonly isBackground: boolean;
  readonly blendMode: number;
  /** From 0 to 255, as are all opacities here. */
  readonly opacity: number;
  /** Of a group, from the bottom. */
  readonly children?: Layer[];
  readonly tileSet?: number;
}

/** Pixels or tiles. They are inflated when first asked for, so hidden layers cost nothing. */
export interface Raster {
  readonly width: number;
  readonly height: number;
  bytes(): Uint8Array;
}

/** Which bits of a tile map's cell mean what. */
export interface TileBits {
  readonly bytes: number;
  readonly id: number;
  readonly flipX: number;
  readonly flipY: number;
  readonly flipDiagonal: number;
}

export interface Cel {
  readonly x: number;
  readonly y: number;
  readonly opacity: number;
  /** How many layers later it is drawn. */
  readonly zIndex: number;
  readonly raster: Raster;
  readonly tileBits?: TileBits;
}

export interface TileSet {
  readonly name: string;
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly count: number;
  /** Tile 0 stands for no tile. In early files it is a tile like any other. */
  readonly zeroIsEmpty: boolean;
  /** Its tiles, one below the other, unless another file holds them. */
  readonly raster?: Raster;
}

export interface Frame {
  readonly duration: number;
  /** By the layer's index. */
  readonly cels: Map<number, Cel>;
  /** 256 colours in RGBA. */
  palette: Uint8Array;
}

export interface AsepriteDocument {
  readonly width: number;
  readonly height: number;
  /** 4 for RGBA, 2 for grey and alpha, 1 for an index into the palette. */
  readonly bytesPerPixel: number;
  readonly clearIndex: number;
  /** Each group is flattened by itself, and then blended. Otherwise a group's opacity and blend mode mean nothing. */
  readonly blendsGroups: boolean;
  /** Those that are in no group, from the bottom. */
  readonly layers: Layer[];
  readonly frames: Frame[];
  readonly tileSets: Map<number, TileSet>;
  readonly tags: Tag[];
  readonly slices: Slice[];
}
