/** So many particles are worked out at a time, which keeps them in the processor's nearest cache between passes. */
export const CHUNK = 512;

/** Where particles are written, in the layout of the draw list, and what they share in one picture. */
export class Sheet {
  data: Float32Array = new Float32Array(0);
  /** The draw to begin at. */
  first = 0;
  originX = 0;
  originY = 0;
  age = 0;
  /** Whether their clock has moved in this step. */
  moves = false;
  /** Of their sprite: its first frame, how many it has, and how many pass in a step. */
  frame = 0;
  frameCount = 1;
  frameRate = 0;
  /** A circle's scale is half its width. */
  scalePerSize = 1;
  blend = 0;
  /** Of each that was last written: its number in its emission, its random bits, and by how much its y is lifted. */
  readonly indices = new Int32Array(CHUNK);
  readonly rolls = new Int32Array(CHUNK);
  readonly heights = new Float64Array(CHUNK);
  /** Otherwise all heights are 0. */
  isLifted = false;
}
