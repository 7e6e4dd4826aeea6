import type { ByteReader } from '../byte-reader.js';
import { DIRECTIONS, type Slice, type SliceKey, type Tag } from './schema.js';

// The chunks of an Aseprite file that can be read without knowing any other.

const PALETTE_COLOURS = 256;
const COLOUR_HAS_NAME = 1;
const SliceFlag = { nineSlices: 1, pivot: 2 };

export function readString(chunk: ByteReader): string {
  return new TextDecoder().decode(chunk.take(chunk.u16()));
}

/** A chunk holds only the colours that change, so a palette can differ from frame to frame. */
export function readPalette(chunk: ByteReader, before: Uint8Array): Uint8Array {
  const palette = before.slice();
  chunk.skip(4);
  const [first, last] = [chunk.u32(), chunk.u32()];
  chunk.skip(8);
  for (let index = first; index <= last && index < PALETTE_COLOURS; index++) {
    const flags = chunk.u16();
    palette.set(chunk.take(4), index * 4);
    if (flags & COLOUR_HAS_NAME) readString(chunk);
  }
  return palette;
}

export function readOldPalette(chunk: ByteReader, before: Uint8Array, hasSixBits: boolean): Uint8Array {
  const palette = before.slice();
  let index = 0;
  for (let packets = chunk.u16(); packets > 0; packets--) {
    index += chunk.u8();
    for (let left = chunk.u8() || PALETTE_COLOURS; left > 0; left--, index++) {
      const colour = [...chunk.take(3)].map((value) => (hasSixBits ? (value << 2) | (value >> 4) : value));
      if (index < PALETTE_COLOURS) palette.set([...colour, 255], index * 4);
    }
  }
  return palette;
}

export function readTags(chunk: ByteReader, tags: Tag[]): void {
  const count = chunk.u16();
  chunk.skip(8);
  for (let index = 0; index < count; index++) {
    const [from, to, direction, repeat] = [chunk.u16(), chunk.u16(), chunk.u8(), chunk.u16()];
    chunk.skip(10);
    const name = readString(chunk);
    chunk.place = `tag "${name}"`;
    if (direction >= DIRECTIONS.length) chunk.fail(`its direction, ${direction}, is unknown`);
    tags.push({ name, from, to, direction: DIRECTIONS[direction], repeat });
  }
}

export function readSlice(chunk: ByteReader): Slice {
  const [count, flags] = [chunk.u32(), chunk.u32()];
  chunk.skip(4);
  const name = readString(chunk);
  chunk.place = `slice "${name}"`;
  const rectangle = (): SliceKey['bounds'] => ({ x: chunk.i32(), y: chunk.i32(), w: chunk.u32(), h: chunk.u32() });
  const keys: SliceKey[] = [];
  while (keys.length < count) {
    const key: SliceKey = { frame: chunk.u32(), bounds: rectangle() };
    // The flags hold for all keys. One without nine slices has an empty centre.
    const center = flags & SliceFlag.nineSlices ? rectangle() : undefined;
    if (center && center.w * center.h > 0) key.center = center;
    if (flags & SliceFlag.pivot) key.pivot = { x: chunk.i32(), y: chunk.i32() };
    keys.push(key);
  }
  return { name, keys };
}
