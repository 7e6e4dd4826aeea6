// This folder is all that leans on XState's internals, and this file names them. XState 6 changes several;
// tests/xstate-assumptions.test.ts fails when one no longer holds.
import type { AnyActorLogic, AnyActorRef, AnyMachineSnapshot, AnyStateMachine } from 'xstate';
import type { AnyEvent, Untyped } from '../../api/game-types.js';

/** A transition of a machine, as XState holds it. Do not change it. */
export interface Transition {
  guard?: Untyped;
  actions: readonly Untyped[];
  readonly source: StateNode;
  readonly target?: readonly StateNode[];
  readonly reenter: boolean;
}

/** A state of a machine, as XState holds it. Do not change it. */
export interface StateNode {
  readonly id: string;
  readonly key: string;
  readonly path: readonly string[];
  readonly type: string;
  /** Its place in the document: outer before inner. */
  readonly order: number;
  readonly parent?: StateNode;
  readonly states: Record<string, StateNode>;
  readonly tags: readonly string[];
  entry: Untyped[];
  exit: Untyped[];
  output?: unknown;
  readonly initial: Transition;
  readonly transitions: Map<string, Transition[]>;
  readonly always?: Transition[];
  readonly after: readonly { readonly delay: number | string; readonly eventType: string }[];
  readonly invoke: readonly { readonly id: string; readonly src: string; input?: unknown }[];
  readonly config: { readonly invoke?: Untyped };
}

export type Snapshot = Omit<AnyMachineSnapshot, '_nodes' | 'children' | 'historyValue'> & {
  _nodes: StateNode[];
  children: Record<string, Actor>;
  historyValue: Record<string, StateNode[]>;
};

export interface ExecutableAction {
  readonly type: string;
  readonly info: { readonly self: Actor; readonly context: unknown };
  readonly params: unknown;
  readonly exec?: (info: unknown, params: unknown) => void;
}

export interface Scope {
  readonly self: Actor;
  actionExecutor(action: ExecutableAction): void;
  stopChild(child: Actor): void;
}

export interface Scheduler {
  schedule(source: Actor, target: Actor, event: AnyEvent, delay: number, id: string | undefined): void;
  cancel(source: Actor, id: string): void;
  cancelAll(source: Actor): void;
}

export interface System {
  scheduler: Scheduler;
  inspect(observer: unknown): unknown;
  /** Ours: XState's `inspect` and `_sendInspectionEvent`, which the hooks replace. */
  stockAddInspector: System['inspect'];
  stockInspect: System['_sendInspectionEvent'];
  _bookId(): string;
  _relay(source: Actor | undefined, target: Actor, event: AnyEvent): void;
  _sendInspectionEvent(event: { type: string; actorRef: Actor; [field: string]: unknown }): void;
}

export type Actor = Omit<AnyActorRef, 'system' | '_parent' | 'src'> & {
  readonly system: System;
  readonly src: string | AnyActorLogic;
  readonly systemId?: string;
  readonly _parent?: Actor;
  readonly _actorScope: Scope;
  readonly _deferred: (() => void)[];
  readonly _syncSnapshot?: boolean;
  /** 0 until it starts, 1 while it runs, and 2 once it has stopped. */
  _processingStatus: number;
  readonly mailbox: { enqueue(event: AnyEvent): void };
  readonly options: { input?: unknown };
  readonly observers: Set<{ next?: unknown }>;
  /** Ours: a child's pending delays, so that stopping it scans nobody else's. */
  delays?: Set<unknown>;
  /** Ours, on an instance's actor: the `can` of its snapshots. */
  ownCan?: Snapshot['can'];
  /** Ours, on an instance's actor: what faulted the instance, boxed because anything can be thrown. */
  failure?: { error: unknown };
  logic: AnyActorLogic;
  _snapshot: Snapshot;
  _send(event: AnyEvent): void;
  _stop(): void;
  _complete(): void;
  _error(error: unknown): void;
  _reportError(error: unknown): void;
  /** Takes on a snapshot, and tells subscribers. */
  update(snapshot: Snapshot, event: AnyEvent): void;
};

