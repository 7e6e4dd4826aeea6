import { Subscription } from 'rxjs';
import type { ExternalEvent, Journal } from '../actors/input-gate.js';
import { TickstageError } from '../base/errors.js';
import type { Core } from '../core/core.js';
import type { StepWatcher } from '../core/stepper.js';
import { Checker } from './checks.js';
import { checkArguments, writeEntry } from './journal-entries.js';
import { Keyframer } from './keyframer.js';
import { isExact } from './keyframes.js';
import { KnownHandles } from './known-handles.js';
import { isBefore } from './marks.js';
import { PageWatch } from './page-watch.js';
import { Player } from './player.js';
import type { RecordOptions } from './recording.js';
import { leftRecording } from './recording-errors.js';
import { Tape } from './tape.js';

const DEFAULT_MAX_BYTES = 32 * 1024 * 1024;
/** What reaches an instance from its own actors or draws, whoever's code is running. */
const OWN_KINDS = ['promise', 'child', 'drawFault'];
/** What waits for the next step, and so reaches no handler now. */
const QUEUED_KINDS = ['action', 'pointer', 'join'];

/** Writes a game onto a tape while it is at the tape's end, and plays the tape to it while it is not. */
export class TapeDriver implements Journal, StepWatcher {
  feeding = false;
  seeking = false;
  holding = false;
  protected tape: Tape | null;
  /** What `afterStep` callbacks have asked for. It waits until they have all run, and the step is on the tape. */
  protected requests: (() => void)[] = [];
  protected stepOpen = false;
  protected seekStep = 0;
  /** While recorded arrivals happen again. */
  protected isFeedingNow = false;
  /** A subscriber of the page's has made a change again that the tape has still to feed. */
  protected isAhead = false;
  protected readonly checker: Checker;
  protected readonly watch: PageWatch;
  protected readonly player: Player;
  protected readonly handles: KnownHandles;
  private readonly keyframer: Keyframer;
  private readonly loads = new Subscription();

  /** With a tape it is a replay: live input is ignored, and it stops at the tape's end. */
  constructor(
    protected readonly core: Core,
    private readonly options: RecordOptions,
    private readonly played?: Tape,
  ) {
    forbidInMatch(core);
    core.ensureStarted();
    this.checker = new Checker(core);
    this.handles = new KnownHandles(core);
    this.handles.note();
    this.keyframer = new Keyframer(core, this.handles, options.keyframeEvery);
    this.tape = played ?? this.freshTape();
    core.clock.code.owning(this.loads, () =>
      core.loaded.stream.subscribe(() => this.seeking || this.player.restoring || this.startOver()),
    );
    this.watch = new PageWatch(core);
    this.player = new Player(core, () => this.watch.hide());
    this.watch.onCallback = (run) => this.runCallback(run);
    core.runtime.inputGate.journal = this;
    core.stepper.watcher = this;
    this.watch.beginAnew();
    if (played) this.arrive();
  }

  get isReplay(): boolean {
    return this.played !== undefined;
  }

  stop(): void {
    const { runtime, stepper, clock, time } = this.core;
    if (runtime.inputGate.journal !== this) return;
    runtime.inputGate.journal = null;
    stepper.watcher = null;
    time.frees = true;
    if (this.holding) clock.setPaused(true);
    this.watch.dispose();
    this.handles.clear();
    this.core.handles.close();
    this.loads.unsubscribe();
    this.feeding = false;
    this.tape = null;
  }

  admit(external: ExternalEvent): boolean {
    const { clock, stepper } = this.core;
    // A handler's `afterStep` callback, which runs again in a replay.
    if (clock.code.current !== 'page' && !stepper.notifying && !OWN_KINDS.includes(external.kind)) return true;
    // What a `select` subscriber sends in answer to a replayed step is in the journal already.
    if (this.seeking || (this.feeding && (this.played || stepper.notifying))) return false;
    if (external.kind === 'command') checkArguments(this.core, external);
    this.catchUp();
    if (
      this.feeding &&
      external.kind === 'pause' &&
      !external.name &&
      (external.paused || this.holding || !clock.pauses.includes(''))
    ) {
      this.holding = external.paused;
      return false;
    }
    this.cutFuture();
    this.write(external);
    if (!QUEUED_KINDS.includes(external.kind)) this.watch.expectDelivery();
    return true;
  }

