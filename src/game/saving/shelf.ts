import type { Time } from '../../clock/time.js';
import type { GameInstance } from '../instance/instance.js';

/**
 * A seek loads an earlier keyframe and replays from there, which makes younger instances and time sources again.
 * Their handles wait here meanwhile, so that what exists before and after a seek is the same object.
 */
export class Shelf {
  private instances: Map<number, GameInstance> | null = null;

  constructor(private readonly time: Time) {}

  open(): void {
    this.instances = new Map();
    this.time.shelved = new Map();
  }

  /** Takes an instance that a load has dropped. */
  put(me: GameInstance): void {
    if (this.instances) this.instances.set(me.id, me);
    else me.observers?.complete();
  }

  peek({ id, kind }: GameInstance): GameInstance | undefined {
    const shelved = this.instances?.get(id);
    return shelved?.kind === kind ? shelved : undefined;
  }

  /** The handle for a new instance: the shelved one, made like it, or else itself. */
  handleFor(fresh: GameInstance): GameInstance {
    const shelved = this.peek(fresh);
    return shelved ? Object.assign(shelved, fresh, { observers: shelved.observers }) : fresh;
  }

  close(): void {
    for (const me of this.instances?.values() ?? []) if (!me.exists) me.observers?.complete();
    for (const source of this.time.shelved?.values() ?? []) if (source.destroyed) source.complete();
    this.instances = null;
    this.time.shelved = null;
  }
}
