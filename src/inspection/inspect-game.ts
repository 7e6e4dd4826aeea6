import { concat, defer, Subject } from 'rxjs';
import { wildcardsFor } from '../actors/event-names.js';
import { InstanceFault } from '../actors/faults.js';
import type { Game } from '../api/game.js';
import type { Untyped } from '../api/game-types.js';
import type { AnyInstance } from '../api/instance.js';
import { DRAW_PHASES } from '../clock/phases.js';
import { worldOf } from '../game/game.js';
import type { GameInstance } from '../game/instance/instance.js';
import { CoverageProbe, isHeard } from './coverage.js';
import type { BroadcastNotice, FaultNotice, GameInspection } from './inspection.js';
import { eventsOf } from './instance-events.js';
import { chartOf, geometryOf, instancesAt, timersOf } from './instance-state.js';
import { occupy } from './occupy.js';
import { pluginsOf } from './plugins.js';
import { Timeline } from './timeline.js';

/** An instance is one object under its public type and its own. */
const inner = (me: AnyInstance): GameInstance => me as unknown as GameInstance;
const outer = (value: unknown): Untyped => value;

/** Opens a game to a tool of your own, until `signal` aborts. It throws while another tool, such as the inspector, has it. */
export function inspectGame(game: Game, signal: AbortSignal): GameInspection {
  const world = worldOf(game);
  occupy(game, 'game', signal);
  const { runtime, stepper, clock } = world;
  const { tags, faults, dispatcher, population } = runtime;
  const timeline = new Timeline(world, signal);
  const audienceOf = (tag: string): object[] => tags.audience(`tag.${tag}`).filter((me) => me.receivesEvents);

  const broadcasts$ = new Subject<BroadcastNotice>();
  tags.onBroadcast = (tag, source) => {
    broadcasts$.next({ tag, source: outer(source), heard: isHeard(world, tag), ...timeline.notice() });
  };
  let coverage: CoverageProbe | undefined;
  const faults$ = new Subject<FaultNotice>();
  const reports = faults.reported.stream.subscribe((error) => faults$.next({ error, ...timeline.notice() }));
  const unthrown = (): FaultNotice[] =>
    faults.unheard.map((error) => ({
      error,
      time: error instanceof InstanceFault ? error.step : clock.stepCount,
      repeated: false,
    }));
  signal.addEventListener('abort', () => {
    coverage?.stop();
    tags.onBroadcast = undefined;
    stepper.timer = null;
    dispatcher.timer = null;
    reports.unsubscribe();
    broadcasts$.complete();
    faults$.complete();
  });

  return {
    game,
    // Getters, because a load or a hot reload replaces what they read.
    get phases() {
      const names = stepper.schedule.map((entry) => ('stage' in entry ? entry.stage : entry.name));
      return { update: [...new Set(names)], draw: DRAW_PHASES };
    },
    get instances() {
      return outer(population.byId);
    },
    get activeCount() {
      return population.everyone.count;
    },
    chartOf: (me) => chartOf(inner(me)),
    timersOf: (me) => timersOf(inner(me)),
    geometryOf: (me) => geometryOf(inner(me)),
    ownerOf: (me) => outer(inner(me).owner),
    isInOtherRoom: (me) => inner(me).stored,
    instancesAt: (x, y) => outer(instancesAt(world, x, y)),
    tagNames() {
      const handled = runtime.kinds.all.flatMap((kind) => [...kind.mentions]).filter((type) => type.startsWith('tag.'));
      return [...new Set([...handled.map((type) => type.slice('tag.'.length)), ...tags.subjects.keys()])];
    },
    listenersOf(tag) {
      const types = [`tag.${tag}`, ...wildcardsFor(`tag.${tag}`)];
      const kinds = runtime.kinds.all.filter(({ mentions }) => types.some((type) => mentions.has(type)));
      return {
        instances: outer(audienceOf(tag)),
        subscribed: tags.subjects.has(tag),
        objects: kinds.map(({ name }) => name),
      };
    },
    plugins: () => pluginsOf(world),
    get match() {
      return outer(world.match);
    },
    coverage() {
      coverage ??= new CoverageProbe(world);
      return coverage.read();
    },
    broadcasts$,
    faults$: concat(defer(unthrown), faults$),
    eventsOf: (id) => eventsOf(world, id),
    timePhases(timer) {
      stepper.timer = timer;
    },
    timeHandlers(timer) {
      dispatcher.timer = outer(timer);
    },
    get recording() {
      return timeline.recorder;
    },
    timeline$: timeline.changes,
    record: () => timeline.record(),
    open: (text) => timeline.open(text),
  };
}