  admitInside(): boolean {
    this.core.clock.onTouch?.('unjournaled');
    return true;
  }

  catchUp(): void {
    const changes = this.watch.isAtRest && !this.stepOpen ? this.watch.take() : undefined;
    // A replay takes nothing from the page. If that has changed the game, the next check says so.
    if (!changes || this.played) return;
    this.isAhead = false;
    const wasFeeding = this.feeding;
    this.cutFuture(false);
    if (changes.needsSnapshot || wasFeeding) this.writeWorld();
    else for (const setting of changes.settings) this.write({ kind: 'setting', setting });
    if (wasFeeding) this.pauseIfHolding();
  }

  beforeStep(): boolean {
    this.catchUp();
    if (this.holding && !this.seeking) return false;
    this.watch.end();
    this.core.time.frees = !this.tape?.keepsSources;
    if (this.feeding && !this.seeking) this.handles.lend();
    if (this.feeding) this.orStartOver(() => this.feedAll());
    // Only arrivals were left of the future, so the coming step is a new one.
    if (this.feeding && this.core.clock.stepCount === this.tape?.lastStep) this.cutFuture();
    this.watch.end();
    this.stepOpen = true;
    return true;
  }

  afterStep(): void {
    const { tape, watch } = this;
    if (!this.stepOpen || !tape) {
      // A callback has loaded a save, or begun the recording.
      watch.begin();
      return;
    }
    const step = this.core.clock.stepCount;
    const isChanged = watch.take() !== undefined;
    const requests = this.requests.splice(0);
    this.stepOpen = false;
    this.player.arrivals = 0;
    if (this.feeding) this.orStartOver(() => this.followTape(tape, step, isChanged));
    else this.extendTape(tape, step, isChanged);
    if (this.tape !== tape) return;
    this.keyframer.afterStep(tape, this.seeking ? this.seekStep - step : 0);
    if (this.seeking) return;
    this.core.handles.close();
    this.trim();
    watch.begin();
    if (this.feeding) this.arrive();
    for (const request of requests) request();
  }

  protected cutFuture(pauses = true): void {
    if (!this.feeding) {
      this.usedTape();
      return;
    }
    if (this.played) this.stop();
    else this.usedTape().cutAfter(this.player.now);
    this.feeding = false;
    this.handles.forgetFuture();
    this.core.handles.close();
    this.core.runtime.inputGate.onRecordingChange?.({ type: 'takeOver', arrivals: this.player.arrivals });
    if (this.isAhead) this.writeWorld();
    this.isAhead = false;
    if (pauses) this.pauseIfHolding();
  }

  protected usedTape(): Tape {
    const tape = this.tape ?? this.played;
    if (!tape) throw new TickstageError('This recording has stopped. Call record(game) again.');
    return tape;
  }

  protected trim(): void {
    this.tape?.trim(this.options.maxBytes ?? DEFAULT_MAX_BYTES, this.core.clock.stepCount);
    if (this.tape) this.handles.forgetBefore(this.tape.firstStep);
  }

  /** Works out whether any future is left. */
  protected arrive(): void {
    const { tape, played, player } = this;
    if (!tape) return;
    if (played && player.now.step === tape.lastStep) {
      this.watch.end();
      this.feeding = true;
      this.feedAll();
    }
    this.feeding = isBefore(player.now, tape.end);
    if (played && !this.feeding) this.stop();
    else if (!this.feeding) this.pauseIfHolding();
  }

