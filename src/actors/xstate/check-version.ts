import { createActor, createMachine, or, stopChild } from 'xstate';
import type { Untyped } from '../../api/game-types.js';
import { TickstageError } from '../../base/errors.js';

/** Refuses an XState that lacks an internal which the bridge uses, or that no longer calls one which it replaces. */
export function checkXState(): void {
  const need = (owner: Untyped, names: string): void => {
    for (const name of names.split(' ')) if (owner?.[name] === undefined) throw new Error(`"${name}" has changed`);
  };
  try {
    const machine: Untyped = createMachine({ after: { 1: {} }, invoke: { src: createMachine({}) } });
    const actor: Untyped = createActor(machine);
    const { system } = actor;
    need(machine, '__xstatenode options _getPreInitialState getTransitionData');
    need(actor, '_deferred _send _stop _error _reportError _complete update options');
    need(actor.mailbox, 'enqueue');
    need(actor._snapshot, '_nodes historyValue');
    need(or([]), 'check guards');
    need(stopChild(''), 'resolve execute');
    const called: Record<string, true> = {};
    const watch = (owner: Untyped, name: string, stock = owner[name]): void => {
      owner[name] = (...args: unknown[]) => {
        called[name] = true;
        return stock.apply(owner, args);
      };
    };
    system.scheduler = {};
    for (const name of ['schedule', 'cancelAll']) watch(system.scheduler, name, () => {});
    watch(system, '_relay');
    watch(system, '_sendInspectionEvent');
    watch(actor._actorScope, 'actionExecutor');
    watch(actor, '_send');
    need(system, '_bookId');
    // Or XState would throw what goes wrong on a timer.
    actor.subscribe({ error: () => {} });
    actor.start().send({ type: 'probe' });
    actor.stop();
    need(called, 'schedule cancelAll _relay _sendInspectionEvent actionExecutor _send');
  } catch (cause) {
    throw new TickstageError(`Tickstage cannot run on this version of XState: ${(cause as Error).message}.`, {
      cause,
      code: 'xstate-unsupported',
      advice: ' Install xstate@5.33.4, or update Tickstage.',
    });
  }
}
