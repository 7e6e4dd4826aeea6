import { label, onlyKeys } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import { Call, GameCalls } from './call-later.js';
import type { Clock } from './clock.js';
import { GameScheduler } from './scheduler.js';
import { TimeNode, type TimeRegistry } from './time-node.js';
import type { TimeSourceOptions } from './time-source.js';

const OPTIONS = ['parent', 'period', 'units', 'reps', 'expiry', 'name', 'target', 'event'];
export const FIRST_SOURCE_ID = 2;
const MIN_RETIRED_LIMIT = 64;

/** The two trees of time sources, and everything else that fires in the `timeSources` phase. */
export class Time implements TimeRegistry {
  readonly sources = new Map<number, TimeNode>();
  readonly global: TimeNode;
  readonly game: TimeNode;
  readonly calls: GameCalls;
  readonly scheduler: GameScheduler;
  readonly named = new Map<string, TimeNode>();
  nextId = FIRST_SOURCE_ID;
  /** While a recording seeks: sources that a load has dropped, whose handles the replay may need again. */
  cached: Map<number, TimeNode> | null = null;

  /** False while a recording of format 1 plays, whose hashes count every source that was ever made. */
  frees = true;
  /** Unnamed sources that have stopped. They are out of the tree, and last only while somebody holds them. */
  readonly retired = new Map<number, WeakRef<TimeNode>>();
  private retiredLimit = MIN_RETIRED_LIMIT;

  constructor(readonly clock: Clock) {
    this.global = this.createRoot(0, 'global');
    this.game = this.createRoot(1, 'game');
    this.calls = new GameCalls(clock);
    this.scheduler = new GameScheduler(clock);
  }

  create(options: TimeSourceOptions): TimeNode {
    this.clock.forbidInDraw('createTimeSource');
    onlyKeys(options, OPTIONS, 'createTimeSource');
    const { parent = this.game } = options;
    const name = label(options.name, 'The name of a time source');
    if (!(parent instanceof TimeNode) || parent.registry !== this || parent.destroyed) {
      throw new TickstageError('The parent of a time source must be a time source of this game that still exists.');
    }
    if (name !== undefined && this.named.has(name)) {
      throw new TickstageError(`There is already a time source named "${name}". Reconfigure or destroy that one.`);
    }
    const node = this.cached?.get(this.nextId) ?? new TimeNode(this.nextId, this);
    node.configure(options);
    this.nextId++;
    this.recall(parent);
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

  retire(node: TimeNode): void {
    const isSpent = node.ownState === 'stopped' && node.name === undefined && node.below.size === 0;
    // A source below another starts again with that one, so it stays.
    if (!this.frees || !isSpent || node.parent?.parent || !node.parent?.below.delete(node)) return;
    this.sources.delete(node.id);
    this.retired.set(node.id, new WeakRef(node));
    if (this.retired.size < this.retiredLimit) return;
    for (const [id, held] of this.retired) if (!held.deref()) this.retired.delete(id);
    this.retiredLimit = Math.max(MIN_RETIRED_LIMIT, this.retired.size * 2);
  }

  /** Puts a retired source back, in order of creation. */
  recall(node: TimeNode): void {
    const { parent } = node;
    if (!parent || !this.retired.delete(node.id)) return;
    this.sources.set(node.id, node);
    parent.below.add(node);
    parent.unordered = true;
  }

  /** A source ends with its target. */
  freeOrphans(): void {
    if (!this.frees || this.sources.size === FIRST_SOURCE_ID) return;
    for (const node of this.sources.values()) if (node.settings.target?.exists === false) node.destroy();
  }

  forget(node: TimeNode): void {
    this.retired.delete(node.id);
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
    timers.fireAll(calls);
    for (const source of gameSources) source.expire();
    timers.fireAll(delays);
    timers.fireAll(work);
  }

  clear(): void {
    for (const root of [this.global, this.game]) {
      for (const child of [...root.below]) child.destroy();
      root.ownState = 'active';
    }
    for (const held of this.retired.values()) held.deref()?.destroy();
    for (const timer of [...this.clock.code.pending]) {
      if (timer instanceof Call && timer.origin === 'page') timer.subscriber.complete();
      else timer.cancel();
    }
  }

  private createRoot(id: number, name: string): TimeNode {
    const root = new TimeNode(id, this);
    root.name = name;
    root.ownState = 'active';
    this.sources.set(id, root);
    return root;
  }
}
