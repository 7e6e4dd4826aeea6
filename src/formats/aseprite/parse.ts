import { messageOf } from '../../utils/index.js';
import { ByteReader } from '../byte-reader.js';
import { TOO_DEEP } from '../checking.js';
import { MAX_ASEPRITE_CELS, MAX_ASEPRITE_PIXELS, MAX_CANVAS_SIDE, MAX_NESTING_LEVELS } from '../limits.js';
import type { Source } from '../source.js';
import { inflate } from '../tiled/inflate.js';
import { BLEND_MODE_COUNT } from './blend.js';
import { readOldPalette, readPalette, readSlice, readString, readTags } from './chunks.js';
import type { AsepriteDocument, Cel, Frame, Layer, Raster } from './document.js';

// The format is described in docs/ase-file-specs.md of Aseprite's source.

const [FILE_MAGIC, FRAME_MAGIC] = [0xa5e0, 0xf1fa];
const HEADER_BYTES = 128;
const DEFAULT_DURATION = 100;
const Chunk = {
  oldPalette: 0x0004,
  sixBitPalette: 0x0011,
  layer: 0x2004,
  cel: 0x2005,
  tags: 0x2018,
  palette: 0x2019,
  slice: 0x2022,
  tileSet: 0x2023,
};
const FileFlag = { layerOpacity: 1, blendsGroups: 2 };
const LayerFlag = { visible: 1, background: 8, reference: 64 };
const LayerType = { image: 0, group: 1, tileMap: 2 };
const CelType = { raw: 0, linked: 1, compressed: 2, tileMap: 3 };
const TileSetFlag = { external: 1, embedded: 2, zeroIsEmpty: 4 };

export function isAsepriteFile(bytes: Uint8Array): boolean {
  return (bytes[4] | (bytes[5] << 8)) === FILE_MAGIC;
}

class Parser {
  readonly document: AsepriteDocument;
  private readonly allLayers: Layer[] = [];
  /** For each level of nesting, the list that a layer of that level joins. */
  private readonly openGroups: Layer[][];
  private readonly flags: number;
  private readonly frameCount: number;
  private readonly defaultDuration: number;
  private hasNewPalette = false;
  private storedPixels = 0;

  constructor(header: ByteReader) {
    header.skip(6);
    this.frameCount = header.u16();
    const [width, height, depth] = [header.u16(), header.u16(), header.u16()];
    if (![8, 16, 32].includes(depth)) header.fail(`its colour depth must be 8, 16 or 32 bits, not ${depth}`);
    const size = `${this.frameCount} frames of ${width}×${height} pixels`;
    if (this.frameCount * width * height === 0) header.fail(`it is empty: it has ${size}`);
    if (Math.max(width, height) > MAX_CANVAS_SIDE) header.fail(`it has ${size}; a side's limit is ${MAX_CANVAS_SIDE}`);
    if (this.frameCount * width * height > MAX_ASEPRITE_PIXELS) {
      header.fail(`it has ${size}; the limit is ${MAX_ASEPRITE_PIXELS} pixels in all. Split it`);
    }
    this.flags = header.u32();
    this.defaultDuration = header.u16() || DEFAULT_DURATION;
    header.skip(8);
    this.document = {
      ...{ width, height, bytesPerPixel: depth / 8, clearIndex: header.u8() },
      blendsGroups: (this.flags & FileFlag.blendsGroups) !== 0,
      ...{ layers: [], frames: [], tileSets: new Map(), tags: [], slices: [] },
    };
    this.openGroups = [this.document.layers];
  }

  readFrames(file: ByteReader): void {
    const { frames } = this.document;
    while (frames.length < this.frameCount) {
      // Aseprite shows its frames numbered from 1.
      const place = `frame ${frames.length + 1}`;
      file.place = place;
      const body = file.part(file.u32() - 4, place);
      if (body.u16() !== FRAME_MAGIC) body.fail('it is damaged: no frame starts here');
      const oldCount = body.u16();
      const duration = body.u16() || this.defaultDuration;
      body.skip(2);
      const newCount = body.u32();
      const frame: Frame = { duration, cels: new Map(), palette: frames.at(-1)?.palette ?? new Uint8Array(1024) };
      frames.push(frame);
      // Early versions left the new count's bytes unset.
      for (let left = oldCount === 0xffff || oldCount === 0 ? newCount || oldCount : oldCount; left > 0; left--) {
        this.readChunk(body.part(body.u32() - 4, place), frame);
      }
    }
  }

