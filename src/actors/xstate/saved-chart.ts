import * as v from 'valibot';
import { type AnyStateMachine, createActor, type StateValue } from 'xstate';
import { getOrMake } from '../../base/collections.js';
import { cloneData, isPlainObject } from '../../base/data.js';
import { suggest, TickstageError } from '../../base/errors.js';
import { Count, Fields } from '../../save/schema.js';
import type { Entity } from '../entity.js';
import { Chart } from './chart.js';
import { type Actor, childrenOf, isMachine, logicNamed, type Snapshot, type StateNode } from './internals.js';
import type { MachineIndex } from './machine-index.js';
import type { Program } from './program.js';

interface SavedChild {
  key: string;
  id: string;
  src: string;
  systemId?: string;
  syncs?: boolean;
  /** For a machine. */
  chart?: SavedChart;
  /** For any other logic. */
  snapshot?: Record<string, unknown>;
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
}

export const SavedChart: v.GenericSchema<SavedChart> = v.object({
  states: v.array(v.string()),
  history: v.optional(v.record(v.string(), v.array(v.string()))),
  childrenMade: v.optional(Count),
  end: v.optional(v.object({ status: v.picklist(['done', 'error', 'stopped']) })),
  children: v.optional(
    v.array(
      v.object({
        key: v.string(),
        id: v.string(),
        src: v.string(),
        systemId: v.optional(v.string()),
        syncs: v.optional(v.boolean()),
        chart: v.optional(v.lazy(() => SavedChart)),
        snapshot: v.optional(Fields),
      }),
    ),
  ),
});

/** `refuse` is told of a child that cannot be saved. */
export function captureChart(chart: Chart, refuse: (problem: string) => void): SavedChart {
  const { me } = chart;
  const saved = captureMachine(chart.root, me.kind.program, me.exists && !me.faulted, refuse);
  if (chart.offspring && chart.strays().length > 0)
    refuse('two of its child actors share an id, or have none. Give each its own');
  if (chart.childrenMade > 0) saved.childrenMade = chart.childrenMade;
  return saved;
}

function captureMachine(
  actor: Actor,
  program: Program,
  running: boolean,
  refuse: (problem: string) => void,
): SavedChart {
  const { _nodes: nodes = [], context, historyValue, status, output, error } = actor._snapshot;
  const index = program.index(actor.logic as AnyStateMachine);
  const pathsOf = (list: StateNode[]): string[] =>
    list.map((node) => index.paths.get(node) as string).filter((path) => path !== '');
  const saved: SavedChart = { states: pathsOf(nodes) };
  if (!isPlainObject(context) || Object.keys(context).length > 0) saved.context = context;
  for (const id in historyValue) {
    saved.history ??= {};
    saved.history[index.pathOfId(id)] = pathsOf(historyValue[id]);
  }
  if (actor._parent && status !== 'active') saved.end = { status, output, error };
  for (const [key, child] of running && status === 'active' ? childrenOf(actor) : []) {
    const { id, src, _syncSnapshot: syncs, logic } = child;
    // One that has ended has given its name in the system back.
    const systemId = child._snapshot.status === 'active' ? child.systemId : undefined;
    if (typeof src !== 'string') {
      refuse(
        `its child actor "${id}" was spawned from inline logic. Name that in setup({ actors }), and spawn it by name`,
      );
    }
    const state = isMachine(logic)
      ? { chart: captureMachine(child, program, true, refuse) }
      : { snapshot: { ...(child.getPersistedSnapshot() as object) } };
    saved.children ??= [];
    saved.children.push({
      key,
      id,
      src: typeof src === 'string' ? src : '',
      ...(systemId && { systemId }),
      ...(syncs && { syncs }),
      ...state,
    });
  }
  return saved;
}

/**
 * Builds an instance's actors, not yet started. Contexts can refer to any instance's actors, so they are put in
 * only by `fill`, once all of those exist.
 */
export class ChartLoader {
  readonly chart: Chart;
  private readonly fillers: (() => void)[] = [];

  constructor(
    private readonly me: Entity,
    saved: SavedChart,
  ) {
    this.chart = new Chart(me);
    this.restore(this.chart.root, saved, `Object "${me.kind.name}"`);
    this.chart.childrenMade = saved.childrenMade ?? 0;
  }

  fill(): void {
    for (const fill of this.fillers) fill();
  }

