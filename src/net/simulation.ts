import { Subscription } from 'rxjs';
import type { Entity } from '../actors/entity.js';
import type { ExternalEvent, Journal } from '../actors/input-gate.js';
import { skipToLatest } from '../actors/state-channel.js';
import { TickstageError } from '../base/errors.js';
import type { Core } from '../core/core.js';
import type { WorldSnapshot } from '../core/saves.js';
import type { StepWatcher } from '../core/stepper.js';
import { Checker } from '../drivers/checks.js';
import { checkArguments, type EventEntry, feedEntry, writeEntry } from '../drivers/journal-entries.js';
import { restoreWorld } from '../drivers/keyframes.js';
import { holdPageTimers } from '../drivers/page-timers.js';
import { feedFrames } from '../features/input/index.js';
import { type PageEvent, readEvent } from './events.js';
import type { Turn } from './input-log.js';
import type { PageEdits } from './page-edits.js';
import { exactSnapshot } from './rules.js';
import type { AllowedEvents } from './types.js';

/** A small world is hashed after every step, and a large one this often. */
const HASH_EVERY = 60;
const PAGE_KINDS = ['send', 'broadcast', 'command', 'pause'];

/** One step as it was last played. */
export interface Played {
  /** The match's count, which goes on when the game has ended. */
  readonly step: number;
  readonly turns: readonly Turn[];
  /** Its lines of a recording's journal. Undefined if the game took no step. */
  entries?: EventEntry[];
  /** As in a recording: the world's hash, or a negative number where that would cost too much. */
  check: number;
  /** There is one wherever there is a hash. */
  snapshot?: WorldSnapshot;
  /** What the page is told once the step is confirmed. */
  readonly reports: (() => void)[];
}

/** What a match has, and a referee lacks. */
interface Page {
  readonly edits: PageEdits;
  send(event: PageEvent): void;
  replacedWorld(): void;
}

type Around = NonNullable<Core['clock']['code']['around']>;

/** Drives a game for a match or a referee, and keeps everything else from changing it. */
export class Simulation implements Journal, StepWatcher {
  readonly feeding = false;
  readonly holding = false;
  /** While steps are played again. */
  seeking = false;
  /** The step that is being played. */
  current: Played | undefined;
  private isFeedingFrames = false;
  private isLoading = false;
  private readonly drawFaults: unknown[] = [];
  private readonly checker: Checker;
  private readonly subscription = new Subscription();

  constructor(
    readonly core: Core,
    private readonly allow: AllowedEvents,
    private readonly page?: Page,
  ) {
    const { runtime, stepper, clock, loaded } = core;
    this.checker = new Checker(core);
    runtime.inputGate.journal = this;
    stepper.watcher = this;
    if (page) clock.code.around = (origin, run) => (origin === 'page' ? page.edits.run(true, run) : run());
    clock.code.owning(this.subscription, () => {
      loaded.stream.subscribe(() => this.isLoading || page?.replacedWorld());
      // What goes wrong in a predicted step may never have happened.
      runtime.faults.reported.stream.subscribe((fault) => {
        if (this.current && clock.drawing) this.drawFaults.push(fault);
        else this.current?.reports.push(() => runtime.faults.report(fault));
      });
    });
  }

  /** Takes the world as it is, or that of a save, for the end of that step. */
  begin(step: number, save?: string): Played {
    this.isLoading = true;
    try {
      this.asWorld(() => save !== undefined && restoreWorld(this.core, save));
    } finally {
      this.isLoading = false;
    }
    return { step, turns: [], check: this.checker.take(true), snapshot: exactSnapshot(this.core), reports: [] };
  }

  play(step: number, turns: readonly Turn[], draw: boolean): Played {
    const { clock, runtime } = this.core;
    const played: Played = { step, turns, check: -1, reports: [] };
    this.current = played;
    runtime.faults.muted = true;
    try {
      if (!this.core.game.ended) this.asWorld(() => clock.code.as('handler', () => this.takeStep(played, draw)));
    } finally {
      this.current = undefined;
      runtime.faults.muted = false;
    }
    for (const fault of this.drawFaults.splice(0)) runtime.faults.report(fault);
    played.check = this.checker.take(step % HASH_EVERY === 0);
    if (played.check >= 0) played.snapshot = exactSnapshot(this.core);
    if (this.seeking) this.page?.edits.redo();
    return played;
  }

