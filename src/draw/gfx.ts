import type { Material } from './shading.js';

export const BLENDS = ['normal', 'add', 'multiply', 'screen', 'subtract'] as const;

/** How a draw mixes with what is behind it. */
export type Blend = (typeof BLENDS)[number];

/** Options of every draw, `gfx.self` included. */
export interface LookOptions {
  /** A colour that replaces all of the draw's own, and keeps its shape. */
  fill?: number;
  /** How far `fill` replaces them, from 0 to 1, which is the default. */
  fillAmount?: number;
  material?: Material;
  /** Puts it into that layer, such as a light layer. There it sorts by its own y. */
  layer?: string;
  /** Its height above the ground: it is drawn that many pixels higher. `me.z` for `gfx.self`, else 0. */
  z?: number;
  /** In a layer with `sort: 'tilt'`, it lies at its height as a shadow does, and does not stand. */
  flat?: boolean;
}

/** Options of every draw but `gfx.self`. */
export interface DrawOptions extends LookOptions {
  alpha?: number;
  blend?: Blend;
  /** Between steps, draws glide with the instance that made them. With `true` this one stays where it is. */
  fixed?: boolean;
}

/** Options of `gfx.sprite`. */
export interface SpriteOptions extends DrawOptions {
  imageIndex?: number;
  xScale?: number;
  yScale?: number;
  angle?: number;
  tint?: number;
}

/** Options of `gfx.rect` and `gfx.circle`. */
export interface ShapeOptions extends DrawOptions {
  /** White by default. */
  color?: number;
  /** Draw only a rim this many pixels thick, inside the shape. */
  outline?: number;
}

/** How text looks. */
export interface TextStyle {
  /** A CSS font family list: `sans-serif` by default. */
  font?: string;
  /** In pixels: 16 by default. */
  size?: number;
  weight?: number | 'normal' | 'bold';
  italic?: boolean;
  /** White by default. */
  color?: number;
  /** The colour of an edge around the letters. */
  outline?: number;
  /** Which side of the text is at `x`: `'left'` by default. */
  align?: 'left' | 'center' | 'right';
  /** Which side of the text is at `y`: `'top'` by default. */
  verticalAlign?: 'top' | 'middle' | 'bottom';
  /** Wrap lines that would be wider than this. */
  width?: number;
  /** As a multiple of `size`: 1.25 by default. */
  lineHeight?: number;
  /** By default each paragraph takes the direction of its first letter. */
  direction?: 'ltr' | 'rtl';
}

/** Options of `gfx.text`. */
export interface TextOptions extends DrawOptions, Omit<TextStyle, 'font'> {
  /** A CSS font family list, or a bitmap font: `sans-serif` by default. */
  font?: string | { draw(gfx: Gfx, text: string, x: number, y: number, options: TextOptions): void };
  angle?: number;
  scale?: number;
}

/** What draw handlers draw with. Colours are `0xRRGGBB`. All draws sort with the instance that makes them. */
export interface Gfx {
  /** The instance's own sprite, as it would be drawn without a handler. */
  self(options?: LookOptions): void;
  sprite(name: string, x: number, y: number, options?: SpriteOptions): void;
  rect(x: number, y: number, width: number, height: number, options?: ShapeOptions): void;
  /** A `yScale` other than 1 makes an ellipse. */
  circle(x: number, y: number, radius: number, options?: ShapeOptions & { yScale?: number }): void;
  line(
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    options?: DrawOptions & { color?: number; width?: number },
  ): void;
  text(text: string, x: number, y: number, options?: TextOptions): void;
  /** Stretches a sprite over a rectangle, all but its `border`. */
  nineSlice(
    name: string,
    x: number,
    y: number,
    width: number,
    height: number,
    options?: DrawOptions & { imageIndex?: number; tint?: number },
  ): void;
}
