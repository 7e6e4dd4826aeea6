import { type ActorLogic, type AnyEventObject, assign, createMachine, type Snapshot } from 'xstate';
import { instanceOf } from '../actors/xstate/instance-actor.js';
import type { Untyped } from '../api/game-types.js';
import type { AnyInstance } from '../api/instance.js';
import { checkSteps } from './check.js';
import { start } from './plugin.js';
import { SEQUENCE_OVER } from './runner.js';
import type { SequenceOutcome, Step } from './steps.js';

/** What `fromSequence` returns. */
export type SequenceLogic<Input> = ActorLogic<
  Snapshot<{ outcome: SequenceOutcome }>,
  AnyEventObject,
  Input,
  Untyped,
  Untyped
>;

/**
 * A sequence for a state's `invoke`, whose `id` becomes the sequence's. Leaving the state cancels it. `onDone` comes
 * however else it ends, with `{ outcome }` as its output.
 */
export function fromSequence<Input = Untyped>(
  steps: readonly Step[] | ((me: AnyInstance, input: Input) => readonly Step[]),
): SequenceLogic<Input> {
  if (typeof steps !== 'function') checkSteps(steps);
  // A machine, because a load starts any other logic again.
  return createMachine({
    meta: { isBuiltIn: true },
    context: { outcome: null },
    entry({ self, event }: Untyped) {
      const me = instanceOf(self);
      // XState's own ids hold the state's path, which two machines of one instance may share.
      const id = /^\d+[.:]/.test(self.id) ? undefined : self.id;
      start(me as Untyped, typeof steps === 'function' ? steps(me, event.input) : steps, id, self.sessionId);
    },
    initial: 'running',
    states: {
      running: {
        on: { [SEQUENCE_OVER]: { target: 'over', actions: assign(({ event }) => ({ outcome: event.outcome })) } },
      },
      over: { type: 'final' },
    },
    output: ({ context }: Untyped) => ({ outcome: context.outcome }),
  }) as Untyped;
}
