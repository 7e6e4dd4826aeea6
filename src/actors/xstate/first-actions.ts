import type { ActorControl } from '../contracts.js';
import type { ExecutableAction } from './internals.js';

/**
 * The actions on the way into a machine's initial state. As in XState they wait until its snapshot and children
 * exist. But the object's own code may depend on their effects, so once any of it runs, they all run at once.
 */
export class FirstActions {
  private readonly waiting = new Set<ExecutableAction>();
  private running = false;
  private eager = false;

  constructor(private readonly chart: ActorControl) {}

  add(action: ExecutableAction): void {
    const { root, me } = this.chart;
    if (me.faulted) return;
    // These only queue an effect for later, and keep their place among XState's other effects.
    if (/^xstate\.(raise|sendTo|cancel|emit|spawnChild)$/.test(action.type)) {
      root._deferred.push(() => this.chart.run(action));
      return;
    }
    this.waiting.add(action);
    root._deferred.push(() => this.run(action));
    if (this.eager || me.kind.boundMachine.implementsAction(action.type)) this.runAll();
  }

  runAll(): void {
    if (this.running) return;
    this.eager = true;
    const { root, me } = this.chart;
    try {
      for (const action of this.waiting) {
        // Until the snapshot exists, a stand-in shows the context so far.
        if (!this.chart.entered) root._snapshot = { ...root._snapshot, context: action.info.context };
        this.run(action);
      }
    } catch (error) {
      this.waiting.clear();
      me.runtime.life.fault(me, error, 'create');
    }
  }

  private run(action: ExecutableAction): void {
    const { chart } = this;
    if (!this.waiting.delete(action)) return;
    this.running = true;
    try {
      chart.me.kind.boundMachine.as(chart.me, () => chart.run(action));
    } finally {
      this.running = false;
    }
  }
}
