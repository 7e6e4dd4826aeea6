import { childAt } from '../../actors/xstate/internals.js';
import { TickstageError } from '../../base/errors.js';
import type { Capture, Purpose, Saves } from '../../core/saves.js';
import type { Features } from '../features.js';
import type { GameInstance } from '../instance/instance.js';
import { checkedInstance } from '../instance/saved-fields.js';
import { buildInstance, InstanceCapturer } from '../instance/saved-instance.js';
import { Restorer, restoreInto } from '../snapshots/restore.js';
import { StateSnapshot } from '../snapshots/snapshot.js';
import { captureWorld, writeCapture } from './capture.js';
import { loadWorld, prepareText } from './load.js';
import type { Handles } from './references.js';
import { referTo, resolveIn } from './references.js';
import { hashWorld } from './world-hash.js';

/** The file format, as the core's drivers see it. */
export function savesOf(world: Features<GameInstance>, blankFork: () => Features<GameInstance>): Saves {
  const { runtime, time } = world;
  const capture = (purpose: Purpose): Capture => {
    world.ensureStarted();
    return captureWorld(world, purpose);
  };
  const running: Handles = {
    find: (id) => runtime.population.byId.get(id as number),
    gone: (record) =>
      buildInstance(world, { ...checkedInstance(record, 'an instance'), destroyed: true }, world.rooms.current),
    actor: (me, path) => childAt(me.ensureChart().root, path),
    source(saved) {
      const id = typeof saved === 'number' ? saved : (saved as { id: number })?.id;
      return time.sources.get(id) ?? time.retired.get(id)?.deref();
    },
  };
  return {
    capture,
    snapshot() {
      world.stepper.forbidInStep('snapshot');
      world.ensureStarted();
      return runtime.inputGate.inside(() => new StateSnapshot(world));
    },
    restore: (snapshot) => restoreInto(world, snapshot as StateSnapshot),
    textOf(snapshot) {
      const { problem, code } = snapshot as StateSnapshot;
      if (problem) throw new TickstageError(`Cannot save ${problem}.`, { code: 'unsavable' });
      // In a copy whose code is never started, so that no promise is asked again.
      const copy = blankFork();
      new Restorer(copy, snapshot as StateSnapshot).putBack();
      const captured = captureWorld(copy, 'save');
      captured.data.code = code;
      const text = writeCapture(copy, captured);
      copy.plugins.dispose();
      return text;
    },
    write: (captured) => writeCapture(world, captured),
    hash() {
      world.ensureStarted();
      return hashWorld(world);
    },
    load: (text, mode) => loadWorld(world, text, mode),
    check: (text) => void prepareText(world, text, 'exact'),
    references() {
      const capturer = new InstanceCapturer(world, 'carry');
      return {
        refer: referTo(world, capturer),
        capture: (me) => capturer.capture(me as GameInstance),
        shared: () => ({
          globals: { ...world.globals },
          plugins: world.plugins.saver.capture(true),
          room: world.rooms.current.pluginStates,
        }),
      };
    },
    resolve: (reference) => resolveIn(world, running)(reference),
  };
}
