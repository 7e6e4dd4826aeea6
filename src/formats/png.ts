import { zlibSync } from 'fflate';

/** RGBA, with alpha not multiplied in. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const [BITS_PER_CHANNEL, RGBA] = [8, 6];
/** Divides by three, so that the pieces' base64 can be joined, and is few enough to pass as arguments. */
const BASE64_PIECE_BYTES = 3 * 4096;

export function isPng(bytes: Uint8Array): boolean {
  return SIGNATURE.every((byte, at) => bytes[at] === byte);
}

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (0xedb88320 & -(crc & 1));
  }
  return ~crc;
}

function encodePng({ width, height, data }: Picture): Uint8Array {
  const header = Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 0, BITS_PER_CHANNEL, RGBA, 0, 0, 0);
  new DataView(header.buffer).setUint32(0, width);
  new DataView(header.buffer).setUint32(4, height);
  // Each row starts with the number of its filter. None suits pixel art best.
  const stride = width * 4;
  const rows = new Uint8Array((stride + 1) * height);
  for (let y = 0; y < height; y++) rows.set(data.subarray(y * stride, (y + 1) * stride), y * (stride + 1) + 1);

  const chunks = Object.entries({ IHDR: header, IDAT: zlibSync(rows), IEND: new Uint8Array(0) });
  const file = new Uint8Array(chunks.reduce((length, [, body]) => length + body.length + 12, SIGNATURE.length));
  const view = new DataView(file.buffer);
  file.set(SIGNATURE);
  let at = SIGNATURE.length;
  for (const [type, body] of chunks) {
    const end = at + 8 + body.length;
    view.setUint32(at, body.length);
    file.set(new TextEncoder().encode(type), at + 4);
    file.set(body, at + 8);
    view.setInt32(end, crc32(file.subarray(at + 4, end)));
    at = end + 4;
  }
  return file;
}

/** For the images that a loader paints itself. The Vite plugin makes files of the large ones. */
export function pngUrl(picture: Picture): string {
  const bytes = encodePng(picture);
  let url = 'data:image/png;base64,';
  for (let at = 0; at < bytes.length; at += BASE64_PIECE_BYTES) {
    url += btoa(String.fromCharCode(...bytes.subarray(at, at + BASE64_PIECE_BYTES)));
  }
  return url;
}
