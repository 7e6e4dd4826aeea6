import type { Game } from '../api/game.js';
import { onlyKeys, positive, whole } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import { coreOf } from '../core/core.js';
import { reading } from '../state/envelope.js';
import { restoreWorld } from './keyframes.js';
import { Recorder } from './recorder.js';
import type { Recording, RecordOptions } from './recording.js';
import { forbidInMatch } from './tape-driver.js';
import { readTape } from './tape-file.js';

/** Starts recording a game, so that it can be rewound and exported. A game has one recording: asking again returns it. */
export function record(game: Game, options: RecordOptions = {}): Recording {
  const core = coreOf(game);
  onlyKeys(options, ['maxBytes', 'keyframeEvery'], 'record');
  positive(options.maxBytes ?? 1, 'The maxBytes of record');
  whole(options.keyframeEvery ?? 1, 'The keyframeEvery of record', 1);
  core.stepper.forbidInStep('record');
  const { journal } = core.runtime.inputGate;
  if (journal instanceof Recorder && journal.isReplay)
    throw new TickstageError('Cannot record while a replay runs. Stop that first.');
  const recorder = journal instanceof Recorder ? journal : new Recorder(core, options);
  recorder.handedOut = true;
  return recorder;
}

/** The game's running recording or replay, whoever started it. Unlike `record`, it starts none and keeps none alive. */
export function recordingOf(game: Game): Recording | undefined {
  const { journal } = coreOf(game).runtime.inputGate;
  return journal instanceof Recorder ? journal : undefined;
}

/**
 * Loads an exported recording, and feeds its journal to the game as that steps. Live input is ignored until it
 * ends, and a step that differs from the recording is a fault that names the step.
 */
export function replay(game: Game, text: string): Recording {
  const core = coreOf(game);
  core.stepper.forbidInStep('replay');
  forbidInMatch(core);
  const tape = reading('recording', () => readTape(text, core.version));
  restoreWorld(core, tape.keyframes[0].world);
  const { journal } = core.runtime.inputGate;
  if (journal instanceof Recorder) journal.stop();
  if (core.clock.stepCount !== tape.firstStep)
    throw new TickstageError('This recording does not start where its save does.');
  return new Recorder(core, {}, tape);
}