/** The keys that lead from an instance's actor down to one of its descendants. */
export type ChildPath = string[];

/** XState answers this event by looking only at `always` transitions. */
export const ALWAYS_EVENT: AnyEvent = Object.freeze({ type: 'xstate.init' });

/** The type of the exit action that tells the dispatcher of a state being left. */
export const EXIT_NOTE = 'tickstage.exit';

export function isMachine(logic: unknown): logic is AnyStateMachine {
  return typeof logic === 'object' && logic !== null && '__xstatenode' in logic;
}

/** Whether a running actor is of `fromPromise`. Nothing marks that logic, but only it ends on a promise's result. */
export function isPromise({ logic, _snapshot: snapshot }: Actor): boolean {
  if ('context' in (snapshot as object)) return false;
  try {
    return logic.transition(snapshot, { type: 'xstate.promise.resolve' }, undefined as never).status === 'done';
  } catch {
    // A callback needs its scope.
    return false;
  }
}

/** A state's path, such as `'alive.chase'`. The root's is empty. */
export function pathOf(node: StateNode): string {
  return node.path.join('.');
}

/** A state and all inside it. */
export function nodesFrom(node: StateNode): StateNode[] {
  return [node, ...Object.values(node.states).flatMap(nodesFrom)];
}

/** Every state of a machine, the root first. */
export function nodesOf(machine: AnyStateMachine): StateNode[] {
  return nodesFrom(machine.root as unknown as StateNode);
}

export function transitionsOf(node: StateNode): Transition[] {
  return [node.initial, ...(node.always ?? []), ...[...node.transitions.values()].flat()];
}

export function childrenOf(actor: Actor): [key: string, child: Actor][] {
  return isMachine(actor.logic) ? Object.entries(actor._snapshot.children ?? {}).filter(([, child]) => child) : [];
}

/** Undefined once its parent has let go of it. */
export function pathToChild(actor: Actor): ChildPath | undefined {
  if (!actor._parent) return [];
  const [above, key] = [pathToChild(actor._parent), keyOfChild(actor)];
  return above && key !== undefined ? [...above, key] : undefined;
}

export function keyOfChild(child: Actor): string | undefined {
  // `spawnChild` files a child without an id under "undefined".
  return [child.id, 'undefined'].find((key) => childNamed(child._parent, key) === child);
}

/** Begins a path whose only other part is a `sessionId`. */
export const BY_SESSION = 'xstate.session';

function runningIn({ system }: Actor): ReadonlySet<Actor> | null {
  return (system.scheduler as { offspring?: Set<Actor> }).offspring ?? null;
}

/** Like `pathToChild`, but it also leads to a child that runs on after its parent has let go of it. */
export function addressOf(actor: Actor): ChildPath | undefined {
  return pathToChild(actor) ?? (runningIn(actor)?.has(actor) ? [BY_SESSION, actor.sessionId] : undefined);
}

export function childAt(root: Actor, path: ChildPath): Actor | undefined {
  if (path[0] === BY_SESSION) return [...(runningIn(root) ?? [])].find(({ sessionId }) => sessionId === path[1]);
  return path.reduce(childNamed, root);
}

function childNamed(parent: Actor | undefined, key: string): Actor | undefined {
  const children = parent && isMachine(parent.logic) ? parent._snapshot.children : undefined;
  return children && Object.hasOwn(children, key) ? children[key] : undefined;
}

/** The logic that a child's `src` names. XState names an inline `invoke` after its state. */
export function logicNamed(machine: AnyStateMachine, src: string): AnyActorLogic | undefined {
  const { actors } = machine.implementations;
  if (Object.hasOwn(actors, src)) return actors[src] as AnyActorLogic;
  for (const node of src.startsWith('xstate.invoke.') ? nodesOf(machine) : []) {
    const index = node.invoke.findIndex((invoke) => invoke.src === src);
    if (index >= 0) return [node.config.invoke].flat()[index].src;
  }
  return undefined;
}
