import * as v from 'valibot';
import type { AnyStateMachine } from 'xstate';
import { isPlainObject } from '../../base/data.js';
import { Count, Fields } from '../../state/schema.js';
import { type Actor, childrenOf, isMachine, keyOfChild, type Snapshot, type StateNode } from './internals.js';
import { type OutlineOwner, outlineOf } from './outline.js';
import { MachineOutline } from './outline-schema.js';

export interface SavedChild {
  key: string;
  id: string;
  src: string;
  systemId?: string;
  syncs?: boolean;
  /** For a machine. */
  chart?: SavedChart;
  /** For any other logic. */
  snapshot?: Record<string, unknown>;
  /** The number in its `sessionId`. This and what follows is in no hash. */
  session?: number;
  /** It was spawned from the logic itself, and not by that name. */
  inline?: boolean;
  /** For a stray: its parent's `sessionId`, and the names of the logic that lead to that parent. */
  parent?: { session: string; srcs: string[] };
}

export interface SavedChart {
  /** In XState's own order, which decides which of two parallel states acts first. */
  states: string[];
  context?: unknown;
  history?: Record<string, string[]>;
  children?: SavedChild[];
  childrenMade?: number;
  /** For a child that has ended. */
  end?: { status: 'done' | 'error' | 'stopped'; output?: unknown; error?: unknown };
  /** Children that run although XState has let go of them. This and what follows is in no hash. */
  strays?: SavedChild[];
  /** Of a child. The root's is with its object. */
  outline?: MachineOutline;
  /** The states that its timers and children belong to, if `migrate` or a fault may have changed them. */
  statesBefore?: string[];
}

const Paths = v.array(v.string());
const Children = v.optional(
  v.array(
    v.object({
      key: v.pipe(v.string(), v.notValue('__proto__')),
      id: v.string(),
      src: v.string(),
      systemId: v.optional(v.string()),
      syncs: v.optional(v.boolean()),
      chart: v.optional(v.lazy(() => SavedChart)),
      snapshot: v.optional(Fields),
      session: v.optional(Count),
      parent: v.optional(v.object({ session: v.string(), srcs: Paths })),
    }),
  ),
);

export const SavedChart: v.GenericSchema<SavedChart> = v.object({
  states: Paths,
  history: v.optional(v.record(v.string(), Paths)),
  childrenMade: v.optional(Count),
  end: v.optional(v.object({ status: v.picklist(['done', 'error', 'stopped']) })),
  children: Children,
  strays: Children,
  outline: v.optional(MachineOutline),
  statesBefore: v.optional(Paths),
});

/** A chart and those of all its descendants. */
export function chartsIn(chart: SavedChart | null | undefined): SavedChart[] {
  if (!chart) return [];
  return [chart, ...[...(chart.children ?? []), ...(chart.strays ?? [])].flatMap((child) => chartsIn(child.chart))];
}

export function inlineLogicProblem({ id }: Actor): string {
  return `its child actor "${id}" was spawned from inline logic. Name that in setup({ actors }), and spawn it by name`;
}

/** The name under which a child's logic is found again. */
export function srcOf({ src, _parent: parent }: Actor): string | undefined {
  if (typeof src === 'string') return src;
  const actors = isMachine(parent?.logic) ? parent.logic.implementations.actors : {};
  return Object.keys(actors).find((name) => actors[name] === src);
}

function sessionOf({ sessionId }: Actor): number {
  return Number(sessionId.split(':')[1]);
}

/** What a save reads of an instance's running actors. */
export interface ActorTree {
  readonly made: Actor | null;
  readonly snapshot: Snapshot;
  readonly childrenMade: number;
  readonly offspring: ReadonlySet<Actor> | null;
  strays(): Actor[];
}

/** Turns an instance's actors into data. Without `whole`, it leaves out what no hash counts. */
export class ChartCapturer {
  constructor(
    private readonly me: OutlineOwner,
    private readonly whole: boolean,
    /** Is told of a child that cannot be saved. */
    private readonly refuse: (problem: string) => void,
  ) {}

  capture(chart: ActorTree, running: boolean): SavedChart {
    const root = chart.made ?? { _snapshot: chart.snapshot };
    const saved = this.machine(root as Actor, running);
    if (chart.childrenMade > 0) saved.childrenMade = chart.childrenMade;
    if (!this.whole || !running || !chart.offspring) return saved;
    // The children of a stray are saved inside it.
    const isHeld = (child: Actor): boolean =>
      chart.offspring?.has(child._parent as Actor) === true && keyOfChild(child) !== undefined;
    const strays = chart.strays().filter((child) => !isHeld(child));
    if (strays.length > 0)
      saved.strays = strays.sort((a, b) => sessionOf(a) - sessionOf(b)).map((each) => this.stray(each));
    return saved;
  }

  private machine(actor: Actor, running: boolean): SavedChart {
    const { _nodes: nodes = [], machine, context, historyValue, status, output, error } = actor._snapshot;
    const { boundMachine } = this.me.kind;
    // A destroyed instance keeps the states of its old machine through a hot reload.
    const logic = actor._parent ? actor.logic : (machine ?? boundMachine.machine);
    const index = boundMachine.index(logic as AnyStateMachine);
    const pathsOf = (list: StateNode[]): string[] =>
      list.map((node) => index.paths.get(node) as string).filter((path) => path !== '');
    const saved: SavedChart = { states: pathsOf(nodes) };
    if (!isPlainObject(context) || Object.keys(context).length > 0) saved.context = context;
    for (const id in historyValue) {
      saved.history ??= {};
      saved.history[index.pathOfId(id)] = pathsOf(historyValue[id]);
    }
    if (actor._parent && status !== 'active') saved.end = { status, output, error };
    const children = running && !saved.end && status !== 'done' ? childrenOf(actor) : [];
    if (children.length > 0) saved.children = children.map(([key, child]) => this.child(key, child));
    if (actor._parent && this.whole) saved.outline = outlineOf(this.me, actor);
    return saved;
  }

  private child(key: string, child: Actor): SavedChild {
    const { id, src, _syncSnapshot: syncs, logic } = child;
    // One that has ended has given its name in the system back.
    const systemId = child._snapshot.status === 'active' ? child.systemId : undefined;
    const inline = typeof src !== 'string';
    const name = inline && !this.whole ? '' : srcOf(child);
    if (name === undefined) this.refuse(inlineLogicProblem(child));
    return {
      key,
      id,
      src: name ?? '',
      ...(systemId && { systemId }),
      ...(syncs && { syncs }),
      ...(isMachine(logic)
        ? { chart: this.machine(child, true) }
        : { snapshot: { ...(child.getPersistedSnapshot() as object) } }),
      ...(this.whole && { session: sessionOf(child), ...(inline && { inline }) }),
    };
  }

  private stray(child: Actor): SavedChild {
    const srcs: string[] = [];
    const parent = child._parent as Actor;
    for (let above = parent; above._parent; above = above._parent) {
      const src = srcOf(above);
      if (src === undefined) this.refuse(inlineLogicProblem(above));
      srcs.unshift(src ?? '');
    }
    return { ...this.child('', child), parent: { session: parent._parent ? parent.sessionId : '', srcs } };
  }
}
