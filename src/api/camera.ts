import type { TimeUnits } from '../clock/duration.js';
import type { Box, Point } from '../space/shapes.js';
import type { AnyInstance, TweenOptions } from './instance.js';
import type { ObjectDefinition } from './object.js';

/** A camera's rectangle of the screen, in the game's pixels. */
export interface Viewport {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** Options of `camera.follow`. */
export interface FollowOptions {
  /** The part of the distance that it closes each step: all of it by default. */
  readonly lerp?: number;
  /** The size, in the room's pixels, of a box in the middle of the view in which the target moves freely. */
  readonly deadZone?: readonly [width: number, height: number] | { readonly width: number; readonly height: number };
  /** From the target to the point that it looks at. */
  readonly offset?: readonly [x: number, y: number];
  /** With `false` it may show what is outside the room. */
  readonly bounded?: boolean;
}

/** A camera that a room starts with. */
export interface CameraDefinition extends FollowOptions {
  /**
   * Makes it that player's: it follows that player's instance of `follow`, and in a match only they see it. Such
   * cameras share the screen evenly, unless they have a `viewport`.
   */
  readonly player?: number;
  readonly viewport?: Viewport;
  /** By default it shows the room's top left corner. */
  readonly x?: number;
  readonly y?: number;
  readonly zoom?: number;
  readonly angle?: number;
  /** An object or its name. */
  readonly follow?: ObjectDefinition | string;
}

/** The values that a camera's tween ends on. */
export type CameraTweenTargets = Partial<Record<'x' | 'y' | 'zoom' | 'angle', number>>;

/** A view of the room. */
export interface Camera {
  /** The point of the room in the middle of the view. */
  x: number;
  y: number;
  zoom: number;
  /** Degrees, counterclockwise. */
  angle: number;
  viewport: Viewport;
  /** Whose it is, if its room says so. */
  readonly player: number | undefined;
  /** The upright box around what it shows. */
  readonly bounds: Readonly<Box>;
  /** Follows an instance, or an object's oldest one, after each `endStep`. `null` stops that. */
  follow(target: AnyInstance | ObjectDefinition | null, options?: FollowOptions): void;
  /** Moves it without a glide between steps. */
  teleport(x: number, y: number): void;
  /**
   * Changes its place, zoom or angle over time. While `x` or `y` changes it does not follow. With an `id`, the tag
   * `cameraTweenEnd.ID` is broadcast once, with `{ finished }`, however the tween ends.
   */
  tween(targets: CameraTweenTargets, period: number, units: TimeUnits, options?: TweenOptions): void;
  /** Stops the tween with this id, or all of them. */
  cancel(id?: string): void;
  /** Shakes the picture, less and less. No rule of the game sees it. */
  shake(pixels: number, steps: number): void;
  screenToWorld(x: number, y: number): Point;
  worldToScreen(x: number, y: number): Point;
}