  /** Chunks of other types, such as user data and colour profiles, change no sprite. */
  private readChunk(chunk: ByteReader, frame: Frame): void {
    const type = chunk.u16();
    if (type === Chunk.layer) this.readLayer(chunk);
    else if (type === Chunk.cel) this.readCel(chunk, frame);
    else if (type === Chunk.tileSet) this.readTileSet(chunk);
    else if (type === Chunk.tags) readTags(chunk, this.document.tags);
    else if (type === Chunk.slice) this.document.slices.push(readSlice(chunk));
    else if (type === Chunk.palette) {
      frame.palette = readPalette(chunk, frame.palette);
      this.hasNewPalette = true;
    } else if ((type === Chunk.oldPalette || type === Chunk.sixBitPalette) && !this.hasNewPalette) {
      frame.palette = readOldPalette(chunk, frame.palette, type === Chunk.sixBitPalette);
    }
  }

  private readLayer(chunk: ByteReader): void {
    const [flags, type, level] = [chunk.u16(), chunk.u16(), chunk.u16()];
    chunk.skip(4);
    const [blendMode, opacity] = [chunk.u16(), chunk.u8()];
    chunk.skip(3);
    const name = readString(chunk);
    chunk.place = `layer "${name}"`;
    const isBackground = (flags & LayerFlag.background) !== 0;
    const blends = !isBackground && (type !== LayerType.group || this.document.blendsGroups);
    if (type > LayerType.tileMap) chunk.fail(`its type, ${type}, is unknown. Export a sprite sheet`);
    if (blends && blendMode >= BLEND_MODE_COUNT) chunk.fail(`its blend mode, ${blendMode}, is unknown`);
    if (level >= this.openGroups.length) chunk.fail(`it is ${level} groups deep, but not in so many`);
    if (level >= MAX_NESTING_LEVELS) chunk.fail(TOO_DEEP);
    if ((this.allLayers.length + 1) * this.frameCount > MAX_ASEPRITE_CELS) {
      chunk.fail(`layers times frames pass the limit of ${MAX_ASEPRITE_CELS}`);
    }
    const layer: Layer = {
      name,
      index: this.allLayers.length,
      shown: (flags & (LayerFlag.visible | LayerFlag.reference)) === LayerFlag.visible,
      isBackground,
      blendMode: blends ? blendMode : 0,
      opacity: blends && this.flags & FileFlag.layerOpacity ? opacity : 255,
      children: type === LayerType.group ? [] : undefined,
      tileSet: type === LayerType.tileMap ? chunk.u32() : undefined,
    };
    this.allLayers.push(layer);
    this.openGroups[level].push(layer);
    this.openGroups.length = level + 1;
    if (layer.children) this.openGroups.push(layer.children);
  }

  private readCel(chunk: ByteReader, frame: Frame): void {
    const index = chunk.u16();
    const layer = this.allLayers[index] ?? chunk.fail(`a cel is in layer ${index}, which the file does not have`);
    chunk.place += `, layer "${layer.name}"`;
    const [x, y, opacity, type, zIndex] = [chunk.i16(), chunk.i16(), chunk.u8(), chunk.u16(), chunk.i16()];
    chunk.skip(5);
    frame.cels.set(index, { ...this.readCelContent(chunk, type, layer), x, y, opacity, zIndex });
  }

