import { Gunzip, Unzlib } from 'fflate';
import { Decompress } from 'fzstd';
import { MAX_INFLATED_BYTES } from '../limits.js';

const DECODERS = { zlib: Unzlib, gzip: Gunzip, zstd: Decompress };
/** Deflate grows a thousandfold at most, so one slice overshoots by a few megabytes at most. */
const SLICE_BYTES = 4096;

/** The memory that a Zstandard frame's header asks for, which the decoder would reserve unquestioned (RFC 8878). */
function zstdWindowBytes(packed: Uint8Array): number {
  const descriptor = packed[4];
  const singleSegment = descriptor & 0x20;
  if (!singleSegment) return 2 ** (10 + (packed[5] >> 3)) * (1 + (packed[5] & 7) / 8);
  const start = 5 + [0, 1, 2, 4][descriptor & 3];
  return packed.subarray(start, start + 2 ** (descriptor >> 6)).reduceRight((size, byte) => size * 256 + byte, 0);
}

/** Stops as soon as more than `limit` bytes come out. */
export function inflate(packed: Uint8Array, compression: keyof typeof DECODERS, limit: number): Uint8Array {
  if (compression === 'zstd' && zstdWindowBytes(packed) > MAX_INFLATED_BYTES) {
    throw new Error(`it is not zstd, or needs more than the limit of ${MAX_INFLATED_BYTES} bytes`);
  }
  const bytes = new Uint8Array(limit);
  let filled = 0;
  const decoder = new DECODERS[compression]((piece: Uint8Array) => {
    if (filled + piece.length > limit) throw new Error(`it inflates to more than the ${limit} bytes of its cells`);
    bytes.set(piece, filled);
    filled += piece.length;
  });
  for (let at = 0; at < packed.length; at += SLICE_BYTES) {
    decoder.push(packed.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= packed.length);
  }
  return bytes.subarray(0, filled);
}
