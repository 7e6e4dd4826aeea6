import potpack from 'potpack';
import { DataArrayTexture, LinearFilter, LinearMipmapNearestFilter, NearestFilter } from 'three';
import { TickstageError } from '../base/errors.js';
import { type DrawList, FLOATS_PER_DRAW } from '../draw/draw-list.js';
import * as Field from '../draw/fields.js';
import { CIRCLE_FRAME, type Frame, SOLID_FRAME, TEXT_FRAME } from '../draw/frames.js';
import { FloatTable } from './float-table.js';

/** A decoded image: RGBA, alpha not multiplied in. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray;
}

interface Slot {
  readonly pixels: Pixels;
  readonly w: number;
  readonly h: number;
  x: number;
  y: number;
  page: number;
}

/** Frame numbers start at this one, and the table at 0. */
export const FIRST_FRAME = TEXT_FRAME;
export const FLOATS_PER_FRAME = 8;
/** The coarsest mipmap that is used. A smooth atlas is a whole number of its texels, so that they line up. */
export const MIP_LEVELS = 6;
const WHITE: Pixels = { width: 1, height: 1, data: new Uint8ClampedArray([255, 255, 255, 255]) };

function pack(slots: Slot[], limit: number): Slot[][] {
  const { w, h } = potpack(slots);
  if (w <= limit && h <= limit) return [slots];
  if (slots.length === 1) return [slots];
  const half = (parity: number): Slot[] => slots.filter((_, index) => index % 2 === parity);
  return [...pack(half(0), limit), ...pack(half(1), limit)];
}

/** The frames of images that a list draws, or only those whose numbers are marked in `among`. */
export function framesIn({ data, count, frames, views }: DrawList, among?: readonly boolean[]): Frame[] {
  const found = new Set<Frame>();
  for (let index = views[0]?.passes[0] ?? 0; index < count; index++) {
    const frame = data[index * FLOATS_PER_DRAW + Field.frame] | 0;
    if (frame >= 0 && (!among || among[frame])) found.add(frames[frame]);
  }
  return [...found];
}

/**
 * The loaded images in the pages of one array texture, so that any draws can share a batch. The shader keeps each draw
 * within its frame, so images need no padding.
 */
export class Atlas {
  readonly texture: DataArrayTexture;
  /** For each frame: x, y, width, height, offsetX, offsetY, page (its complement if rotated), and world pixels to a texel. */
  readonly table = new FloatTable(FLOATS_PER_FRAME);
  /** For each frame, 1 if every texel is fully opaque or fully clear, and stays so when it is filtered. */
  hardEdged = new Uint8Array(0);
  /** For each frame, true if its image is not here. It is empty if they all are. */
  private readonly absent: boolean[] = [];
  private readonly slots = new Map<string, Slot>();
  private readonly white: Slot = { pixels: WHITE, w: 1, h: 1, x: 0, y: 0, page: 0 };
  private readonly entries: number[][] = [];
  private readonly hardness: number[] = [];

  constructor(
    images: ReadonlyMap<string, Pixels>,
    maxSize: number,
    private readonly smooth: boolean,
  ) {
    for (const [url, pixels] of images) {
      const { width: w, height: h } = pixels;
      if (Math.max(w, h) > maxSize) {
        throw new TickstageError(`The image ${url} is ${w}×${h}, but this device's limit is ${maxSize}. Split it.`);
      }
      this.slots.set(url, { pixels, w, h, x: 0, y: 0, page: 0 });
    }
    const slots = [this.white, ...this.slots.values()];
    const pages = pack(slots, maxSize);
    const unit = smooth ? 2 ** MIP_LEVELS : 1;
    const width = Math.ceil(Math.max(...slots.map(({ x, w }) => x + w)) / unit) * unit;
    const height = Math.ceil(Math.max(...slots.map(({ y, h }) => y + h)) / unit) * unit;
    const data = new Uint8Array(width * height * pages.length * 4);
    pages.forEach((onPage, page) => {
      for (const slot of onPage) {
        slot.page = page;
        copyPremultiplied(slot.pixels, data, ((page * height + slot.y) * width + slot.x) * 4, width * 4);
      }
    });
    this.texture = new DataArrayTexture(data, width, height, pages.length);
    this.texture.magFilter = smooth ? LinearFilter : NearestFilter;
    this.texture.minFilter = smooth ? LinearMipmapNearestFilter : NearestFilter;
    this.texture.generateMipmaps = smooth;
    this.texture.needsUpdate = true;
    for (const frame of [TEXT_FRAME, CIRCLE_FRAME, SOLID_FRAME]) {
      this.entries.push([this.white.x, this.white.y, 1, 1, 0, 0, this.white.page, 1]);
      this.hardness.push(frame === SOLID_FRAME ? 1 : 0);
    }
  }

