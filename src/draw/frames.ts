/** A rectangle of an image: all that a renderer needs to know of a sprite. */
export interface Frame {
  /** For error messages. */
  readonly sprite: string;
  readonly image: string;
  /** The colour of the image that is clear. */
  readonly colorKey?: number;
  /** The cell of the image's grid that `x` and `y` count from. Only whoever loads the image knows where rows end. */
  readonly cell: { readonly index: number; readonly width: number; readonly height: number } | null;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** The image holds it a quarter turn clockwise. `width` and `height` are as it is drawn. */
  readonly rotated?: boolean;
  /** From the drawn position to the frame's top left corner. */
  readonly offsetX: number;
  readonly offsetY: number;
}

/** Frame numbers below zero stand for what no image holds. */
export const SOLID_FRAME = -1;
export const CIRCLE_FRAME = -2;
export const TEXT_FRAME = -3;
