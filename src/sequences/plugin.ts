import { Entity } from '../actors/entity.js';
import type { AnyInstance } from '../api/instance.js';
import type { Plugin } from '../api/plugin.js';
import { label, onlyKeys } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import { definePlugin } from '../core/plugin.js';
import { worldOf } from '../game/game.js';
import type { GameInstance } from '../game/instance/instance.js';
import { checkSteps } from './check.js';
import { describe } from './progress.js';
import { Runner, type SequenceState } from './runner.js';
import type { SequenceOutcome, SequenceStatus, SequenceWait, Step } from './steps.js';

const plugin = /* @__PURE__ */ definePlugin({
  name: 'sequences',
  state: { runs: {}, unnamed: 0 } as SequenceState,
  setup({ game, state, system, command, on }) {
    const runner = new Runner(worldOf(game), state);
    system({ name: 'sequences.cancel', before: 'motion', runsWhilePaused: true }, () => runner.dropOrphans());
    system({ after: 'motion', runsWhilePaused: true }, () => runner.step());
    on('restore', () => runner.listenAnew());
    on('dispose', () => runner.stopListening());
    return {
      start: command('start', (me: GameInstance, steps: readonly Step[], id?: string, invoker?: string) =>
        runner.start(me, steps, id, invoker),
      ),
      end: command('end', (me: GameInstance, id: string | undefined, outcome: SequenceOutcome) => {
        for (const run of runner.runsOf(me, id)) runner.end(run, outcome);
      }),
      statusOf: (me: GameInstance): SequenceStatus[] =>
        runner.runsOf(me).map(({ id, root }) => {
          const { tasks = [] } = root;
          const at = tasks.findIndex(({ status }) => status !== 'done');
          return { id, step: at < 0 ? tasks.length : at + 1, steps: tasks.length, doing: describe(root, me) };
        }),
    };
  },
});

/** Runs a game's sequences. List it in `createGame({ plugins })`. */
export const sequences: Plugin = plugin;

function instanceOf(me: unknown, use: string): GameInstance {
  if (me instanceof Entity) return me as GameInstance;
  throw new TickstageError(`${use} needs an instance first, but got ${String(me)}.`);
}

/** `invoker` is the `sessionId` of an actor that the sequence ends with. */
export function start(me: GameInstance, steps: readonly Step[], id?: string, invoker?: string): string | undefined {
  checkSteps(steps);
  return me.game.plugin(plugin).start(me, steps, id, invoker);
}

/**
 * Starts a sequence for an instance, in place of any of its own with the same id. The instance gets `sequenceEnd.ID`
 * when it has finished or been skipped, and otherwise `sequenceCancelled.ID` or `sequenceReplaced.ID`.
 */
export function startSequence(me: AnyInstance, steps: readonly Step[], options: { id?: string } = {}): SequenceWait {
  onlyKeys(options, ['id'], 'startSequence');
  const id = label(options.id, 'The id of a sequence');
  return { until: `sequenceEnd.${start(instanceOf(me, 'startSequence'), steps, id) ?? id}`, from: me };
}

function end(me: GameInstance, id: string | undefined, outcome: SequenceOutcome): void {
  me.game.plugin(plugin).end(me, label(id, 'The id of a sequence'), outcome);
}

/** Stops an instance's sequence where it stands, with its moves and tweens. Without an id, it stops them all. */
export function cancelSequence(me: AnyInstance, id?: string): void {
  end(instanceOf(me, 'cancelSequence'), id, 'cancelled');
}

/** Does at once all that is left of an instance's sequence, but for waits and sounds. Without an id, it skips them all. */
export function skipSequence(me: AnyInstance, id?: string): void {
  end(instanceOf(me, 'skipSequence'), id, 'skipped');
}

/** Where each of an instance's sequences stands. */
export function sequencesOf(me: AnyInstance): SequenceStatus[] {
  return me.game.plugin(plugin).statusOf(instanceOf(me, 'sequencesOf'));
}