  /** Goes back to a snapshot and runs `playAgain`. As in a seek, the page sees only the result. */
  rollBack(snapshot: WorldSnapshot, playAgain: () => void): void {
    const { core } = this;
    const deferred = new Map<object, () => void>();
    const releaseTimers = holdPageTimers(core);
    const defer: Around = (origin, run, key) => {
      if (origin !== 'page') run();
      else if (key) deferred.set(key, run);
    };
    this.seeking = true;
    // An instance that is spawned again keeps its handle.
    core.handles.open(new Map(), new Map());
    try {
      this.within(defer, () =>
        this.asWorld(() => {
          core.saves.restore(snapshot);
          this.page?.edits.redo();
          playAgain();
        }),
      );
    } finally {
      core.handles.close();
      this.seeking = false;
      releaseTimers();
    }
    for (const key of deferred.keys()) skipToLatest(key);
    for (const run of deferred.values()) run();
  }

  /** For a rollback that no step follows. The game's own code has heard that the step is over. */
  notifyPage(): void {
    this.within(
      (origin, run) => origin === 'page' && run(),
      () => this.core.stepper.notify(),
    );
  }

  stop(): void {
    const { runtime, stepper, clock } = this.core;
    clock.code.around = null;
    runtime.inputGate.journal = null;
    stepper.watcher = null;
    this.subscription.unsubscribe();
  }

  admit(external: ExternalEvent): boolean {
    // Only this machine has drawn that step, so the instance must go on.
    if (external.kind === 'drawFault') return false;
    // Of logic that an action spawns inline, which `createMatch` cannot see. It settles on no machine.
    if (external.kind === 'promise') {
      const { name } = (external.to as Entity).kind;
      throw new TickstageError(`A match cannot roll back the promise of object "${name}".`, {
        code: 'cannot-roll-back',
      });
    }
    if (this.isFeedingFrames) this.write(external);
    else if (this.core.clock.code.current === 'page') return this.divert(external);
    return true;
  }

  admitInside(external: ExternalEvent): boolean {
    return this.core.clock.code.current !== 'page' || this.divert(external);
  }

  catchUp(): void {}

  beforeStep(): boolean {
    if (this.current) return true;
    throw new TickstageError('This game is in a match. Call match.tick() in place of game.step().');
  }

  afterStep(): void {}

  private asWorld(work: () => void): void {
    if (this.page) this.page.edits.run(false, work);
    else work();
  }

  private within(around: Around, work: () => void): void {
    const { code } = this.core.clock;
    const outer = code.around;
    code.around = around;
    try {
      work();
    } finally {
      code.around = outer;
    }
  }

  /** What the page sends happens in a later step, on every machine. */
  private divert(external: ExternalEvent): false {
    if (!PAGE_KINDS.includes(external.kind)) {
      throw new TickstageError(
        'An invoked actor got an event from outside the game, which the other players would not get. In a match, ' +
          "run it on game.scheduler, or send the event to the actor's instance.",
        { code: 'event-refused' },
      );
    }
    if (external.kind === 'command') checkArguments(this.core, external);
    this.page?.send(external as PageEvent);
    return false;
  }

  private write(external: ExternalEvent): EventEntry {
    const entry = writeEntry(this.core, this.core.clock.stepCount, external);
    this.current?.entries?.push(entry);
    return entry;
  }

  private takeStep(played: Played, draw: boolean): void {
    const { core } = this;
    played.entries = [];
    for (const [player, { event }] of played.turns.entries()) {
      const external = event && readEvent(core, event, player, this.allow);
      try {
        if (external) feedEntry(core, this.write(external));
      } catch (error) {
        core.runtime.faults.report(error);
      }
    }
    this.isFeedingFrames = true;
    feedFrames(
      core.game,
      played.turns.map(({ frame }) => frame),
    );
    this.isFeedingFrames = false;
    if (core.game.ended) played.entries = undefined;
    else core.stepper.step(draw);
  }
}
