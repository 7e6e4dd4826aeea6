import { defer, finalize, type Observable } from 'rxjs';
import type { AnyEvent } from '../api/game-types.js';
import type { Origins } from '../base/channel.js';
import { Channel } from '../base/channel.js';
import { AgeSet, getOrMake, oldestFirst } from '../base/collections.js';
import { wildcardsFor } from './event-names.js';

export interface TagListener {
  readonly id: number;
  readonly kind: { mayHandle(type: string): boolean };
  /** The `tag.` names that it listens to now. */
  tagNames: readonly string[];
}

/** What a broadcast needs of the dispatcher. */
interface TagDelivery<E> {
  readonly cascade: { readonly cut: Error | null };
  readonly busy: readonly E[];
  relay(label: string, code: () => void): void;
  deliver(me: E, event: AnyEvent): void;
}

export interface Broadcast<E> {
  readonly source: E | undefined;
  readonly args: unknown;
}

/** Broadcasts. Each tag has one subject, and the set of instances whose active states listen to it. */
export class Tags<E extends TagListener> {
  private readonly listeners = new Map<string, AgeSet<E>>();
  readonly subjects = new Map<string, Channel<Broadcast<E>>>();
  /** For inspection. Called just before a broadcast is delivered. */
  onBroadcast?: (name: string, source: E | undefined) => void;

  constructor(
    private readonly dispatcher: TagDelivery<E>,
    private readonly origins: Origins,
  ) {}

  listen(me: E, names: readonly string[]): void {
    const before = me.tagNames;
    if (before.length === 0 && names.length === 0) return;
    me.tagNames = names;
    for (const name of before) if (!names.includes(name)) this.listeners.get(name)?.delete(me);
    for (const name of names) if (!before.includes(name)) getOrMake(this.listeners, name, () => new AgeSet()).add(me);
  }

  broadcast(name: string, source: E | undefined, args: unknown): void {
    const { dispatcher } = this;
    const event = { type: `tag.${name}`, source, args };
    if (dispatcher.cascade.cut) return;
    this.onBroadcast?.(name, source);
    dispatcher.relay(`broadcast "${name}"`, () => {
      for (const me of this.audience(event.type)) dispatcher.deliver(me, event);
      if (!dispatcher.cascade.cut) this.subjects.get(name)?.next({ source, args });
    });
  }

  stream(name: string): Observable<Broadcast<E>> {
    return defer(() => {
      const subject = getOrMake(this.subjects, name, () => new Channel(this.origins));
      return subject.stream.pipe(finalize(() => subject.observed || this.subjects.delete(name)));
    });
  }

  dispose(): void {
    for (const subject of [...this.subjects.values()]) subject.complete();
  }

  audience(type: string): readonly E[] {
    const lists = [type, ...wildcardsFor(type)].flatMap((name) => {
      const listeners = this.listeners.get(name)?.list();
      return listeners?.length ? [listeners] : [];
    });
    // An instance in mid-transition may be entering a state that listens.
    const inTransition = this.dispatcher.busy.filter((me) => me.kind.mayHandle(type));
    if (lists.length <= 1 && inTransition.length === 0) return lists[0] ?? [];
    return [...new Set([...lists.flat(), ...inTransition])].sort(oldestFirst);
  }
}
