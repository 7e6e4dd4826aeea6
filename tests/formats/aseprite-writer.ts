import { deflateSync } from 'node:zlib';
import { PNG } from 'pngjs';

// Writes Aseprite files for the tests.

const number = (size) => (value) => Array.from({ length: size }, (_, byte) => (value >> (8 * byte)) & 255);
export const [word, dword] = [number(2), number(4)];
const zeros = (count) => Array(count).fill(0);
const string = (text) => [word(Buffer.byteLength(text)), [...Buffer.from(text)]];
const packed = (bytes) => [...deflateSync(Uint8Array.from(bytes.flat()))];
const sized = (...parts) => [...dword(parts.flat(9).length + 4), ...parts.flat(9)];
export const chunk = (type, ...parts) => sized(word(type), parts);

export function layer(name, { flags = 1, type = 0, level = 0, blend = 0, opacity = 255, tileSet = 0 } = {}) {
  const last = type === 2 ? dword(tileSet) : [];
  return chunk(0x2004, [flags, type, level, 0, 0, blend].map(word), opacity, zeros(3), string(name), last);
}

function celHead(index, type, { x = 0, y = 0, opacity = 255, z = 0 }: any) {
  return [[index, x, y].map(word), opacity, word(type), word(z), zeros(5)];
}

/** `pixels` has an index, or a list of channels, for each. It is one row, unless `width` says otherwise. */
export function cel(index, pixels, options: any = {}) {
  const { width = pixels.length, height = pixels.length / width, raw = false } = options;
  return chunk(0x2005, celHead(index, raw ? 0 : 2, options), word(width), word(height), raw ? pixels : packed(pixels));
}

export const link = (index, frame, options = {}) => chunk(0x2005, celHead(index, 1, options), word(frame));

export const [FLIP_X, FLIP_Y, FLIP_DIAGONAL] = [0x80000000, 0x40000000, 0x20000000];
export function tileCel(index, tiles, options = {}) {
  const bits = [0x1fffffff, FLIP_X, FLIP_Y, FLIP_DIAGONAL].map(dword);
  const size = [tiles.length, 1, 32].map(word);
  return chunk(0x2005, celHead(index, 3, options), size, bits, zeros(10), packed(tiles.map(dword)));
}

export function tileSet(size, pixels, flags = 6) {
  const data = flags & 2 ? [dword(packed(pixels).length), packed(pixels)] : zeros(8);
  const head = [[0, flags, pixels.length / size ** 2].map(dword), [size, size, 1].map(word), zeros(14)];
  return chunk(0x2023, head, string('bricks'), data);
}

export function palette(colours, first = 0) {
  const range = [first + colours.length, first, first + colours.length - 1].map(dword);
  return chunk(
    0x2019,
    range,
    zeros(8),
    colours.map((colour) => [word(1), colour, string('a name')]),
  );
}

export function tags(...list) {
  const one = ({ name, from, to, direction = 0, repeat = 0 }) => [
    word(from),
    word(to),
    direction,
    word(repeat),
    zeros(10),
    string(name),
  ];
  return chunk(0x2018, word(list.length), zeros(8), list.map(one));
}

/** Each key is a list of numbers: frame, bounds, and what the flags add. */
export function slice(name, flags, ...keys) {
  return chunk(0x2022, [keys.length, flags, 0].map(dword), string(name), keys.flat().map(dword));
}

/** Each frame is a list of chunks. */
export function aseprite(
  frames,
  { width = 1, height = 1, depth = 32, flags = 1, clear = 0, durations = [] as number[] } = {},
) {
  const size = [0xa5e0, frames.length, width, height, depth].map(word);
  const header = [size, dword(flags), word(70), zeros(8), clear, zeros(99)];
  const body = frames.map((chunks, index) =>
    sized([0xf1fa, chunks.length, durations[index] ?? 0, 0].map(word), dword(chunks.length), chunks),
  );
  return Uint8Array.from(sized(header, body));
}

/** The pixels of a sprite's frame, row by row. */
export function pixelsOf(sprite, index = 0) {
  const { image = sprite.image, x, y, width, height } = sprite.frames[index];
  const page = PNG.sync.read(Buffer.from(image.split(',')[1], 'base64'));
  return Array.from({ length: width * height }, (_, at) => {
    const start = ((y + Math.floor(at / width)) * page.width + x + (at % width)) * 4;
    return [...page.data.subarray(start, start + 4)];
  });
}
