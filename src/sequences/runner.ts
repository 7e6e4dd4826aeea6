import type { Subscription } from 'rxjs';
import type { Actor } from '../actors/xstate/internals.js';
import { noteStarted, tellStopped } from '../features/tweens/index.js';
import type { GameInstance } from '../game/instance/instance.js';
import type { World } from '../game/world.js';
import { listen } from './listening.js';
import { plan } from './plan.js';
import { advance, countDown, skipTask, stop } from './progress.js';
import type { SequenceOutcome, Step } from './steps.js';
import type { Run } from './task.js';

export interface SequenceState {
  /** By the id of their instance, which puts the oldest instance first. */
  runs: Record<number, Run[]>;
  /** Numbers the sequences that have no id. */
  unnamed: number;
}

/** What the actor of an invoked sequence is sent. */
export const SEQUENCE_OVER = 'sequence.over';

function invokerOf({ owner, invoker }: Run): Actor | undefined {
  for (const child of owner?.chart?.offspring ?? [])
    if (child.sessionId === invoker && child._snapshot.status === 'active') return child;
  return undefined;
}

/** Its instance is gone, or the state that invoked it has been left. A faulted instance's state comes back with a load. */
function isOrphan(run: Run): boolean {
  const { owner, invoker } = run;
  return !owner?.exists || (invoker !== undefined && !owner.faulted && !invokerOf(run));
}

/** Starts, advances and ends the sequences of one game. */
export class Runner {
  private readonly subscriptions = new Map<Run, Subscription>();

  constructor(
    private readonly world: World,
    private readonly state: SequenceState,
  ) {}

  runsOf(me: GameInstance, id?: string): Run[] {
    return (this.state.runs[me.id] ?? []).filter((run) => id === undefined || run.id === id);
  }

  start(me: GameInstance, steps: readonly Step[], given: string | undefined, invoker?: string): string {
    const id = given ?? `#${this.state.unnamed + 1}`;
    const run: Run = { id, owner: me, root: plan(me, steps, id), ...(invoker && { invoker }) };
    if (given === undefined) this.state.unnamed++;
    if (!me.exists) return id;
    for (const old of this.runsOf(me)) if (isOrphan(old)) this.end(old, 'cancelled');
    const [replaced] = this.runsOf(me, id);
    if (replaced) this.remove(replaced);
    this.state.runs[me.id] = [...this.runsOf(me), run];
    this.listenFor(run);
    noteStarted(me, 'sequence', `.${id}`);
    if (replaced) {
      stop(replaced.root);
      this.tell(replaced, 'sequenceReplaced', 'cancelled');
    }
    // Even one that is done by now ends only in its turn, so that its caller can begin to wait for it.
    this.proceed(run);
    return id;
  }

  end(run: Run, outcome: SequenceOutcome): void {
    if (!this.has(run)) return;
    const skips = outcome === 'skipped' && !isOrphan(run);
    this.remove(run);
    const me = run.owner as GameInstance;
    if (skips) this.world.runtime.dispatcher.run(me, `sequence ${run.id}`, () => skipTask(run.root, () => me.exists));
    stop(run.root);
    this.tell(run, outcome === 'cancelled' ? 'sequenceCancelled' : 'sequenceEnd', outcome);
  }

  /** Before motion, so that a move takes no step more once its state has been left. */
  dropOrphans(): void {
    for (const run of this.all()) if (isOrphan(run)) this.end(run, 'cancelled');
  }

  step(): void {
    const runs = this.all().filter(({ owner }) => owner?.updatesThisStep);
    for (const { root } of runs) countDown(root);
    for (const run of runs) if (this.proceed(run)) this.end(run, 'finished');
  }

  /** After a load or restore. */
  listenAnew(): void {
    this.stopListening();
    for (const run of this.all()) this.listenFor(run);
  }

  stopListening(): void {
    for (const subscription of this.subscriptions.values()) subscription.unsubscribe();
    this.subscriptions.clear();
  }

  private all(): Run[] {
    return Object.values(this.state.runs).flat();
  }

  private has(run: Run): boolean {
    return run.owner ? this.state.runs[run.owner.id]?.includes(run) === true : this.all().includes(run);
  }

  /** Returns whether it is done. What a step throws faults the sequence's instance. */
  private proceed(run: Run): boolean {
    const me = run.owner as GameInstance;
    let isDone = false;
    this.world.runtime.dispatcher.run(me, `sequence ${run.id}`, () => {
      isDone = advance(run.root, () => me.receivesEvents && this.has(run) && !isOrphan(run));
    });
    return isDone;
  }

  private listenFor(run: Run): void {
    // As the world's own code, even if the page has started it: a seek hides its steps from the page's subscribers.
    this.world.clock.code.as('handler', () => {
      const subscription = listen(run);
      if (subscription) this.subscriptions.set(run, subscription);
    });
  }

  private remove(run: Run): void {
    const { runs } = this.state;
    const key = run.owner?.id ?? Number(Object.keys(runs).find((each) => runs[Number(each)].includes(run)));
    runs[key] = runs[key].filter((each) => each !== run);
    if (runs[key].length === 0) delete runs[key];
    this.subscriptions.get(run)?.unsubscribe();
    this.subscriptions.delete(run);
  }

  private tell(run: Run, type: string, outcome: SequenceOutcome): void {
    const { owner, id } = run;
    // A state that has been left knows why, and the next may have a sequence of the same id.
    if (!owner || isOrphan(run)) return;
    const invoker = invokerOf(run);
    tellStopped(owner, `${type}.${id}`, { outcome });
    if (invoker?._snapshot.status === 'active') invoker._send({ type: SEQUENCE_OVER, outcome });
  }
}
