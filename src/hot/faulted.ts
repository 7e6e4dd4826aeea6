import { InstanceFault } from '../actors/faults.js';
import { Status } from '../actors/status.js';
import { subscribeStreams } from '../actors/streams.js';
import type { GameInstance } from '../game/instance/instance.js';
import type { World } from '../game/world.js';

const unborn = new WeakSet<object>();

/** Remembers who fails in `create`. Subscribing to `errors$` would keep those errors from the console. */
export function noteUnborn({ runtime: { faults } }: World): void {
  faults.reported.stream.subscribe((thrown) => {
    if (thrown instanceof InstanceFault && thrown.event === 'create') unborn.add(thrown.instance);
  });
}

export function isUnborn(me: GameInstance): boolean {
  return me.faulted && unborn.has(me);
}

/** Gives an instance that failed in `create` its beginning again. */
export function createAgain(me: GameInstance): void {
  const { life, dispatcher } = me.runtime;
  unborn.delete(me);
  me.chart = null;
  life.setStatus(me, Status.faulted, false);
  if (me.kind.hasMachine) life.startMachine(me, true);
  else {
    life.setTable(me, me.kind.stateless);
    dispatcher.deliver(me, { type: 'create' });
  }
  subscribeStreams(me);
}
