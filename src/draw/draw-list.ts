import { grown } from '../base/collections.js';
import type { Frame } from './frames.js';
import type { TextStyle } from './gfx.js';
import type { Shading } from './shading.js';

/** How an image or rectangle lies on the screen's pixels. */
export const Fit = {
  /** It keeps its size as it moves. */
  alone: 0,
  /** Its scale repeats it, and does not stretch it. */
  repeated: 1,
  /** Its edges meet its neighbours', with no seam at any zoom. */
  joined: 2,
} as const;
/** How a draw reaches the picture. Those below 5 are the indices of `BLENDS`. */
export const Mode = { add: 1, multipliedByLight: 5, opaque: 6, hidden: 7 } as const;
export const MODES = 8;
/** How a draw is placed in a layer with `sort: 'tilt'`. The ground lies under what is flat at its height. */
export const Tilt = { upright: 1, flat: 2, ground: 3 } as const;
export const FLOATS_PER_DRAW = 12;
export const FLOATS_PER_EXTRAS = 16;
/** Capacity grows in multiples of this, so that `data` fills whole rows of a texture. */
export const DRAWS_PER_ROW = 512;

/** y values closer than this part of a pixel are a tie. */
export const SORT_STEPS_PER_PIXEL = 8;
/** Sort keys of draws that are not sorted by y. */
export const BEHIND = -Infinity;
export const IN_FRONT = Infinity;

/** What drawing knows of a room's layer. */
export interface DrawLayer {
  readonly depth: number;
  readonly sortsByY: boolean;
  readonly tilts: boolean;
  /** Its number among the room's light layers, from 1, or else 0. */
  readonly lightNumber: number;
}

export interface Pose {
  /** The middle of the view, relative to its origin. */
  readonly x: number;
  readonly y: number;
  readonly zoom: number;
  readonly angle: number;
}

export type Lock = readonly [at: number, back: number];

/** What one camera, or the GUI, shows. */
export interface DrawView {
  /** In the game's pixels. */
  readonly viewport: { readonly x: number; readonly y: number; readonly width: number; readonly height: number };
  readonly originX: number;
  readonly originY: number;
  readonly now: Pose;
  readonly before: Pose;
  /** Where the followed instance is, on each axis on which the camera moves with it. */
  readonly lockX: Lock | null;
  readonly lockY: Lock | null;
  /** Where each pass begins in the list, and where the last ends. A pass covers all earlier ones. */
  readonly passes: number[];
  /** Within a pass: highest depth first, then by sort key, then as listed. Otherwise only as listed. */
  readonly sorted: boolean;
  /** The settings of each light layer, by its number. */
  lights?: ({ readonly ambient?: number; readonly resolution?: number } | undefined)[];
  /** Some of its draws are tilted. */
  tilts?: boolean;
  /** Draws the view in the renderer's place, for post-processing. */
  compose?(renderer: unknown, index: number): void;
}

export interface TextRun {
  readonly text: string;
  readonly style: TextStyle;
}

/** One step's picture as plain data. It is all that a renderer knows of a game. */
export class DrawList {
  count = 0;
  data = new Float32Array(DRAWS_PER_ROW * FLOATS_PER_DRAW);
  depths = new Float64Array(DRAWS_PER_ROW);
  sortKeys = new Float64Array(DRAWS_PER_ROW);
  /** Draws that share their depth, sort key and blend, and have no extras. A renderer need not look at each. */
  batches: [start: number, end: number][] = [];
  extrasCount = 0;
  extras = new Float32Array(0);
  shadings: Shading[] = [];
  views: DrawView[] = [];
  texts: TextRun[] = [];
  background: number | null = null;
  /** Counts recordings, so that a renderer can tell a new picture from one it has uploaded. */
  version = 0;
  /** Only ever grows. */
  readonly frames: Frame[] = [];

  constructor(
    readonly width: number,
    readonly height: number,
  ) {}

  reset(background: number | null): void {
    this.count = 0;
    this.batches = [];
    this.extrasCount = 0;
    this.shadings = [];
    this.views = [];
    this.texts = [];
    this.background = background;
    this.version++;
  }

  /** Returns the number of the new entry. */
  addExtras(entry: Float32Array): number {
    const at = this.extrasCount * FLOATS_PER_EXTRAS;
    if (at === this.extras.length) this.extras = grown(this.extras, at * 2 || DRAWS_PER_ROW * FLOATS_PER_EXTRAS);
    this.extras.set(entry, at);
    return ++this.extrasCount;
  }

  grow(): void {
    const capacity = Math.ceil((this.depths.length * 1.25) / DRAWS_PER_ROW) * DRAWS_PER_ROW;
    this.data = grown(this.data, capacity * FLOATS_PER_DRAW);
    this.depths = grown(this.depths, capacity);
    this.sortKeys = grown(this.sortKeys, capacity);
  }
}

/** The view of a whole list without a camera, in which draws lie as they are listed. */
export function screenView({ width, height }: DrawList): DrawView {
  const pose = { x: width / 2, y: height / 2, zoom: 1, angle: 0 };
  const viewport = { x: 0, y: 0, width, height };
  return {
    viewport,
    originX: 0,
    originY: 0,
    now: pose,
    before: pose,
    lockX: null,
    lockY: null,
    passes: [],
    sorted: false,
  };
}

/** Where the extras of a draw with this `Field.blend` begin. It is below 0 for one without any. */
export function extrasAt(blend: number): number {
  return (((blend / MODES) | 0) - 1) * FLOATS_PER_EXTRAS;
}
