import { Definition } from '../actors/definition.js';
import { Status } from '../actors/status.js';
import type { GameOptions } from '../api/game.js';
import { firstDifference } from '../base/data.js';
import { Call } from '../clock/call-later.js';
import type { Capture } from '../core/saves.js';
import { createGame, worldOf } from '../game/game.js';
import { GameInstance } from '../game/instance/instance.js';
import { captureWorld } from '../game/saving/capture.js';
import { prepareLoad } from '../game/saving/load.js';
import type { World } from '../game/world.js';
import type { InMemory } from '../state/in-memory.js';
import { readInMemory, writeInMemory } from '../state/in-memory.js';
import { migrateInstances } from './migrate-instances.js';
import { migratePlugins } from './migrate-plugins.js';
import { migrateWorld } from './migrate-world.js';
import { redefine } from './redefine.js';
import { kindNamed, type ReloadMigration } from './reload-migration.js';

/** An edit that no running game can take. */
export class NeedsRestart extends Error {}

/** Takes a running world over to new options: it is saved, mended to fit them, and loaded where it stands. */
export class Reload {
  /** A world of the new options, which never runs. Making it checks them. */
  readonly next: World;

  constructor(
    private readonly world: World,
    options: GameOptions,
  ) {
    const next = worldOf(createGame(options));
    // Its plugins must leave nothing behind.
    next.plugins.dispose();
    this.next = next;
    if (next.width !== world.width || next.height !== world.height)
      throw new NeedsRestart('the size of the game has changed');
    if (next.playerCount !== world.playerCount) throw new NeedsRestart('the number of players has changed');
    if (next.clock.stepsPerSecond !== world.clock.stepsPerSecond) throw new NeedsRestart('stepsPerSecond has changed');
  }

  /** All or nothing. It calls `alongside` once nothing can fail, and returns what the author should be told. */
  apply(alongside: () => void = () => {}): string[] {
    const { world, next } = this;
    const { rooms, runtime } = world;
    const { started, current } = rooms;
    if (!next.rooms.plans.find(current.name)) throw new NeedsRestart(`the current room, "${current.name}", is gone`);
    const capture = captureWorld(world, 'carry');
    const migration: ReloadMigration = { world, next, notes: new Set() };
    migrateInstances(capture.data, migration);
    migrateWorld(capture.data, migration);
    migratePlugins(capture.data, migration);
    // A game that has not started has placed nothing yet.
    if (!started) capture.data.written.placings = [];
    const snapshot = copyOf(capture, next);
    // A trial, so that whatever is refused leaves the running world whole.
    prepareLoad(next, readInMemory(snapshot), 'reload');

    const instances = [...runtime.population.byId.values()];
    const giveCallsBack = instances.map(takeCalls);
    // A machine must stop while its instance still has the kind that it was made for.
    for (const me of instances) me.status |= Status.gone;
    runtime.inputGate.inside(() => {
      for (const me of instances) runtime.life.halt(me);
    });
    redefine(world, next);
    // A load keeps the handle of an instance only if its kind is the same.
    for (const me of [...instances, ...(snapshot.kept ?? [])]) {
      if (me instanceof GameInstance && me.world === world)
        Object.assign(me, { kind: kindNamed(world, me.kind.name) ?? me.kind });
    }
    runtime.inputGate.inside(() => {
      prepareLoad(world, readInMemory(snapshot), 'reload')();
      for (const work of giveCallsBack) work();
    });
    rooms.started = started;
    if (firstDifference(camerasOf(current), camerasOf(rooms.current))) {
      world.cameras.reset();
      world.cameras.snap();
    }
    alongside();
    world.drawListStale = true;
    world.loaded.next();
    world.stepper.notify();
    return [...migration.notes];
  }
}

/** An instance or object that the edit has removed goes along as it is, for code that still holds it. */
function copyOf({ data, refer }: Capture, next: World): InMemory {
  const staying = new Set(data.instances.map(({ id }) => id));
  const isLeftBehind = (value: object): boolean =>
    value instanceof GameInstance
      ? !staying.has(value.id)
      : value instanceof Definition && !next.runtime.kinds.objects.includes(value.name);
  return writeInMemory(
    data,
    Object.assign((value: object) => (isLeftBehind(value) ? undefined : refer(value)), { plain: refer.plain }),
  );
}

function camerasOf({ plan }: World['rooms']['current']): unknown {
  return plan.definition.cameras?.map(({ follow, ...camera }) => [
    camera,
    (follow as { name?: string })?.name ?? follow,
  ]);
}

/** A load would end the `me.callLater`s outside `streams`. They sit it out, and the result gives them back. */
function takeCalls(me: GameInstance): () => void {
  const calls = [...(me.timers?.pending.values() ?? [])].filter(
    (timer): timer is Call => timer instanceof Call && timer.blocksSaving,
  );
  for (const call of calls) me.timers?.release(call);
  return () => {
    for (const call of calls.filter(({ subscriber }) => !subscriber.closed)) {
      const owner = me.ownTimers('callLater');
      call.owner = owner;
      owner.add(call);
    }
  };
}
