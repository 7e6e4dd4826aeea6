import { PNG } from 'pngjs';
import { palette } from '../../stories/assets/palette.js';

/** Shades of one material, the darkest first. */
export type Ramp = readonly number[];

/** Which colour each letter of a drawing stands for. Any other letter is clear. */
export type Legend = Readonly<Record<string, number>>;

/** A small picture to paint pixel art on. Painting methods return it, so that they chain. */
export class Bitmap {
  private readonly png: PNG;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.png = new PNG({ width, height, fill: true });
  }

  /** Frames of one size, side by side. */
  static sheet(frames: readonly Bitmap[]): Bitmap {
    const { width, height } = frames[0];
    return frames.reduce(
      (sheet, frame, i) => sheet.paste(frame, i * width, 0),
      new Bitmap(width * frames.length, height),
    );
  }

  alphaAt(x: number, y: number): number {
    return this.holds(x, y) ? this.png.data[this.offsetOf(x, y) + 3] / 255 : 0;
  }

  /** Undefined where it is clear. */
  colourAt(x: number, y: number): number | undefined {
    return this.alphaAt(x, y) > 0 ? this.png.data.readUIntBE(this.offsetOf(x, y), 3) : undefined;
  }

  dot(x: number, y: number, colour: number, alpha = 1): this {
    if (this.holds(x, y)) this.png.data.writeUInt32BE(colour * 256 + Math.round(alpha * 255), this.offsetOf(x, y));
    return this;
  }

  /** Asks for each pixel's colour, or colour and alpha. `undefined` leaves the pixel alone. */
  paint(colourAt: (x: number, y: number) => number | readonly [colour: number, alpha: number] | undefined): this {
    for (let y = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++) {
        const colour = colourAt(x, y);
        if (typeof colour === 'number') this.dot(x, y, colour);
        else if (colour) this.dot(x, y, ...colour);
      }
    }
    return this;
  }

  rect(left: number, top: number, width: number, height: number, colour: number): this {
    return this.paint((x, y) => (x >= left && x < left + width && y >= top && y < top + height ? colour : undefined));
  }

  /** An ellipse lit from the upper left. `roughness` breaks up the bands, for leaves and rock. */
  ball(centreX: number, centreY: number, radiusX: number, radiusY: number, ramp: Ramp, roughness = 0): this {
    return this.paint((x, y) => {
      const [dx, dy] = [(x + 0.5 - centreX) / radiusX, (y + 0.5 - centreY) / radiusY];
      if (dx * dx + dy * dy > 1) return undefined;
      const light = 1.02 - Math.hypot(dx + 0.35, dy + 0.5) / 1.55;
      return shade(ramp, light + (noise(x >> 1, (y + (x & 1)) >> 1) - 0.5) * roughness);
    });
  }

  /** Draws rows of letters, separated by white space. */
  stamp(drawing: string, legend: Legend, left = 0, top = 0): this {
    const rows = drawing.trim().split(/\s+/);
    return this.paint((x, y) => legend[rows[y - top]?.[x - left]]);
  }

  paste(other: Bitmap, left: number, top: number): this {
    return this.paint((x, y) => {
      const alpha = other.alphaAt(x - left, y - top);
      return alpha > 0 ? [other.png.data.readUIntBE(other.offsetOf(x - left, y - top), 3), alpha] : undefined;
    });
  }

  /** A copy, flipped left to right. */
  mirrored(): Bitmap {
    return new Bitmap(this.width, this.height).paint((x, y) => {
      const from = this.width - 1 - x;
      return [this.png.data.readUIntBE(this.offsetOf(from, y), 3), this.alphaAt(from, y)];
    });
  }

  /** Puts a line around all that is painted, so leave a pixel of room for it. */
  outline(colour: number = palette.ink): this {
    const shape = new Bitmap(this.width, this.height).paste(this, 0, 0);
    const solid = (x: number, y: number): boolean => shape.alphaAt(x, y) === 1;
    return this.paint((x, y) =>
      !solid(x, y) && (solid(x - 1, y) || solid(x + 1, y) || solid(x, y - 1) || solid(x, y + 1)) ? colour : undefined,
    );
  }

  toPng(): Buffer {
    return PNG.sync.write(this.png);
  }

  private holds(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  private offsetOf(x: number, y: number): number {
    return (Math.floor(y) * this.width + Math.floor(x)) * 4;
  }
}

/** The shade for an amount of light from 0 to 1. */
export function shade(ramp: Ramp, light: number): number {
  return ramp[Math.max(0, Math.min(ramp.length - 1, Math.floor(light * ramp.length)))];
}

/** A number in [0, 1) that depends only on the place, so that the art is the same each time it is made. */
export function noise(x: number, y: number): number {
  const mixed = Math.imul(x + 101, 0x2c1b3c6d) ^ Math.imul(y + 57, 0x297a2d39);
  const stirred = Math.imul(mixed ^ (mixed >>> 15), 0x45d9f3b5);
  return ((stirred ^ (stirred >>> 13)) >>> 0) / 2 ** 32;
}

/** Paints each frame of an animation, and joins them into a sheet. */
export function animate(count: number, paintFrame: (frame: number) => Bitmap): Bitmap {
  return Bitmap.sheet(Array.from({ length: count }, (_, frame) => paintFrame(frame)));
}
