import type { Clock } from '../clock/clock.js';
import type { LiveInstance, RuntimeServices } from './contracts.js';
import { Dispatcher } from './dispatcher.js';
import { Door } from './door.js';
import { Faults } from './faults.js';
import type { Kinds } from './kinds.js';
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
  readonly door: Door = new Door(() => this.clock.inStep || this.dispatcher.cascade.depth > 0);
  readonly promises = new HeldPromises(this.door);
  readonly population: Population<E>;
  /** The alarms that have fired in this step, as `ID.NAME`. */
  readonly rungAlarms = new Set<string>();

  constructor(
    readonly clock: Clock,
    readonly kinds: Kinds,
  ) {
    this.population = new Population(kinds);
    this.faults = new Faults(clock.code);
    this.dispatcher = new Dispatcher(this.faults);
    this.tags = new Tags(this.dispatcher, clock.code);
    clock.code.caller = {
      depth: () => this.dispatcher.cascade.depth,
      isOutside: () => this.door.outside,
      report: (error) => this.faults.report(error),
    };
  }
}
