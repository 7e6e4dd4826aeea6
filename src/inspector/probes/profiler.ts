import type { Entity } from '../../actors/entity.js';
import type { Frames } from '../../browser/frame-loop.js';
import type { View } from '../../browser/view.js';
import type { StepWatcher } from '../../game/stepper.js';
import type { World } from '../../game/world.js';
import { intercept } from './intercept.js';

/** Milliseconds by name. */
export type Costs = Map<string, number>;

export interface Sample {
  /** By phase, then `recording`, `other` for the rest of the step, and `render` for the first frame that showed it. */
  readonly phases: Costs;
  readonly instances: number;
  drawCalls: number;
}

export const KEPT_SAMPLES = 180;
const KEPT_OBJECT_SAMPLES = 120;
/** Timing each instance costs more than most handlers do, so a larger world has it done in fewer of its steps. */
const TIMED_INSTANCES_PER_STEP = 1000;
const MAX_STEPS_BETWEEN_TIMINGS = 30;

function add(costs: Costs, name: string, milliseconds: number): void {
  costs.set(name, (costs.get(name) ?? 0) + milliseconds);
}

function keep<T>(list: T[], item: T, most: number): void {
  if (list.push(item) > most) list.shift();
}

/** Times steps by phase and, while `byObject` is set, by object. */
export class Profiler {
  readonly samples: Sample[] = [];
  readonly objectSamples: Costs[] = [];
  byObject = false;
  private phases: Costs = new Map();
  private timedWatcher: StepWatcher | null = null;
  private untimedSteps = Infinity;

  constructor(
    view: View,
    private readonly world: World,
    frames: Frames,
    private readonly signal: AbortSignal,
  ) {
    intercept(world.stepper, 'step', (step, draw) => this.timeStep(() => step(draw)), signal);
    intercept(world.clock, 'emit', (emit, phase) => this.time(phase, () => emit(phase)), signal);
    intercept(
      frames,
      'show',
      (show, lag) => {
        const start = performance.now();
        show(lag);
        const sample = this.samples.at(-1);
        if (!sample || sample.phases.has('render')) return;
        sample.phases.set('render', performance.now() - start);
        sample.drawCalls = view.stats.drawCalls;
      },
      signal,
    );
  }

  private time(name: string, work: () => void): void {
    const start = performance.now();
    work();
    add(this.phases, name, performance.now() - start);
  }

  /** The inspector may have started the recording itself, so its cost must not pass for the game's. */
  private timeRecording(): void {
    const { watcher } = this.world.stepper;
    if (!watcher || watcher === this.timedWatcher) return;
    this.timedWatcher = watcher;
    intercept(watcher, 'afterStep', (afterStep) => this.time('recording', afterStep), this.signal);
  }

  private timeStep(step: () => void): void {
    this.timeRecording();
    const { door, population } = this.world.runtime;
    const outer = this.phases;
    const phases: Costs = new Map();
    const stride = Math.min(population.everyone.count / TIMED_INSTANCES_PER_STEP, MAX_STEPS_BETWEEN_TIMINGS);
    const counts = !door.keeper?.seeking;
    const timing = counts && this.byObject && ++this.untimedSteps >= stride ? this.timeObjects() : undefined;
    const start = performance.now();
    this.phases = phases;
    try {
      step();
    } finally {
      // A game that rewinds takes steps inside a step.
      this.phases = outer;
      timing?.abort();
    }
    if (!counts || (timing && stride > 1)) return;
    const inPhases = [...phases.values()].reduce((sum, each) => sum + each, 0);
    phases.set('other', Math.max(0, performance.now() - start - inPhases));
    const drawCalls = this.samples.at(-1)?.drawCalls ?? 0;
    keep(this.samples, { phases, instances: population.everyone.count, drawCalls }, KEPT_SAMPLES);
  }

  /** Until the result is aborted, time goes to the object whose code is running, and not to one that called it. */
  private timeObjects(): AbortController {
    const { dispatcher } = this.world.runtime;
    const timing = new AbortController();
    const costs: Costs = new Map();
    let running: string | undefined;
    let since = 0;
    const turnTo = (name: string | undefined): void => {
      if (name === running) return;
      const now = performance.now();
      if (running !== undefined) add(costs, running, now - since);
      running = name;
      since = now;
    };
    const charge = (me: Entity, work: () => void): void => {
      const caller = running;
      turnTo(me.kind.name);
      try {
        work();
      } finally {
        turnTo(caller);
      }
    };
    const around = <Rest extends unknown[]>(original: (me: Entity, ...rest: Rest) => void, me: Entity, ...rest: Rest) =>
      charge(me, () => original(me, ...rest));
    intercept(dispatcher, 'follow', around, timing.signal);
    intercept(dispatcher, 'run', around, timing.signal);
    intercept(dispatcher, 'draw', around, timing.signal);
    intercept(dispatcher, 'checkAlways', around, timing.signal);
    intercept(
      dispatcher,
      'followEach',
      (followEach, instances, ...rest) => {
        for (const run of runsOfOneKind(instances)) charge(run[0], () => followEach(run, ...rest));
      },
      timing.signal,
    );
    this.untimedSteps = 0;
    keep(this.objectSamples, costs, KEPT_OBJECT_SAMPLES);
    return timing;
  }
}

/** The same instances in the same order, cut wherever the object changes. */
function runsOfOneKind(instances: readonly Entity[]): Entity[][] {
  const runs: Entity[][] = [];
  for (const me of instances) {
    const run = runs.at(-1);
    if (run?.[0].kind === me.kind) run.push(me);
    else runs.push([me]);
  }
  return runs;
}
