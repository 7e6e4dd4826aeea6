import type { Clock } from '../clock/clock.js';
import type { CompiledObjects } from './compiled-objects.js';
import type { LiveInstance, RuntimeServices } from './contracts.js';
import { Dispatcher } from './dispatcher.js';
import { Faults } from './faults.js';
import { InputGate } from './input-gate.js';
import { Life } from './life.js';
import { Population } from './population.js';
import { Tags } from './tags.js';
import { HeldPromises } from './xstate/promises.js';

/** All that instances need of a game. */
export class Runtime<E extends LiveInstance = LiveInstance> implements RuntimeServices {
  readonly faults: Faults;
  readonly dispatcher: Dispatcher;
  readonly tags: Tags<LiveInstance>;
  readonly life: Life = new Life(this);
  readonly inputGate: InputGate = new InputGate(() => this.clock.inStep || this.dispatcher.cascade.depth > 0);
  readonly promises = new HeldPromises(this.inputGate);
  readonly population: Population<E>;
  /** The alarms that have fired in this step, as `ID.NAME`. */
  readonly rungAlarms = new Set<string>();
  onChartEvent: RuntimeServices['onChartEvent'];

  constructor(
    readonly clock: Clock,
    readonly kinds: CompiledObjects,
  ) {
    this.population = new Population(kinds);
    this.faults = new Faults(clock.code);
    this.dispatcher = new Dispatcher(this.faults);
    this.tags = new Tags(this.dispatcher, clock.code);
    clock.code.caller = {
      depth: () => this.dispatcher.cascade.depth,
      isOutside: () => this.inputGate.outside,
      report: (error) => this.faults.report(error),
    };
  }
}
