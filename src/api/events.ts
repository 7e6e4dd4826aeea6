import type { DrawPhase } from '../clock/phases.js';
import type { Gfx } from '../draw/gfx.js';
import type { Action, SentEvent, TagName, Tags, Untyped } from './game-types.js';
import type { AnyInstance, Contact } from './instance.js';

/** What a `tag.NAME` handler and `game.tag$` get. */
export interface TagEvent<Args = Untyped, T = Untyped> {
  readonly type: string;
  readonly source: AnyInstance<T> | undefined;
  readonly args: Args;
}

/** What a collision handler gets. */
export interface CollisionEvent<T = Untyped> {
  readonly type: string;
  readonly other: AnyInstance<T>;
}

/** What a `blockedBy.NAME` or `crushedBy.NAME` handler gets. */
export interface WallEvent<T = Untyped> extends Contact<T> {
  readonly type: string;
  /** Its velocity before the wall changed it. */
  readonly hSpeed: number;
  readonly vSpeed: number;
}

interface Bare {
  readonly type: string;
}

interface FromPlayer extends Bare {
  readonly player: number;
}

type BareName =
  | 'create'
  | 'destroy'
  | 'cleanUp'
  | 'gameStart'
  | 'gameEnd'
  | 'roomEnd'
  | 'beginStep'
  | 'step'
  | 'endStep'
  | 'animationEnd'
  | 'arrived'
  | 'outsideRoom'
  | 'intersectBoundary'
  | `${'alarm' | 'tweenEnd' | 'tweenCancelled' | 'tweenReplaced'}.${string}`;

/** Every event's name, and what its handler gets. */
export type Payloads<T> = Record<BareName, Bare> &
  Record<`${'pressed' | 'held' | 'released'}.${Action<T> | '*'}` | 'playerJoined' | 'playerLeft', FromPlayer> &
  Record<DrawPhase, Gfx> &
  Record<`move${'Blocked' | 'Cancelled' | 'Replaced'}`, Bare & { readonly x: number; readonly y: number }> &
  Record<`path${'End' | 'Cancelled' | 'Replaced'}`, Bare & { readonly path: string | undefined }> &
  Record<
    `sequence${'End' | 'Cancelled' | 'Replaced'}.${string}`,
    Bare & { readonly outcome: 'finished' | 'skipped' | 'cancelled' }
  > &
  Record<'roomStart', Bare & { readonly args: Untyped }> &
  Record<`collision${'' | 'Start' | 'End'}.${string}`, CollisionEvent<T>> &
  Record<`${'blocked' | 'crushed'}By.${string}`, WallEvent<T>> &
  Record<
    `pointer.${'down' | 'up' | 'enter' | 'leave' | '*'}`,
    FromPlayer & { readonly x: number; readonly y: number }
  > &
  Record<`tag.cameraTweenEnd.${string}`, TagEvent<{ finished: boolean }, T>> &
  Record<'tag.*', TagEvent<Untyped, T>> & { [Name in TagName<T> as `tag.${Name}`]: TagEvent<Tags<T>[Name], T> } & {
    [Event in SentEvent<T> as Event['type']]: string extends Event['type'] ? Untyped : Event;
  };

/** Event handlers by event name, as in `on` and in each state of `during`. */
export type Handlers<Me, T = Untyped> = HandlersFor<Me, Payloads<T>>;

type HandlersFor<Me, Events> = { [Name in keyof Events]?: (me: Me, event: Events[Name]) => void };