  /** The game is no longer where the tape says. */
  protected startOver(error?: Error): void {
    const { inputGate, faults } = this.core.runtime;
    if (this.feeding) inputGate.onRecordingChange?.({ type: 'restart', arrivals: 0, error });
    Object.assign(this, { feeding: false, stepOpen: false, holding: false, isAhead: false, requests: [] });
    this.player.arrivals = 0;
    this.handles.clear();
    this.core.handles.close();
    if (this.played) this.stop();
    else {
      this.watch.end();
      this.tape = this.freshTape();
      this.watch.beginAnew();
    }
    if (error) faults.report(error);
  }

  private freshTape(): Tape {
    this.checker.take(true);
    return new Tape({ step: this.core.clock.stepCount, world: this.keyframer.snapshot() });
  }

  private write(external: Parameters<typeof writeEntry>[2]): void {
    const { stepCount, inStep } = this.core.clock;
    this.tape?.addEntry(writeEntry(this.core, inStep ? stepCount - 1 : stepCount, external));
    this.player.arrivals++;
  }

  private writeWorld(): void {
    const world = this.keyframer.snapshot();
    this.keyframer.isUrgent = !isExact(world);
    this.tape?.addEntry({ step: this.core.clock.stepCount, world });
    this.player.arrivals++;
    this.trim();
  }

  /** With no future left to keep, a pause becomes the world's own. */
  private pauseIfHolding(): void {
    const { clock } = this.core;
    if (this.holding && !clock.pauses.includes('')) {
      this.write({ kind: 'pause', paused: true });
      clock.setPaused(true);
    }
    this.holding = false;
  }

  /** A subscriber that answers a replayed step as it did before must not end the replay. */
  private runCallback(run: () => void): void {
    if (!this.feeding || !this.core.stepper.notifying) {
      run();
      return;
    }
    this.catchUp();
    run();
    const coming = this.tape?.after(this.core.clock.stepCount).slice(this.player.arrivals) ?? [];
    if (this.feeding && coming.some((entry) => 'world' in entry || entry.isSetting) && this.watch.take())
      this.isAhead = true;
  }

  private feedAll(): void {
    this.isFeedingNow = true;
    try {
      this.player.feedUpTo(this.usedTape(), Infinity);
    } finally {
      this.isFeedingNow = false;
      this.isAhead = false;
    }
    // The page's subscribers have answered these arrivals as they did before.
    this.watch.take();
  }

  private extendTape(tape: Tape, step: number, isChanged: boolean): void {
    tape.checks.push(this.checker.next(step));
    if (isChanged) tape.addKeyframe({ step, world: this.keyframer.snapshot(), changed: true });
  }

  private followTape(tape: Tape, step: number, isChanged: boolean): void {
    const { changed, world, step: keyframeStep } = tape.keyframeFor(step);
    const matches = (): boolean => this.checker.matches(tape.checkOf(step));
    if (changed && keyframeStep === step) {
      if (isExact(world) || !isChanged) this.player.playCopy(world);
    } else if (isChanged && step <= tape.importedUntil && matches()) {
      // In format 1, what the page did in mid-step is not in the file.
      tape.addKeyframe({ step, world: this.keyframer.snapshot(), changed: true });
    } else if (isChanged && !this.played) {
      tape.cutAfter({ step: step - 1, arrivals: Infinity });
      this.extendTape(tape, step, true);
      this.cutFuture();
      return;
    }
    if (!matches()) throw leftRecording(tape, step);
  }

  /** A seek that fails is undone. Outside one, the game plays on and the recording starts over. */
  private orStartOver(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (this.seeking || !(error instanceof TickstageError)) throw error;
      this.startOver(error);
    }
  }
}

export function forbidInMatch({ runtime: { inputGate } }: Core): void {
  if (inputGate.journal && !(inputGate.journal instanceof TapeDriver))
    throw new TickstageError('A game in a match cannot be recorded or rewound. The match has export().');
}
