import type { AnyEvent } from '../../api/game-types.js';
import type { InputGate } from '../input-gate.js';
import { type Actor, addressOf, type ChildPath, childAt } from './internals.js';

interface PromiseOwner {
  readonly id: number;
  readonly updatesThisStep: boolean;
  readonly chart: { readonly root: Actor } | null;
}

/** Promises settle on wall time, so their results wait here for the next `prepare` phase. */
export class HeldPromises {
  private held: { to: PromiseOwner; actor: Actor; event: AnyEvent }[] = [];
  private fed: { to: PromiseOwner; child: ChildPath; event: AnyEvent }[] = [];

  constructor(private readonly inputGate: InputGate) {}

  hold(to: PromiseOwner, actor: Actor, event: AnyEvent): void {
    this.held.push({ to, actor, event });
  }

  /** Takes a result from a journal. */
  feed(to: PromiseOwner, child: ChildPath, event: AnyEvent): void {
    this.fed.push({ to, child, event });
  }

  /** The actors whose results wait here. */
  settled(): Set<Actor> {
    return new Set(this.held.map(({ actor }) => actor));
  }

  /** For a load or restore, which starts every promise again. */
  clear(): void {
    this.held = [];
    this.fed = [];
  }

  release(): void {
    for (const { to, child, event } of this.fed.splice(0)) {
      const actor = to.chart && childAt(to.chart.root, child);
      if (actor?._snapshot.status === 'active') settle(actor, event);
    }
    for (const result of this.held.splice(0)) {
      const { to, actor, event } = result;
      if (actor._snapshot.status !== 'active') continue;
      if (!to.updatesThisStep || this.inputGate.journal?.feeding) {
        this.held.push(result);
        continue;
      }
      const child = addressOf(actor);
      if (child) this.inputGate.journal?.admit({ kind: 'promise', to, child, event });
      settle(actor, event);
    }
  }
}

function settle(actor: Actor, event: AnyEvent): void {
  actor.system._sendInspectionEvent({ type: '@xstate.event', sourceRef: actor, actorRef: actor, event });
  actor._send(event);
}
