import type { Subscription } from 'rxjs';
import type { Origins } from '../base/channel.js';
import { TickstageError } from '../base/errors.js';
import type { SavedScope } from './code-scope.js';
import { CodeScope } from './code-scope.js';
import { Timer } from './timer-queue.js';

/** Whose code is running: the page's, a handler's, or code that a load starts again. */
export type Origin = 'page' | 'handler' | CodeScope;

/** A timer that runs code, which no save can hold: a `callLater`, or work on the scheduler. */
export abstract class CodeTimer extends Timer {
  origin: Origin = 'page';

  /** As in `me.callLater`. */
  abstract readonly api: string;
  /** Stops it without notifying its subscriber. */
  abstract cancel(): void;

  /** A timer that the page started on the game survives a load. One that it started on an instance would not. */
  get blocksSaving(): boolean {
    return this.origin === 'handler' || (this.origin === 'page' && this.ownerId > 0);
  }
}

export const SAVEABLE_TIMERS = 'Use me.sendLater, an alarm or a time source with a target, or move it into "streams"';

/** What the clock needs to know of whoever runs on it. */
export interface Caller {
  /** How deeply handlers are nested. */
  depth(): number;
  isOutside(): boolean;
  report(error: Error): void;
}

/** The pending timers that run code, and who started each. */
export class CodeTimers implements Origins<Origin> {
  readonly pending = new Set<CodeTimer>();
  /** In the order that they started, which is the order in which they hear things. */
  readonly scopes = new Map<string, CodeScope>();
  /** The last subscriber of each stream. */
  readonly roots = new WeakMap<object, CodeScope>();
  /** In a game with save slots, a timer that would block saving is refused. */
  strict = false;
  owner: Subscription | null = null;
  caller!: Caller;
  /** A recording's. Stands between `as` and its work, which `run` does. */
  around: ((origin: Origin, run: () => void, key?: object) => void) | null = null;
  private origin: Origin | null = null;
  private depth = 0;
  private resuming: Map<string, { saved: SavedScope; start?: () => void }> | null = null;

  get current(): Origin {
    // A handler that this code triggers runs at a greater depth, and does not share its origin.
    if (this.origin && this.depth === this.caller.depth()) return this.origin;
    return this.caller.isOutside() ? 'page' : 'handler';
  }

  as(origin: Origin, work: () => void, key?: object): void {
    if (this.around) this.around(origin, () => this.runAs(origin, work), key);
    else this.runAs(origin, work);
  }

  private runAs(origin: Origin, work: () => void): void {
    const { origin: outer, depth } = this;
    this.origin = origin;
    this.depth = this.caller.depth();
    try {
      work();
    } finally {
      this.origin = outer;
      this.depth = depth;
    }
  }

  /** Runs a plugin's setup. What it subscribes to on the game ends with `owner`. */
  owning(owner: Subscription, work: () => void): void {
    this.owner = owner;
    try {
      this.as('handler', work);
    } finally {
      this.owner = null;
    }
  }

  /** Starts a scope: at once or, during a load, in its turn. */
  open(key: string, label: string, start: (scope: CodeScope) => void): void {
    const resumed = this.resuming?.get(key);
    const run = (): void => {
      const scope = new CodeScope(key, label, resumed?.saved);
      this.scopes.set(key, scope);
      start(scope);
      scope.started();
    };
    if (resumed) resumed.start = run;
    else run();
  }

  /** The scopes that `work` opens start after it, in the order that they had. */
  resume(saved: readonly SavedScope[], work: () => void): void {
    const resuming: typeof this.resuming = new Map(saved.map((each) => [each.key, { saved: each }]));
    this.resuming = resuming;
    work();
    this.resuming = null;
    for (const { start } of resuming.values()) start?.();
  }

  /** Takes a new timer, and returns the microticks that it is to wait. Undefined if it is spent or refused. */
  admit(timer: CodeTimer, microticks: number, call?: { source: object; subscriber: object }): number | undefined {
    const { current } = this;
    const origin =
      typeof current === 'string'
        ? (this.scopeBelow(call?.subscriber) ?? this.awaiting(timer, current) ?? current)
        : current;
    timer.origin = origin;
    if (typeof origin === 'string') return this.strict && timer.blocksSaving ? this.refuse(timer) : microticks;
    if (origin.starting !== null) return origin.addFirst(timer, microticks, call?.source);
    origin.addLater(timer, call?.source, (each) => this.pending.has(each as CodeTimer));
    return microticks;
  }

  /** Runs the code of a timer that is due. */
  fire(timer: CodeTimer, work: () => void): void {
    const { origin } = timer;
    const before = typeof origin === 'string' ? 0 : origin.emitted;
    this.as(origin, work);
    if (typeof origin === 'string' || origin.emitted === before || this.pending.has(timer)) return;
    // Its value has come out of the stream, so no operator in there is holding on to it.
    const first = origin.firstOf(timer);
    if (first) first.timer = null;
  }

  /** For a load: what the old world's code was waiting for must not happen in the new one. */
  cancelWorld(): void {
    for (const timer of [...this.pending]) if (timer.origin !== 'page') timer.cancel();
  }

  /** What follows an `await` in an invoked promise runs outside the game, as the page's code does. */
  private awaiting({ ownerId }: CodeTimer, origin: Origin): CodeScope | undefined {
    if (origin !== 'page' || ownerId === 0) return undefined;
    return [...this.scopes.values()].findLast(({ key }) => key.startsWith(`${ownerId}:`));
  }

  /** In RxJS 7 each operator's subscriber points to the next one downstream. */
  private scopeBelow(subscriber: object | undefined): CodeScope | undefined {
    for (let link = subscriber; link; link = (link as { destination?: object }).destination) {
      if (this.roots.has(link)) return this.roots.get(link);
    }
    return undefined;
  }

  private refuse({ api }: CodeTimer): undefined {
    const problem = `This ${api} was not started: the game has save slots, and no save could hold it`;
    this.caller.report(new TickstageError(`${problem}. ${SAVEABLE_TIMERS}.`, { code: 'unsavable' }));
  }
}
