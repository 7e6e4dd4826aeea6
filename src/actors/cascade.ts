import { TickstageError } from '../base/errors.js';

/** How deep events may nest: well short of overflowing the JavaScript stack. */
const MAX_DEPTH = 1000;
/** A machine's transition takes about as much stack as this many handlers. */
export const TRANSITION_DEPTH = 3;
/** How many events an instance may send itself in one go. They are queued, so the depth limit misses them. */
export const MAX_SELF_SENT = 10_000;
const SHOWN_EVENTS = 8;

interface Recipient {
  readonly id: number;
  readonly kind: { readonly name: string };
}

/** Watches events that cause events, and cuts off a chain that never ends. */
export class Cascade {
  depth = 0;
  /** The error, until the stack has unwound. Events are dropped meanwhile, or a branching chain would go on. */
  cut: Error | null = null;
  private readonly chain: string[] = [];

  enter(me: Recipient | null, type: string): void {
    if (++this.depth <= MAX_DEPTH - SHOWN_EVENTS * (TRANSITION_DEPTH + 1)) return;
    this.note(me, type);
    if (this.depth > MAX_DEPTH) throw this.cutOff();
  }

  /** Returns whether the cascade is over. */
  leave(): boolean {
    if (--this.depth > 0) return false;
    this.cut = null;
    if (this.chain.length > 0) this.chain.length = 0;
    return true;
  }

  note(me: Recipient | null, type: string): void {
    if (this.chain.push(me ? `"${type}" to ${me.kind.name} ${me.id}` : type) > SHOWN_EVENTS) this.chain.shift();
  }

  cutOff(): Error {
    this.cut ??= new TickstageError(
      `A cascade of events never ends, and was cut off: … → ${this.chain.join(' → ')}. ` +
        'Break the loop with a guard, or wait a step with sendLater.',
    );
    return this.cut;
  }
}
