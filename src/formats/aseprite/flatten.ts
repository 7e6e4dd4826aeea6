import { MAX_BLENDED_PIXELS } from '../limits.js';
import type { Source } from '../source.js';
import { multiply, rowBlender } from './blend.js';
import type { AsepriteDocument, Cel, Frame, Layer, TileBits, TileSet } from './document.js';

/** Where the pixel at a point of a cel is in its bytes, or −1 for none. */
type Locate = (x: number, y: number) => number;

/** A cel, or a group that is flattened by itself. */
type Step = { readonly layer: Layer } & ({ readonly cel: Cel } | { readonly steps: readonly Step[] });

function tileLocator({ raster }: Cel, bits: TileBits, set: TileSet): Locate {
  const cells = raster.bytes();
  const { tileWidth, tileHeight } = set;
  return (x, y) => {
    const at = (Math.floor(y / tileHeight) * raster.width + Math.floor(x / tileWidth)) * bits.bytes;
    let cell = 0;
    for (let byte = 0; byte < bits.bytes; byte++) cell |= cells[at + byte] << (8 * byte);
    const id = (cell & bits.id) >>> 0;
    if (id >= set.count || (id === 0 && set.zeroIsEmpty)) return -1;
    const u = cell & bits.flipX ? tileWidth - 1 - (x % tileWidth) : x % tileWidth;
    const v = cell & bits.flipY ? tileHeight - 1 - (y % tileHeight) : y % tileHeight;
    if (!(cell & bits.flipDiagonal)) return (id * tileHeight + v) * tileWidth + u;
    return v < tileWidth && u < tileHeight ? (id * tileHeight + u) * tileWidth + v : -1;
  };
}

/** Paints the visible layers of a frame into one picture, as Aseprite's export does. */
class Flattener {
  constructor(
    private readonly source: Source,
    private readonly document: AsepriteDocument,
  ) {}

  plan(layers: readonly Layer[], frame: Frame): Step[] {
    const stepsOf = (layer: Layer): Step[] => {
      if (!layer.shown) return [];
      if (!layer.children) {
        const cel = frame.cels.get(layer.index);
        return cel ? [{ layer, cel }] : [];
      }
      if (!this.document.blendsGroups) return layer.children.flatMap(stepsOf);
      const steps = this.plan(layer.children, frame);
      return steps.length > 0 ? [{ layer, steps }] : [];
    };
    // A z-index counts layers, also hidden ones. Where groups are flattened by themselves, it counts only siblings.
    const siblings = this.document.blendsGroups ? new Map(layers.map((layer, index) => [layer, index])) : undefined;
    const zOf = (step: Step): number => ('cel' in step ? step.cel.zIndex : 0);
    const orderOf = (step: Step): number => (siblings?.get(step.layer) ?? step.layer.index) + zOf(step);
    return layers.flatMap(stepsOf).sort((a, b) => orderOf(a) - orderOf(b) || zOf(a) - zOf(b));
  }

  /** How many pixels painting these blends. */
  cost(steps: readonly Step[]): number {
    return steps.reduce((sum, step) => {
      if ('steps' in step) return sum + this.cost(step.steps) + this.document.width * this.document.height;
      const { left, top, right, bottom } = this.clip(step.layer, step.cel);
      return sum + Math.max(0, right - left) * Math.max(0, bottom - top);
    }, 0);
  }

  paint(steps: readonly Step[], frame: Frame): Uint8Array {
    const { width, height, bytesPerPixel } = this.document;
    const canvas = new Uint8Array(width * height * 4);
    for (const step of steps) {
      const { layer } = step;
      const blend = rowBlender(layer.blendMode, bytesPerPixel === 2);
      if ('steps' in step) {
        blend(canvas, 0, this.paint(step.steps, frame), layer.opacity);
        continue;
      }
      const { cel } = step;
      const { left, top, right, bottom } = this.clip(layer, cel);
      if (left >= right || top >= bottom) continue;
      const set = cel.tileBits && this.tileSetOf(layer);
      const locate: Locate = set ? tileLocator(cel, cel.tileBits, set) : (x, y) => y * cel.raster.width + x;
      const pixels = (set?.raster ?? cel.raster).bytes();
      const clearIndex = layer.isBackground ? -1 : this.document.clearIndex;
      const row = new Uint8Array((right - left) * 4);
      for (let y = top; y < bottom; y++) {
        for (let x = left, to = 0; x < right; x++, to += 4) {
          const at = locate(x - cel.x, y - cel.y) * bytesPerPixel;
          if (at < 0 || (bytesPerPixel === 1 && pixels[at] === clearIndex)) row[to + 3] = 0;
          else copyColour(pixels, at, bytesPerPixel, frame.palette, row, to);
        }
        blend(canvas, (y * width + left) * 4, row, multiply(cel.opacity, layer.opacity));
      }
    }
    return canvas;
  }

  private clip(layer: Layer, { x, y, raster, tileBits }: Cel): Record<'left' | 'top' | 'right' | 'bottom', number> {
    const { tileWidth = 1, tileHeight = 1 } = tileBits ? this.tileSetOf(layer) : {};
    return {
      left: Math.max(0, x),
      top: Math.max(0, y),
      right: Math.min(this.document.width, x + raster.width * tileWidth),
      bottom: Math.min(this.document.height, y + raster.height * tileHeight),
    };
  }

  private tileSetOf({ name, tileSet = 0 }: Layer): TileSet {
    const refuse = (problem: string): never => this.source.fail(`layer "${name}"`, problem);
    const set = this.document.tileSets.get(tileSet) ?? refuse(`it uses tile set ${tileSet}, which the file lacks`);
    return set.raster ? set : refuse(`another file holds its tile set "${set.name}". Export a sprite sheet`);
  }
}

function copyColour(
  from: Uint8Array,
  at: number,
  size: number,
  palette: Uint8Array,
  row: Uint8Array,
  to: number,
): void {
  for (let channel = 0; channel < 4; channel++) {
    if (size === 4) row[to + channel] = from[at + channel];
    else if (size === 2) row[to + channel] = from[channel < 3 ? at : at + 1];
    else row[to + channel] = palette[from[at] * 4 + channel];
  }
}

/** Each of these frames as RGBA. */
export function flattenFrames(source: Source, document: AsepriteDocument, frames = document.frames): Uint8Array[] {
  const flattener = new Flattener(source, document);
  const plans = frames.map((frame) => flattener.plan(document.layers, frame));
  const cost = plans.reduce((sum, steps) => sum + flattener.cost(steps), 0);
  if (cost > MAX_BLENDED_PIXELS) {
    source.fail('', `its visible cels cover ${cost} pixels; the limit is ${MAX_BLENDED_PIXELS}. Merge some layers`);
  }
  return plans.map((steps, index) => flattener.paint(steps, frames[index]));
}
