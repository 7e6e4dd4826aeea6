import type { Roster } from '../actors/roster.js';
import type { UpdatePhase } from '../clock/phases.js';
import type { GameInstance } from './instance/instance.js';
import { checkBoundary, moveInstances } from './instance/motion.js';
import { prepareInstances } from './instance/prepare.js';
import type { World } from './world.js';

/** What the engine does in each update phase. */
export function updateWork(world: World): Record<UpdatePhase, () => void> {
  const { population } = world.runtime;
  const bounded = population.roster((kind) => kind.mayHandle('outsideRoom') || kind.mayHandle('intersectBoundary'));
  return {
    prepare: () => prepare(world),
    beginStep: stepEvent(world, 'beginStep'),
    timelines: () => world.timelines.runPhase(),
    timeSources: () => world.time.runPhase(),
    alarms: () => world.clock.timers.fireAll(world.clock.timers.tick('alarms', world.clock.halted)),
    input: () => world.inputEvents.runPhase(),
    step: stepEvent(world, 'step'),
    motion: () => motion(world, bounded),
    collisions: () => world.pairs.runPhase(),
    endStep: stepEvent(world, 'endStep'),
  };
}

/** What follows `endStep`. */
export function finishUpdate(world: World): () => void {
  const { population, dispatcher } = world.runtime;
  const polling = population.roster((kind) => kind.hasMachine && kind.program.hasAlways);
  return () => {
    const { items } = polling;
    for (let i = 0, count = items.length; i < count; i++) {
      if (items[i].table.always && items[i].running) dispatcher.checkAlways(items[i]);
    }
    world.rooms.carryOutRequest();
    for (const camera of world.cameras.list) camera.move(false);
    world.audio.stopOrphans();
    world.time.freeOrphans();
    world.bodies.dropIdle();
  };
}

function prepare(world: World): void {
  const { promises } = world.runtime;
  // What a settled promise spawns is not prepared in this step.
  const rows = world.rows.gather();
  world.input.latch();
  promises.release();
  if (!world.clock.halted) world.rooms.current.ticks++;
  for (const camera of world.cameras.list) camera.remember();
  prepareInstances(rows, world.clock.halted);
}

function stepEvent(world: World, type: 'beginStep' | 'step' | 'endStep'): () => void {
  const { population, dispatcher } = world.runtime;
  const roster = population.hearing(type);
  const event = Object.freeze({ type });
  return () => dispatcher.followEach(roster.items, event, world.clock.halted);
}

function motion(world: World, bounded: Roster<GameInstance>): void {
  const firstNewId = world.runtime.population.nextId;
  moveInstances(world.rows.gather(), world.clock.halted);
  for (const me of bounded.items) if (me.id < firstNewId && me.running) checkBoundary(me);
}
