import type { AnyEvent } from '../api/game-types.js';
import type { Origins } from '../base/channel.js';
import { Channel } from '../base/channel.js';
import { getOrMake } from '../base/collections.js';
import { StateChannel } from './state-channel.js';

/** The channels behind one instance's Observables. A load keeps them, so that subscriptions survive it. */
export class Observers {
  readonly states: StateChannel;
  readonly events: Channel<AnyEvent>;
  readonly alarms = new Map<string, Channel<void>>();

  constructor(private readonly origins: Origins) {
    this.states = new StateChannel(origins);
    this.events = new Channel(origins);
  }

  alarm(name: string): Channel<void> {
    return getOrMake(this.alarms, name, () => new Channel(this.origins));
  }

  complete(): void {
    for (const channel of [this.states, this.events, ...this.alarms.values()]) channel.complete();
  }
}
