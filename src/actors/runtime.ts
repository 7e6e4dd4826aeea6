import type { Clock } from '../clock/clock.js';
import { Dispatcher } from './dispatcher.js';
import { Door } from './door.js';
import type { Entity } from './entity.js';
import { Faults } from './faults.js';
import type { Kinds } from './kinds.js';
import { Life } from './life.js';
import { Population } from './population.js';
import { Tags } from './tags.js';
import { HeldPromises } from './xstate/promises.js';

/** All that instances need of a game. */
export class Runtime<E extends Entity = Entity> {
  readonly faults = new Faults();
  readonly dispatcher = new Dispatcher(this.faults);
  readonly tags = new Tags(this.dispatcher);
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
  }
}
