import type { StateValue } from 'xstate';
import type { AnyInstance } from '../api/instance.js';
import type { Origins } from '../base/channel.js';
import { Channel } from '../base/channel.js';
import { messageOf, TickstageError } from '../base/errors.js';

/** What an error says about its instance. */
interface FaultSource {
  readonly id: number;
  readonly kind: { readonly name: string; readonly hasMachine: boolean };
  readonly state: StateValue;
}

/** What `game.errors$` emits when an instance's code throws. The thrown value is its `cause`. */
export class InstanceFault extends TickstageError {
  override name = 'InstanceFault';
  declare readonly instance: AnyInstance;
  /** The name of the instance's object. */
  readonly object: string;
  readonly id: number;
  readonly state: StateValue;
  /** The name of the event that it was handling. */
  readonly event: string;
  readonly step: number;

  /** @internal */
  constructor(entity: FaultSource, event: string, step: number, cause: unknown) {
    const state = entity.kind.hasMachine ? ` in state ${JSON.stringify(entity.state)}` : '';
    const who = `Object "${entity.kind.name}" (id ${entity.id})${state}`;
    super(`${who} failed on "${event}" in step ${step}: ${messageOf(cause)}`, { cause });
    // Not enumerable, or printing the error would print the whole world.
    Object.defineProperty(this, 'instance', { value: entity });
    this.object = entity.kind.name;
    this.id = entity.id;
    this.state = entity.state;
    this.event = event;
    this.step = step;
  }
}

/** Errors on their way to `errors$` or, when nobody listens there, to the end of the step. */
export class Faults {
  readonly errors: Channel<Error>;
  /** While a recording seeks: what goes wrong then has been reported before. */
  muted = false;
  /** Emits every error, muted ones too. Unlike `errors`, listening here does not count as handling them. */
  readonly reported = new Channel<unknown>();
  unheard: Error[] = [];

  constructor(origins: Origins) {
    this.errors = new Channel(origins);
  }

  /** Reports a problem that stops nothing. Without a subscriber it is logged, not thrown. */
  warn(message: string, code: string): void {
    if (this.errors.observed) this.report(new TickstageError(message, { code }));
    else if (!this.muted) console.warn(message);
  }

  report(thrown: unknown): void {
    this.reported.next(thrown);
    if (this.muted) return;
    const error = thrown instanceof Error ? thrown : new TickstageError(String(thrown), { cause: thrown });
    if (this.errors.observed) this.errors.next(error);
    else this.unheard.push(error);
  }

  throwUnheard(): void {
    if (this.unheard.length === 0) return;
    const errors = this.unheard;
    this.unheard = [];
    if (errors.length === 1) throw errors[0];
    throw new AggregateError(errors, `${errors[0].message} (and ${errors.length - 1} more)`, {
      cause: errors[0].cause,
    });
  }
}
