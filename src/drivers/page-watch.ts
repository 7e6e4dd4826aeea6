import { skipToLatest } from '../actors/state-channel.js';
import type { Origin } from '../clock/code-timers.js';
import type { Core } from '../core/core.js';
import type { Transform } from '../core/transform.js';
import { PageChanges } from './page-changes.js';
import type { Setting } from './settings.js';

/** What the page has changed. */
export interface Changes {
  readonly settings: Setting[];
  /** Only a snapshot can hold it. */
  needsSnapshot: boolean;
}

/** Follows whether the page or the game has control, and gathers what changes while the page has it. */
export class PageWatch {
  /** Runs each callback of the page's between steps. */
  onCallback = (run: () => void): void => run();
  private readonly changes: PageChanges;
  private found: Changes = { settings: [], needsSnapshot: false };
  private watching = false;
  private disposed = false;
  /** A journaled event is on its way, and what its handlers change is not the page's doing. */
  private delivering = false;
  /** How many callbacks of the page's are running in the middle of the game's own work. */
  private interruptions = 0;
  /** While the page is kept from seeing the game: what it is to be told afterwards. */
  private deferred: Map<object, () => void> | null = null;

  constructor(private readonly core: Core) {
    this.changes = new PageChanges(core);
    core.clock.code.around = (origin, run, key) => this.around(origin, run, key);
    core.runtime.dispatcher.onIdle = () => {
      if (!this.delivering || !this.watching || this.interruptions > 0) return;
      this.begin();
      this.delivering = !core.runtime.inputGate.outside;
    };
  }

  /** Whether the page has control, and no work of the game's is half done. */
  get isAtRest(): boolean {
    return this.watching && this.interruptions === 0 && this.core.runtime.inputGate.outside;
  }

  get isDelivering(): boolean {
    return this.delivering;
  }

  /** The page gets control of a world whose instances may have been replaced. */
  beginAnew(): void {
    this.end();
    this.changes.findExposed();
    this.found = { settings: [], needsSnapshot: false };
    this.begin();
  }

  /** The page gets control. */
  begin(): void {
    if (this.disposed) return;
    this.core.clock.onTouch = null;
    this.changes.reset();
    this.watching = true;
    this.delivering = false;
    this.core.clock.onTouch = this.touch;
  }

  /** The game gets control. */
  end(): void {
    this.watching = false;
    this.core.clock.onTouch = null;
  }

  expectDelivery(): void {
    this.delivering = true;
  }

  /** All that has changed since the last time, if anything has. */
  take(): Changes | undefined {
    if (this.watching) this.look();
    const { found } = this;
    if (!found.needsSnapshot && found.settings.length === 0) return undefined;
    this.found = { settings: [], needsSnapshot: false };
    return found;
  }

  /** Keeps all callbacks from the page. Returns the code that ends that, and tells the page what it must not miss. */
  hide(): () => void {
    if (this.deferred) return () => {};
    const deferred = new Map<object, () => void>();
    this.deferred = deferred;
    return () => {
      this.deferred = null;
      for (const key of deferred.keys()) skipToLatest(key);
      for (const run of deferred.values()) this.around('page', run);
    };
  }

  dispose(): void {
    this.disposed = true;
    this.end();
    this.core.clock.code.around = null;
    this.core.runtime.dispatcher.onIdle = null;
  }

  private readonly touch = (what: string, me?: object): void => {
    const { clock } = this.core;
    if (clock.code.current !== 'page' || clock.drawing) return;
    if (what !== 'expose') this.delivering = false;
    clock.onTouch = null;
    this.changes.touch(what, me as Transform | undefined);
    clock.onTouch = this.touch;
  };

  private look(): void {
    const { changes, found, core } = this;
    core.clock.onTouch = null;
    const isLarge = changes.find(found.settings);
    // In the middle of the game's work the order matters, and only a snapshot at the end has that right.
    if (isLarge || (this.interruptions > 0 && found.settings.length > 0)) found.needsSnapshot = true;
    if (isLarge || !changes.isUntouched) changes.reset();
    core.clock.onTouch = this.touch;
  }

  private around(origin: Origin, run: () => void, key?: object): void {
    const { stepper, clock } = this.core;
    if (origin !== 'page') {
      if (this.watching && !stepper.busy && !this.delivering) this.runGameCode(run);
      else run();
    } else if (this.deferred) {
      if (key) this.deferred.set(key, run);
    } else if (clock.drawing) run();
    else if (!this.watching || (this.delivering && stepper.busy)) this.interrupt(run);
    else if (this.isAtRest) this.onCallback(run);
    else run();
  }

  /** Between steps, as when a stream hears `settled$`. It will run again in a replay. */
  private runGameCode(run: () => void): void {
    this.look();
    this.end();
    try {
      run();
    } finally {
      this.begin();
    }
  }

  private interrupt(run: () => void): void {
    const { watching, delivering } = this;
    this.begin();
    this.interruptions++;
    try {
      run();
    } finally {
      if (this.watching) this.look();
      this.interruptions--;
      if (!watching) this.end();
      this.delivering = delivering;
    }
  }
}