  private readCelContent(chunk: ByteReader, type: number, layer: Layer): Pick<Cel, 'raster' | 'tileBits'> {
    if (type === CelType.linked) {
      const linked = chunk.u16();
      const cel = this.document.frames[linked]?.cels.get(layer.index);
      return cel ?? chunk.fail(`its cel is linked to frame ${linked + 1}, which has none`);
    }
    if (type > CelType.tileMap) chunk.fail(`its cel's type, ${type}, is unknown. Export a sprite sheet`);
    if (layer.children || (type === CelType.tileMap) !== (layer.tileSet !== undefined)) {
      chunk.fail("its cel is not of the layer's type");
    }
    const [width, height] = [chunk.u16(), chunk.u16()];
    if (type !== CelType.tileMap) {
      return { raster: this.raster(chunk, width, height, this.document.bytesPerPixel, type === CelType.compressed) };
    }
    const bits = chunk.u16();
    if (![8, 16, 32].includes(bits)) chunk.fail(`its tiles must have 8, 16 or 32 bits, not ${bits}`);
    const [id, flipX, flipY, flipDiagonal] = [chunk.u32(), chunk.u32(), chunk.u32(), chunk.u32()];
    chunk.skip(10);
    const tileBits = { bytes: bits / 8, id, flipX, flipY, flipDiagonal };
    return { raster: this.raster(chunk, width, height, tileBits.bytes, true), tileBits };
  }

  private readTileSet(chunk: ByteReader): void {
    const [id, flags, count, tileWidth, tileHeight] = [chunk.u32(), chunk.u32(), chunk.u32(), chunk.u16(), chunk.u16()];
    chunk.skip(16);
    const name = readString(chunk);
    chunk.place = `tile set "${name}"`;
    if (tileWidth * tileHeight === 0) chunk.fail(`its tiles are ${tileWidth}×${tileHeight} pixels`);
    if (flags & TileSetFlag.external) chunk.skip(8);
    const packed = flags & TileSetFlag.embedded ? chunk.part(chunk.u32(), chunk.place) : undefined;
    const raster = packed && this.raster(packed, tileWidth, tileHeight * count, this.document.bytesPerPixel, true);
    const zeroIsEmpty = (flags & TileSetFlag.zeroIsEmpty) !== 0;
    this.document.tileSets.set(id, { name, tileWidth, tileHeight, count, zeroIsEmpty, raster });
  }

  private raster(chunk: ByteReader, width: number, height: number, itemBytes: number, packed: boolean): Raster {
    this.storedPixels += width * height;
    if (this.storedPixels > MAX_ASEPRITE_PIXELS) {
      chunk.fail(`with these ${width}×${height} pixels, the cels pass the limit of ${MAX_ASEPRITE_PIXELS}`);
    }
    const length = width * height * itemBytes;
    const unpack = (): Uint8Array => {
      if (!packed || length === 0) return chunk.take(length);
      const stored = chunk.peekRest();
      let bytes: Uint8Array;
      try {
        bytes = inflate(stored, 'zlib', length);
      } catch (cause) {
        chunk.fail(`its pixels are damaged: ${messageOf(cause)}`, cause);
      }
      if (bytes.length < length) chunk.fail(`its pixels are damaged: there are ${bytes.length} bytes of ${length}`);
      if (!endsWithChecksum(stored, bytes)) chunk.fail('its pixels are damaged: their checksum is wrong');
      return bytes;
    };
    let bytes: Uint8Array | undefined;
    return { width, height, bytes: () => (bytes ??= unpack()) };
  }
}

/** The inflater passes over zlib's Adler-32 (RFC 1950), and most flipped bits still inflate, to wrong colours. */
function endsWithChecksum(stored: Uint8Array, inflated: Uint8Array): boolean {
  let [low, high] = [1, 0];
  for (let at = 0; at < inflated.length; at++) {
    low = (low + inflated[at]) % 65521;
    high = (high + low) % 65521;
  }
  const sum = [high >> 8, high & 255, low >> 8, low & 255];
  // Some writers pad the chunk.
  return stored.findLastIndex((_, at) => sum.every((byte, i) => stored[at + i] === byte)) >= 0;
}

export function parseAsepriteFile(source: Source, bytes: Uint8Array): AsepriteDocument {
  if (!isAsepriteFile(bytes)) source.fail('', bytes.length === 0 ? 'it is empty' : 'it is not an Aseprite file');
  const file = new ByteReader(source, bytes);
  const parser = new Parser(file.part(HEADER_BYTES, 'header'));
  parser.readFrames(file);
  return parser.document;
}
