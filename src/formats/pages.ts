import type { FrameDefinition } from '../index.js';
import { getOrMake } from '../utils/index.js';
import { pngUrl } from './png.js';

/** Phones take textures of 4,096 pixels a side, and the renderer packs several images into each. */
const PAGE_SIDE = 2048;

export type PackedFrame = FrameDefinition & { readonly image: string };

function checksum(data: Uint8Array): number {
  let sum = 0;
  for (const word of new Int32Array(data.buffer, data.byteOffset, data.length / 4)) {
    sum = Math.imul(sum ^ word, 0x01000193) ^ (sum >>> 15);
  }
  return sum;
}

/** Lays RGBA pictures of one size out in as few images as hold them. Equal pictures share a place. */
export function packPages(width: number, height: number, pictures: readonly Uint8Array[]): PackedFrame[] {
  const distinct: Uint8Array[] = [];
  const byChecksum = new Map<number, number>();
  const slots = pictures.map((data) => {
    const slot = getOrMake(byChecksum, checksum(data), () => distinct.push(data) - 1);
    const other = distinct[slot];
    return other === data || other.every((byte, at) => byte === data[at]) ? slot : distinct.push(data) - 1;
  });

  const [mostColumns, mostRows] = [width, height].map((size) => Math.max(1, Math.floor(PAGE_SIDE / size)));
  const placed: PackedFrame[] = [];
  while (placed.length < distinct.length) {
    const onPage = distinct.slice(placed.length, placed.length + mostColumns * mostRows);
    const squareColumns = Math.ceil(Math.sqrt((onPage.length * height) / width));
    const columns = Math.min(onPage.length, mostColumns, Math.max(squareColumns, Math.ceil(onPage.length / mostRows)));
    const page = { width: columns * width, height: Math.ceil(onPage.length / columns) * height };
    const data = new Uint8Array(page.width * page.height * 4);
    const corners = onPage.map((picture, index) => {
      const [x, y] = [(index % columns) * width, Math.floor(index / columns) * height];
      for (let row = 0; row < height; row++) {
        data.set(picture.subarray(row * width * 4, (row + 1) * width * 4), ((y + row) * page.width + x) * 4);
      }
      return { x, y };
    });
    const image = pngUrl({ ...page, data });
    for (const corner of corners) placed.push({ ...corner, width, height, image });
  }
  return slots.map((slot) => placed[slot]);
}

/** A sprite's `image` and `frames`, in which only the frames on other pages name theirs. */
export function withMainImage(frames: readonly PackedFrame[]): { image: string; frames: FrameDefinition[] } {
  const [{ image: main }] = frames;
  return { image: main, frames: frames.map(({ image, ...frame }) => (image === main ? frame : { ...frame, image })) };
}
