import { onlyKeys } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import { GameCalls } from './call-later.js';
import type { Clock } from './clock.js';
import { GameScheduler } from './scheduler.js';
import { TimeNode, type TimeRegistry } from './time-node.js';
import type { TimeSourceOptions } from './time-source.js';
import { fireAll } from './timer-queue.js';

const OPTIONS = ['parent', 'period', 'units', 'reps', 'expiry', 'name', 'target', 'event'];
export const FIRST_SOURCE_ID = 2;

/** The two trees of time sources, and everything else that fires in the `timeSources` phase. */
export class Time implements TimeRegistry {
  readonly sources = new Map<number, TimeNode>();
  readonly global = this.createRoot(0, 'global');
  readonly game = this.createRoot(1, 'game');
  readonly calls: GameCalls;
  readonly scheduler: GameScheduler;
  readonly named = new Map<string, TimeNode>();
  nextId = FIRST_SOURCE_ID;
  /** While a recording seeks: sources that a load has dropped, whose handles the replay may need again. */
  shelved: Map<number, TimeNode> | null = null;

  constructor(
    readonly clock: Clock,
    report: (error: unknown) => void,
  ) {
    this.calls = new GameCalls(clock);
    this.scheduler = new GameScheduler(clock, report);
  }

  create(options: TimeSourceOptions): TimeNode {
    this.clock.forbidInDraw('createTimeSource');
    onlyKeys(options, OPTIONS, 'createTimeSource');
    const { name, parent = this.game } = options;
    if (!(parent instanceof TimeNode) || this.sources.get(parent.id) !== parent) {
      throw new TickstageError('The parent of a time source must be a time source of this game that still exists.');
    }
    if (name !== undefined && this.named.has(name)) {
      throw new TickstageError(`There is already a time source named "${name}". Reconfigure or destroy that one.`);
    }
    const node = this.shelved?.get(this.nextId) ?? new TimeNode(this.nextId, this);
    node.configure(options);
    this.nextId++;
    this.attach(node, parent, name);
    node.reset();
    return node;
  }

  attach(node: TimeNode, parent: TimeNode, name: string | undefined): void {
    node.destroyed = false;
    node.parent = parent;
    node.name = name;
    parent.below.add(node);
    this.sources.set(node.id, node);
    if (name !== undefined) this.named.set(name, node);
  }

  forget(node: TimeNode): void {
    this.sources.delete(node.id);
    if (node.name !== undefined) this.named.delete(node.name);
  }

  /** Everything ticks before anything fires, so that what a callback starts first ticks in the next step. */
  runPhase(): void {
    const { halted, timers } = this.clock;
    const globalSources: TimeNode[] = [];
    const gameSources: TimeNode[] = [];
    this.global.tick(globalSources);
    if (!halted) this.game.tick(gameSources);
    const calls = timers.tick('calls', halted);
    const delays = timers.tick('delays', halted);
    const work = halted || this.game.state === 'paused' ? [] : this.scheduler.tick();

    for (const source of globalSources) source.expire();
    fireAll(calls);
    for (const source of gameSources) source.expire();
    fireAll(delays);
    fireAll(work);
  }

  clear(): void {
    for (const root of [this.global, this.game]) {
      for (const child of [...root.below]) child.destroy();
      root.state = 'active';
    }
    this.calls.clear();
    this.scheduler.clear();
  }

  private createRoot(id: number, name: string): TimeNode {
    const root = new TimeNode(id, this);
    root.name = name;
    root.state = 'active';
    this.sources.set(id, root);
    return root;
  }
}
