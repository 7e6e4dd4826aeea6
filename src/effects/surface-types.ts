import type { DrawOptions, Gfx } from '../draw/gfx.js';

/** What `defineSurface` takes. */
export interface SurfaceDefinition {
  /** That of its plugin. */
  readonly name: string;
  /** In pixels of the game, at most 4,096. */
  readonly width: number;
  readonly height: number;
  /** It is not cleared when a room ends. */
  readonly persistent?: boolean;
}

/** Options of `surface.draw`. It turns and scales about its top left corner. */
export interface SurfaceDrawOptions extends Omit<DrawOptions, 'material'> {
  xScale?: number;
  yScale?: number;
  angle?: number;
  tint?: number;
}

/** One game's copy of a surface. It is in no save or hash, and rules cannot read it. */
export interface Surface {
  readonly width: number;
  readonly height: number;
  /** Draws over what it holds, in call order. Call it from any handler: a draw event may be skipped, or run twice. */
  paint(draw: (gfx: Gfx) => void): void;
  /** Makes it clear, or else fills it with a colour. */
  clear(color?: number, alpha?: number): void;
  /** Draws it as one picture, with its top left corner there. */
  draw(gfx: Gfx, x: number, y: number, options?: SurfaceDrawOptions): void;
}
