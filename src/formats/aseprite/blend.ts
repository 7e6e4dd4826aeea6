// Aseprite's blend modes. The formulas are those of the W3C's Compositing and Blending, in 8 bits and rounded as
// Aseprite rounds them, so that a flattened frame equals its export.

type Rgb = [red: number, green: number, blue: number];
/** Writes the colour that an opaque source gives on an opaque backdrop over the source's. */
type Mixer = (backdrop: Rgb, source: Rgb) => void;

/** The product of two fractions of 255, rounded. */
export function multiply(a: number, b: number): number {
  const product = a * b + 128;
  return (product + (product >> 8)) >> 8;
}

function divide(a: number, b: number): number {
  if (a === 0) return 0;
  return a >= b ? 255 : Math.floor((a * 255 + (b >> 1)) / b);
}

function screen(back: number, front: number): number {
  return back + front - multiply(back, front);
}

function hardLight(back: number, front: number): number {
  return front < 128 ? multiply(back, front * 2) : screen(back, front * 2 - 255);
}

function softLight(backByte: number, frontByte: number): number {
  const [back, front] = [backByte / 255, frontByte / 255];
  const lightest = back <= 0.25 ? ((16 * back - 12) * back + 4) * back : Math.sqrt(back);
  const mixed = front <= 0.5 ? back - (1 - 2 * front) * back * (1 - back) : back + (2 * front - 1) * (lightest - back);
  return Math.floor(mixed * 255 + 0.5);
}

function byChannel(mix: (back: number, front: number) => number): Mixer {
  return (backdrop, source) => {
    for (let channel = 0; channel < 3; channel++) source[channel] = mix(backdrop[channel], source[channel]);
  };
}

function luminosity([red, green, blue]: number[]): number {
  return 0.3 * red + 0.59 * green + 0.11 * blue;
}

function withLuminosity(colour: number[], wanted: number): number[] {
  const change = wanted - luminosity(colour);
  let result = colour.map((value) => value + change);
  const [light, least, most] = [luminosity(result), Math.min(...result), Math.max(...result)];
  if (least < 0) result = result.map((value) => light + ((value - light) * light) / (light - least));
  if (most > 1) result = result.map((value) => light + ((value - light) * (1 - light)) / (most - light));
  return result;
}

function withSaturationOf(colour: number[], model: number[]): number[] {
  const saturation = Math.max(...model) - Math.min(...model);
  const [least, most] = [Math.min(...colour), Math.max(...colour)];
  const result = colour.map((value) =>
    value === least ? 0 : value === most ? saturation : ((value - least) * saturation) / (most - least),
  );
  // Where green ties for the least, Aseprite leaves one of the two channels as it was. Artists paint to what they see.
  const [red, green, blue] = colour;
  if (red === green && green <= blue) result[0] = red;
  else if (green === blue && blue < red) result[1] = green;
  return result;
}

function byColour(mix: (back: number[], front: number[]) => number[]): Mixer {
  const fraction = (value: number): number => value / 255;
  return (backdrop, source) => {
    const mixed = mix(backdrop.map(fraction), source.map(fraction));
    for (let channel = 0; channel < 3; channel++) source[channel] = Math.trunc(255 * mixed[channel]);
  };
}

/** By their numbers in the file. */
const MIXERS: readonly (Mixer | undefined)[] = [
  undefined,
  byChannel(multiply),
  byChannel(screen),
  byChannel((back, front) => hardLight(front, back)), // Overlay
  byChannel(Math.min), // Darken
  byChannel(Math.max), // Lighten
  byChannel((back, front) => divide(back, 255 - front)), // Color dodge
  byChannel((back, front) => 255 - divide(255 - back, front)), // Color burn
  byChannel(hardLight),
  byChannel(softLight),
  byChannel((back, front) => Math.abs(back - front)), // Difference
  byChannel((back, front) => back + front - 2 * multiply(back, front)), // Exclusion
  byColour((back, front) => withLuminosity(withSaturationOf(front, back), luminosity(back))), // Hue
  byColour((back, front) => withLuminosity(withSaturationOf(back, front), luminosity(back))), // Saturation
  byColour((back, front) => withLuminosity(front, luminosity(back))), // Color
  byColour((back, front) => withLuminosity(back, luminosity(front))), // Luminosity
  byChannel((back, front) => Math.min(255, back + front)), // Addition
  byChannel((back, front) => Math.max(0, back - front)), // Subtract
  byChannel(divide),
];
const [HUE, LUMINOSITY] = [12, 15];
export const BLEND_MODE_COUNT = 19;

/** Blends a row of RGBA pixels onto `target`, from the byte `start` on. */
export type RowBlender = (target: Uint8Array, start: number, row: Uint8Array, opacity: number) => void;

export function rowBlender(mode: number, isGrey: boolean): RowBlender {
  const mix = isGrey && mode >= HUE && mode <= LUMINOSITY ? undefined : MIXERS[mode];
  const backdrop: Rgb = [0, 0, 0];
  const mixed: Rgb = [0, 0, 0];
  return (target, start, row, opacity) => {
    for (let from = 0, to = start; from < row.length; from += 4, to += 4) {
      const alpha = multiply(row[from + 3], opacity);
      if (alpha === 0) continue;
      const backAlpha = target[to + 3];
      const total = alpha + backAlpha - multiply(backAlpha, alpha);
      if (mix && backAlpha > 0) {
        for (let channel = 0; channel < 3; channel++) {
          backdrop[channel] = target[to + channel];
          mixed[channel] = row[from + channel];
        }
        mix(backdrop, mixed);
      }
      for (let channel = 0; channel < 3; channel++) {
        const back = target[to + channel];
        let value = back + Math.trunc(((row[from + channel] - back) * alpha) / total);
        if (mix && backAlpha > 0) {
          // The mode counts as far as there is a backdrop, and then again as far as both are there.
          const blended = back + Math.trunc(((mixed[channel] - back) * alpha) / total);
          value += multiply(blended - value, backAlpha);
          value += multiply(blended - value, multiply(backAlpha, alpha));
        }
        target[to + channel] = value;
      }
      target[to + 3] = total;
    }
  };
}
