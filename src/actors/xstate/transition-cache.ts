import type { AnyStateMachine } from 'xstate';
import type { AnyEvent } from '../../api/game-types.js';
import { type CachedTransition, type Step, stepOf } from './cached-transition.js';
import { nodesFrom, nodesOf, type Scope, type Snapshot, type StateNode, type Transition } from './internals.js';

type Transit = (before: Snapshot, event: AnyEvent, scope: Scope) => Snapshot;

/** Parallel states can be active in very many orders, and event names can be made up as a game runs. */
const MAX_KEPT = 4096;

/**
 * Working out a transition takes XState several times as long as running its actions. For one that depends on no
 * guard or history, and invokes nothing, the outcome is the same every time: it is noted the
 * first time, and after that only the actions run. A differential test holds this to stock XState.
 */
export class TransitionCache {
  /** One list for each order of active states, so that a snapshot's `_nodes` can be the key. */
  private readonly orders = new Map<string, StateNode[]>();
  private readonly known = new Map<readonly StateNode[], Map<string, CachedTransition | null>>();
  private readonly usable: boolean;
  private kept = 0;
  /** The way into the initial state. Null if only XState can take it, and undefined until it has once. */
  entry: CachedTransition | null | undefined = undefined;

  constructor(
    private readonly machine: AnyStateMachine,
    private readonly stock: Transit,
  ) {
    this.usable = nodesOf(machine).every((node) => node.type !== 'history' && node.initial.actions.length === 0);
  }

  find(before: Snapshot, type: string): CachedTransition | null | undefined {
    return this.known.get(before._nodes)?.get(type);
  }

  /** XState's own transition, which is noted if it can be. */
  transition(before: Snapshot, event: AnyEvent, scope: Scope): Snapshot {
    const byEvent = this.known.get(before._nodes);
    if (!this.usable || !byEvent || byEvent.has(event.type) || this.kept++ >= MAX_KEPT)
      return this.shared(this.stock(before, event, scope));
    // An event that is raised at once can lead through states that show neither before nor after.
    let raises = false;
    const actionExecutor: Scope['actionExecutor'] = (action) => {
      raises ||= action.type === 'xstate.raise' && typeof (action.params as { delay: unknown }).delay !== 'number';
      scope.actionExecutor(action);
    };
    const after = this.shared(this.stock(before, event, { ...scope, actionExecutor }));
    byEvent.set(event.type, raises ? null : this.learn(before, event, after));
    return after;
  }

  learnEntry(first: Snapshot): void {
    if (this.entry !== undefined || first.status !== 'active') return;
    const { machine } = this;
    const entered = initialNodes(machine.root as unknown as StateNode);
    const steps = entered.flatMap(({ entry }) => entry).map((action) => stepOf(action, machine));
    const isFixed =
      this.usable &&
      typeof machine.config.context !== 'function' &&
      entered.every((node) => !node.always && node.type !== 'final' && node.invoke.length === 0) &&
      steps.every((step): step is Step => step !== null && !step.needsActor);
    this.entry = isFixed ? { transitions: [], steps, result: withoutInstance(this.shared(first)) } : null;
  }

  isShared(nodes: readonly StateNode[]): boolean {
    return this.known.has(nodes);
  }

  /** Gives a snapshot the one list of its active states. */
  shared(snapshot: Snapshot): Snapshot {
    if (this.isShared(snapshot._nodes)) return snapshot;
    const key = snapshot._nodes.map((node) => node.order).join();
    if (!this.orders.has(key) && this.kept++ < MAX_KEPT) {
      this.orders.set(key, snapshot._nodes);
      this.known.set(snapshot._nodes, new Map());
    }
    snapshot._nodes = this.orders.get(key) ?? snapshot._nodes;
    return snapshot;
  }

  private learn(before: Snapshot, event: AnyEvent, after: Snapshot): CachedTransition | null {
    const isGuarded = (node: StateNode): boolean =>
      [...node.transitions].some(
        ([name, list]) => (name === event.type || name.endsWith('*')) && list.some(({ guard }) => guard),
      );
    if (before.status !== 'active' || /^xstate\.(stop|init|error)/.test(event.type) || before._nodes.some(isGuarded))
      return null;
    // The root has dropped out of the list, so its guards have not been looked at.
    if (before._nodes.every((node) => node.parent)) return null;
    const transitions = this.machine.getTransitionData(before as never, event) as unknown as Transition[];
    if (transitions.length !== 1) return null;
    const [transition] = transitions;
    const { source, target = [] } = transition;
    if ([source, ...target].some((node) => !node.parent && (transition.reenter || node !== source))) return null;
    const exited = before._nodes
      .filter((node) => target.length > 0 && isLeftBy(transition, node))
      .sort((a, b) => b.order - a.order);
    const entered = after._nodes
      .filter((node) => exited.includes(node) || !before._nodes.includes(node))
      .sort((a, b) => a.order - b.order);
    // A state that is passed through on the way shows in neither list.
    const near = target
      .flatMap(lineageOf)
      .flatMap((node) => (node.type === 'parallel' || target.includes(node) ? nodesFrom(node) : node));
    if ([...before._nodes, ...near].some((node) => node.always || node.type === 'final')) return null;
    if ([...exited, ...entered].some((node) => node.invoke.length > 0)) return null;
    const steps = [
      ...exited.flatMap(({ exit }) => exit),
      ...transition.actions,
      ...entered.flatMap(({ entry }) => entry),
    ].map((action) => stepOf(action, this.machine));
    if (after.status !== 'active' || !steps.every((step) => step !== null)) return null;
    return { transitions, steps, result: after === before ? null : withoutInstance(after) };
  }
}

/** A cached snapshot must not keep alive the instance that first took the transition. */
function withoutInstance(snapshot: Snapshot): Snapshot {
  return { ...snapshot, context: undefined, children: {}, can: undefined as never };
}

/** In the order of the document, which is the order that they are entered in. */
function initialNodes(node: StateNode): StateNode[] {
  const inner = node.type === 'parallel' ? Object.values(node.states) : (node.initial.target ?? []);
  return [node, ...inner.flatMap(initialNodes)];
}

function lineageOf(node: StateNode): StateNode[] {
  return node.parent ? [node, ...lineageOf(node.parent)] : [node];
}

function isLeftBy({ source, target = [], reenter }: Transition, node: StateNode): boolean {
  const holds = (outer: StateNode, inner: StateNode): boolean => inner !== outer && lineageOf(inner).includes(outer);
  if (!reenter && target.every((each) => each === source || holds(source, each))) return holds(source, node);
  const domain = lineageOf(target[0]).find((outer) => [...target, source].every((each) => holds(outer, each)));
  return domain ? holds(domain, node) : node.parent !== undefined;
}
