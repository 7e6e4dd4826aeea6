import type { TextRun } from '../draw/draw-list.js';
import { breakLines, directionOf } from './line-breaks.js';

const ANCHORS = { left: 0, top: 0, center: 0.5, middle: 0.5, right: 1, bottom: 1 };

/** Text that the browser has shaped and painted onto `Typesetter.canvas`. Sizes are in texels. */
export interface Painted {
  readonly width: number;
  readonly height: number;
  /** From the point that the text was drawn at to the canvas's corner. */
  readonly offsetX: number;
  readonly offsetY: number;
  /** Texels to a pixel of the game. */
  readonly resolution: number;
}

export function cssColour(colour: number): string {
  return `#${colour.toString(16).padStart(6, '0')}`;
}

export class Typesetter {
  readonly canvas = document.createElement('canvas');
  private readonly context = this.canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;

  /** Paints at `wanted` texels to a pixel, or at fewer if a side would be longer than `maxTexels`. */
  paint({ text, style }: TextRun, wanted: number, maxTexels: number): Painted {
    const { canvas, context } = this;
    const { font = 'sans-serif', size = 16, weight = 'normal', italic, color = 0xffffff, outline } = style;
    const { align = 'left', verticalAlign = 'top', width: wrap = Infinity, lineHeight = 1.25 } = style;
    const cssFont = `${italic ? 'italic ' : ''}${weight} ${size}px ${font}`;
    const measure = (line: string): number => context.measureText(line).width;
    context.font = cssFont;
    const lines = text.split(/\r\n|[\r\n]/).flatMap((paragraph) => {
      const direction = style.direction ?? directionOf(paragraph);
      return breakLines(paragraph, wrap, measure).map((line) => ({ line, direction }));
    });
    const blockWidth = lines.reduce((widest, { line }) => Math.max(widest, measure(line)), 0);
    const blockHeight = lines.length * size * lineHeight;
    // Room for accents, italics and the outline, which reach out of the lines' box.
    const margin = size / 2;
    const resolution = Math.min(wanted, (maxTexels - 2) / (Math.max(blockWidth, blockHeight) + 2 * margin));
    const offsetX = Math.floor((-blockWidth * ANCHORS[align] - margin) * resolution);
    const offsetY = Math.floor((-blockHeight * ANCHORS[verticalAlign] - margin) * resolution);
    canvas.width = Math.ceil((blockWidth + 2 * margin) * resolution) + 1;
    canvas.height = Math.ceil((blockHeight + 2 * margin) * resolution) + 1;
    context.setTransform(resolution, 0, 0, resolution, -offsetX, -offsetY);
    Object.assign(context, {
      font: cssFont,
      textAlign: align,
      textBaseline: 'middle',
      lineJoin: 'round',
      lineWidth: size / 5,
    });
    context.fillStyle = cssColour(color);
    context.strokeStyle = cssColour(outline ?? 0);
    for (const paint of outline === undefined ? (['fillText'] as const) : (['strokeText', 'fillText'] as const)) {
      lines.forEach(({ line, direction }, index) => {
        context.direction = direction;
        context[paint](line, 0, (index + 0.5) * size * lineHeight - blockHeight * ANCHORS[verticalAlign]);
      });
    }
    return { width: canvas.width, height: canvas.height, offsetX, offsetY, resolution };
  }
}