  private restore(actor: Actor, saved: SavedChart, owner: string): void {
    const machine = actor.logic as AnyStateMachine;
    const index = this.me.kind.program.index(machine);
    const blank = getOrMake(index.blanks, JSON.stringify(saved.states), () =>
      blankSnapshot(index, saved.states, owner),
    );
    const snapshot = { ...blank, status: saved.end?.status ?? 'active', children: {}, historyValue: {} } as Snapshot;
    for (const [path, remembered] of Object.entries(saved.history ?? {})) {
      const history = index.states.get(path);
      if (history) snapshot.historyValue[history.id] = statesNamed(index, remembered, owner);
    }
    actor._snapshot = actor._parent ? snapshot : this.me.kind.program.shortcuts.shared(snapshot);
    for (const child of saved.children ?? []) {
      if (child.key === '__proto__') throw new TickstageError(`${owner} has a child actor with a forbidden name.`);
      snapshot.children[child.key] = this.restoreChild(actor, child, owner);
    }
    this.fillers.push(() => {
      const { context = {} } = saved;
      const defaults = isPlainObject(machine.config.context) && isPlainObject(context) ? machine.config.context : {};
      for (const key in defaults)
        if (!(key in (context as object))) Object.assign(context as object, { [key]: cloneData(defaults[key]) });
      Object.assign(snapshot, { context, output: saved.end?.output, error: saved.end?.error });
    });
  }

  private restoreChild(parent: Actor, saved: SavedChild, owner: string): Actor {
    const { id, src, systemId, syncs, chart, snapshot } = saved;
    const logic = logicNamed(parent.logic as AnyStateMachine, src);
    if (!logic || (isMachine(logic) ? !chart : !snapshot)) {
      throw new TickstageError(`${owner} no longer has the child actor "${src}"`, {
        code: 'child-actor-removed',
        advice: ' that it was saved with.',
      });
    }
    const blank = { status: 'active', value: {}, context: {}, children: {} };
    const options = {
      id,
      src,
      systemId,
      parent,
      syncSnapshot: syncs,
      snapshot: isMachine(logic) ? blank : { ...snapshot },
    };
    const child = createActor(logic, options as never) as unknown as Actor;
    if (isMachine(logic) && chart)
      this.restore(child, chart, `Child actor "${id}" of ${owner.replace(/^./, (first) => first.toLowerCase())}`);
    else {
      this.fillers.push(() => {
        child._snapshot = logic.restoreSnapshot?.(snapshot as never, child._actorScope as never) ?? snapshot;
      });
    }
    return child;
  }
}

function blankSnapshot(index: MachineIndex, states: readonly string[], owner: string): Snapshot {
  const nodes = statesNamed(index, states, owner);
  const snapshot = index.machine.resolveState({
    value: stateValueOf(index, nodes, owner),
    context: {},
  }) as unknown as Snapshot;
  // Where a state has gained children since, XState has filled them in.
  if (snapshot._nodes.length === nodes.length + 1) snapshot._nodes = [snapshot._nodes[0], ...nodes];
  return snapshot;
}

function statesNamed({ states }: MachineIndex, paths: readonly string[], owner: string): StateNode[] {
  return [...new Set(paths)].map((path) => {
    const node = states.get(path);
    if (node?.parent && node.type !== 'history') return node;
    const known = [...states.keys()].filter((each) => each !== '');
    throw new TickstageError(`${owner} no longer has the state "${path}"`, {
      code: 'state-removed',
      advice: `.${suggest(path, known)} Rename it in "migrate".`,
    });
  });
}

function stateValueOf({ states }: MachineIndex, nodes: readonly StateNode[], owner: string): StateValue {
  const root = states.get('') as StateNode;
  const refuse = (): never => {
    throw new TickstageError(
      `${owner} cannot be in the states ${nodes.map(({ path }) => path.join('.')).join(', ')} at once.`,
    );
  };
  if (nodes.some(({ parent }) => parent !== root && !nodes.includes(parent as StateNode))) refuse();
  const below = (parent: StateNode): StateValue => {
    const active = nodes.filter((node) => node.parent === parent);
    if (active.length > 1 && parent.type !== 'parallel') refuse();
    return Object.fromEntries(active.map((node) => [node.key, below(node)]));
  };
  return below(root);
}
