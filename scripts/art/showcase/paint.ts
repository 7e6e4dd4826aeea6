import { Bitmap, type Ramp, shade } from '../bitmap.js';

/** A colour between two of the palette's, for floors and skies, which must stay quieter than what stands on them. */
export function mix(from: number, to: number, amount: number): number {
  const channel = (shift: number): number =>
    Math.round(((from >> shift) & 255) * (1 - amount) + ((to >> shift) & 255) * amount) << shift;
  return channel(16) | channel(8) | channel(0);
}

export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** An upright shape lit from the left, whose half width is given for each row from its top. */
export function lathe(
  bitmap: Bitmap,
  centre: number,
  top: number,
  height: number,
  halfWidth: number | ((row: number) => number),
  ramp: Ramp,
): Bitmap {
  return bitmap.paint((x, y) => {
    if (y < top || y >= top + height) return undefined;
    const across = (x + 0.5 - centre) / (typeof halfWidth === 'number' ? halfWidth : halfWidth(y - top));
    return Math.abs(across) <= 1 ? shade(ramp, 1 - Math.abs(across + 0.45) / 1.5) : undefined;
  });
}

/** Paints a part by itself and outlines it, so that it stands out from what it covers. */
export function part(bitmap: Bitmap, paint: (blank: Bitmap) => Bitmap): Bitmap {
  return bitmap.paste(paint(new Bitmap(bitmap.width, bitmap.height)).outline(), 0, 0);
}

/** Frames of one size, in rows. */
export function grid(frames: readonly Bitmap[], columns: number): Bitmap {
  const { width, height } = frames[0];
  const sheet = new Bitmap(width * columns, height * Math.ceil(frames.length / columns));
  for (const [i, frame] of frames.entries())
    sheet.paste(frame, (i % columns) * width, Math.floor(i / columns) * height);
  return sheet;
}
