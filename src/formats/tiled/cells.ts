import { messageOf } from '../../utils/index.js';
import { MAX_MAP_CELLS } from '../limits.js';
import type { Source } from '../source.js';
import { inflate } from './inflate.js';
import type { Chunk, Layer, TiledMap } from './schema.js';

/** A rectangle of cells. */
export type Area = Omit<Chunk, 'data'>;

/** A cell without its flip flags. */
export function tileNumber(cell: number): number {
  return cell & 0x0fffffff;
}

function chunksOf(map: TiledMap, layer: Layer): Chunk[] {
  const { chunks, data, width = map.width, height = map.height } = layer;
  const [x, y] = [Math.trunc(layer.x), Math.trunc(layer.y)];
  const blank = !data || (typeof data === 'string' ? data.trim() : data).length === 0;
  return chunks.length > 0 || (map.infinite && blank) ? chunks : [{ x, y, width, height, data }];
}

/** The cells that each tile layer gets: the map's, or for an infinite map those around all its chunks. */
export function areaOf(source: Source, map: TiledMap, layers: readonly Layer[]): Area {
  const chunks: Area[] = layers.flatMap((layer) => chunksOf(map, layer));
  if (!map.infinite || chunks.length === 0) chunks.push({ x: 0, y: 0, width: map.width || 1, height: map.height || 1 });
  const least = (edge: (chunk: Area) => number): number => chunks.reduce((a, b) => Math.min(a, edge(b)), Infinity);
  const [x, y] = [least((chunk) => chunk.x), least((chunk) => chunk.y)];
  const width = -least((chunk) => -chunk.x - chunk.width) - x;
  const height = -least((chunk) => -chunk.y - chunk.height) - y;
  // Chunks that overlap would each be inflated, however small the area.
  const inChunks = layers.flatMap((layer) => chunksOf(map, layer)).reduce((sum, c) => sum + c.width * c.height, 0);
  const total = Math.max(width * height * layers.length, inChunks);
  if (total > MAX_MAP_CELLS) {
    source.fail('', `its tile layers of ${width}×${height} have ${total} cells in all; the limit is ${MAX_MAP_CELLS}`);
  }
  return { x, y, width, height };
}

function fromBase64(text: string, compression: Layer['compression'], count: number): Uint32Array {
  const letters = atob(text);
  let bytes: Uint8Array = new Uint8Array(letters.length);
  for (let i = 0; i < letters.length; i++) bytes[i] = letters.charCodeAt(i);
  if (compression) bytes = inflate(bytes, compression, count * 4);
  if (bytes.length % 4 !== 0) throw new Error(`its ${bytes.length} bytes are not a whole number of cells`);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return new Uint32Array(bytes.length / 4).map((_, index) => view.getUint32(index * 4, true));
}

function fromList(items: readonly unknown[], { x, y, width }: Chunk): Uint32Array {
  return new Uint32Array(items.length).map((_, index) => {
    const item = items[index];
    const cell = typeof item === 'string' && /^\s*\d+\s*$/.test(item) ? Number(item) : item;
    if (typeof cell === 'number' && cell >>> 0 === cell) return cell;
    const place = `column ${x + (index % width)}, row ${y + Math.floor(index / width)}`;
    throw new Error(`"${String(item).trim().slice(0, 20)}" at ${place} is no tile number`);
  });
}

function decode(chunk: Chunk, { encoding, compression }: Layer): Uint32Array {
  const { data = [], width, height } = chunk;
  const cells =
    typeof data === 'string' && encoding === 'base64'
      ? fromBase64(data, compression, width * height)
      : fromList(typeof data === 'string' ? data.trim().replace(/,$/, '').split(',') : data, chunk);
  if (cells.length === width * height) return cells;
  throw new Error(`it has ${cells.length} cells, but ${width}×${height} needs ${width * height}`);
}

/** A layer's cells, row by row over the area. */
export function cellsOf(source: Source, map: TiledMap, layer: Layer, area: Area): Uint32Array {
  const cells = new Uint32Array(area.width * area.height);
  for (const chunk of chunksOf(map, layer)) {
    const { x, y, width, height } = chunk;
    try {
      const decoded = decode(chunk, layer);
      for (let row = 0; row < height; row++) {
        cells.set(decoded.subarray(row * width, (row + 1) * width), (y - area.y + row) * area.width + x - area.x);
      }
    } catch (cause) {
      const place = `layer "${layer.name}"${layer.chunks.length > 0 ? `, chunk at (${x}, ${y})` : ''}`;
      source.fail(place, `bad ${layer.compression || layer.encoding || 'tile'} data: ${messageOf(cause)}`, cause);
    }
  }
  // Some tools leave flip flags on empty cells.
  return cells.map((cell) => (tileNumber(cell) === 0 ? 0 : cell));
}
