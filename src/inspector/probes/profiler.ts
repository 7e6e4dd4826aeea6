import type { View } from '../../browser/index.js';
import type { GameInspection, ViewInspection } from '../../inspection/index.js';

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
  private untimedSteps = Infinity;

  constructor(
    view: View,
    private readonly inspection: GameInspection,
    host: ViewInspection,
  ) {
    inspection.timePhases((name, work) => (name === 'wholeStep' ? this.timeStep(work) : this.time(name, work)));
    host.frames$.subscribe(({ milliseconds }) => {
      const sample = this.samples.at(-1);
      if (!sample || sample.phases.has('render')) return;
      sample.phases.set('render', milliseconds);
      sample.drawCalls = view.stats.drawCalls;
    });
  }

  private time(name: string, work: () => void): void {
    const start = performance.now();
    work();
    add(this.phases, name, performance.now() - start);
  }

  private timeStep(step: () => void): void {
    const { inspection, phases: outer } = this;
    const phases: Costs = new Map();
    const stride = Math.min(inspection.activeCount / TIMED_INSTANCES_PER_STEP, MAX_STEPS_BETWEEN_TIMINGS);
    const counts = !inspection.game.seeking;
    const timesObjects = counts && this.byObject && ++this.untimedSteps >= stride;
    if (timesObjects) this.timeObjects();
    const start = performance.now();
    this.phases = phases;
    try {
      step();
    } finally {
      // A game that rewinds takes steps inside a step.
      this.phases = outer;
      inspection.timeHandlers(null);
    }
    if (!counts || (timesObjects && stride > 1)) return;
    const inPhases = [...phases.values()].reduce((sum, each) => sum + each, 0);
    phases.set('other', Math.max(0, performance.now() - start - inPhases));
    const drawCalls = this.samples.at(-1)?.drawCalls ?? 0;
    keep(this.samples, { phases, instances: inspection.activeCount, drawCalls }, KEPT_SAMPLES);
  }

  /** Time goes to the object whose code is running, and not to one that called it. */
  private timeObjects(): void {
    const costs: Costs = new Map();
    const running: string[] = [];
    let since = 0;
    const charge = (): void => {
      const now = performance.now();
      if (running.length > 0) add(costs, running[running.length - 1], now - since);
      since = now;
    };
    this.inspection.timeHandlers({
      enter(me) {
        charge();
        running.push(me.object.name);
      },
      leave() {
        charge();
        running.pop();
      },
    });
    this.untimedSteps = 0;
    keep(this.objectSamples, costs, KEPT_OBJECT_SAMPLES);
  }
}