  /** Catches up with the game's frames, which only ever grow. */
  learn(frames: readonly Frame[]): void {
    if (this.hardEdged.length === frames.length - FIRST_FRAME) return;
    for (const frame of frames.slice(this.entries.length + FIRST_FRAME)) this.add(frame);
    const data = this.table.reserve(this.entries.length);
    data.set(this.entries.flat());
    this.table.upload(data);
    this.hardEdged = Uint8Array.from(this.hardness);
  }

  /** The frames that a list draws and this atlas lacks. */
  missingFor(list: DrawList): Frame[] {
    return this.absent.length > 0 ? framesIn(list, this.absent) : [];
  }

  dispose(): void {
    this.texture.dispose();
    this.table.dispose();
  }

  private add({ sprite, image, cell, width, height, offsetX, offsetY, rotated, ...within }: Frame): void {
    const [across, down] = rotated ? [height, width] : [width, height];
    const slot = this.slots.get(image);
    if (!slot) {
      this.absent[this.entries.length + FIRST_FRAME] = true;
      this.entries.push(this.entries[0]);
      this.hardness.push(0);
      return;
    }
    const columns = cell ? Math.max(1, Math.floor(slot.w / cell.width)) : 1;
    const x = within.x + (cell ? (cell.index % columns) * cell.width : 0);
    const y = within.y + (cell ? Math.floor(cell.index / columns) * cell.height : 0);
    if (width * height > 0 && (x < 0 || y < 0 || x + across > slot.w || y + down > slot.h)) {
      throw new TickstageError(
        `Sprite "${sprite}" has a ${width}×${height} frame at (${x}, ${y}), outside its ${slot.w}×${slot.h} image. ` +
          'Check its width, height and frames.',
      );
    }
    this.entries.push([slot.x + x, slot.y + y, width, height, offsetX, offsetY, rotated ? ~slot.page : slot.page, 1]);
    this.hardness.push(this.isHardEdged(slot.pixels, x, y, across, down) ? 1 : 0);
  }

  private isHardEdged(pixels: Pixels, left: number, top: number, width: number, height: number): boolean {
    for (let y = Math.floor(top); y < top + height; y++) {
      for (let x = Math.floor(left); x < left + width; x++) {
        const alpha = pixels.data[(y * pixels.width + x) * 4 + 3];
        if (alpha !== 255 && (alpha !== 0 || this.smooth)) return false;
      }
    }
    return true;
  }
}

/** With alpha multiplied in, filtering cannot pull the colour of clear texels into an edge. */
function copyPremultiplied({ width, height, data }: Pixels, target: Uint8Array, start: number, stride: number): void {
  for (let y = 0; y < height; y++) {
    const row = start + y * stride;
    target.set(data.subarray(y * width * 4, (y + 1) * width * 4), row);
    for (let at = row; at < row + width * 4; at += 4) {
      const alpha = target[at + 3];
      if (alpha < 255) for (let to = at; to < at + 3; to++) target[to] = (target[to] * alpha + 127) / 255;
    }
  }
}
