import type { CameraTweenTargets } from '../api/camera.js';
import type { AnyEvent, Fields, Untyped } from '../api/game-types.js';
import type { AnyInstance, TweenOptions, TweenTargets } from '../api/instance.js';
import type { TimeUnits } from '../clock/duration.js';
import type { Blend } from '../draw/gfx.js';
import type { PathDefinition } from '../space/path.js';
import type { Point } from '../space/shapes.js';

/** An instance, or the name that `game.named` finds it by. */
export type Who = AnyInstance | string;

interface ByWhom {
  /** Who does it: the sequence's own instance by default. */
  readonly who?: Who;
}

interface Timed extends Omit<TweenOptions, 'id'> {
  readonly over: number;
  /** `'steps'` by default. */
  readonly units?: TimeUnits;
}

type Settable = Omit<TweenTargets, 'vars'> & {
  visible?: boolean;
  sprite?: string | null;
  layer?: string;
  blend?: Blend;
  vars?: Fields;
};

/** One step of a sequence. A list is its steps, one after another. */
export type Step =
  | (ByWhom & { readonly moveTo: readonly [x: number, y: number] | Readonly<Point>; readonly speed: number })
  | (ByWhom & { readonly path: string | PathDefinition['points']; readonly speed: number; readonly relative?: boolean })
  | (ByWhom & Timed & { readonly tween: TweenTargets })
  | (Timed & { readonly camera: CameraTweenTargets })
  | (ByWhom & { readonly play: string })
  | { readonly wait: number; readonly units?: TimeUnits }
  | (ByWhom & { readonly until: string })
  | (ByWhom & { readonly set: Settable })
  | { readonly send: AnyEvent; readonly to?: Who }
  | { readonly broadcast: string; readonly args?: Untyped }
  | { readonly sound: string }
  | { readonly all: readonly Step[] }
  | { readonly any: readonly Step[] }
  | readonly Step[];

/** How a sequence ended. */
export type SequenceOutcome = 'finished' | 'skipped' | 'cancelled';

/** What `startSequence` returns. An ink command can return it, and its story then waits for the sequence. */
export interface SequenceWait {
  /** `sequenceEnd.ID`. */
  readonly until: string;
  readonly from: AnyInstance;
}

/** A sequence that is running, as `sequencesOf` shows it. */
export interface SequenceStatus {
  readonly id: string;
  /** The place of the step that it is on, from 1. */
  readonly step: number;
  readonly steps: number;
  /** In words, what it is waiting for: several things inside `all` or `any`. */
  readonly doing: readonly string[];
}
