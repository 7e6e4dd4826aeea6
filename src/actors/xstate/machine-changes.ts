import { pairUp, unpaired } from '../../base/pair-up.js';
import type { BehaviourMark } from '../behaviour-contract.js';
import type { CatchUp } from './catch-up.js';
import { CATCH_UP } from './catch-up.js';
import type { StateNode } from './internals.js';
import { isMachine, logicNamed, nodesFrom, pathOf } from './internals.js';
import type { After, Configuration, MachineIndex } from './machine-index.js';
import type { InvokeOutline, MachineOutline, StateOutline } from './outline-schema.js';
import type { SavedChart, SavedChild } from './saved-chart.js';

/** XState's own ids and names for an `invoke` hold its state's id and its place there, so they identify nothing. */
const GENERATED_NAME = /^(xstate\.invoke\.)?\d+\./;

function given(name: string | undefined): string | undefined {
  return name === undefined || !GENERATED_NAME.test(name) ? name : '';
}

const INVOKE_KEYS: ((invoke: InvokeOutline) => string | undefined)[] = [
  ({ id, src, code }) => code && [given(id), given(src), code].join(),
  ({ src, code }) => code && [given(src), code].join(),
  ({ src, machineId }) => machineId && [given(src), machineId].join(),
  ({ id, src, sort }) => sort && [given(id), given(src), sort].join(),
];

type AfterOutline = NonNullable<StateOutline['after']>[number];

/** An `after` is known by its delay and its effect, or by one of them. Of several with one effect, the nearest is it. */
function pairAfters(before: readonly AfterOutline[], now: readonly AfterOutline[]): Map<AfterOutline, AfterOutline> {
  const pairs = pairUp(before, now, [({ delay, does }) => does && `${delay} ${does}`]);
  const [gone, come] = unpaired(before, now, pairs);
  const distance = ([a, b]: AfterOutline[]): number =>
    Math.abs(Number.parseFloat(a.delay) - Number.parseFloat(b.delay)) || 0;
  const alike = gone.flatMap((old) =>
    come.filter(({ does }) => does && does === old.does).map((fresh) => [old, fresh]),
  );
  for (const [old, fresh] of alike.sort((a, b) => distance(a) - distance(b))) {
    if (!pairs.has(old) && ![...pairs.values()].includes(fresh)) pairs.set(old, fresh);
  }
  return new Map([...pairs, ...pairUp(...unpaired(before, now, pairs), [({ delay }) => delay])]);
}

/** How an instance that a fault had stopped goes on. */
export interface Revival {
  /** False for a save of format 1, which kept nothing of what it was waiting for. */
  readonly keptTimers: boolean;
}

/** Compares one saved machine with its definition as it is now: what carries over, what ends and what must start. */
export class MachineChanges {
  readonly todo: CatchUp = { type: CATCH_UP, enter: [], start: [], raise: [], spawn: [] };
  /** For the saved children that were invoked, by key: the `invoke` that each is now, or null if it is gone. */
  readonly invoked = new Map<string, StateNode['invoke'][number] | null>();
  /** By old path. */
  readonly renamed: Map<string, string>;
  /** By old path and delay. */
  private readonly afters = new Map<string, After>();
  private readonly children: Map<string, SavedChild>;

  constructor(
    private readonly index: MachineIndex,
    private readonly saved: SavedChart,
    { snapshot, entered }: Configuration,
    private readonly then: MachineOutline | undefined,
    private readonly revival: Revival | undefined,
  ) {
    const was = ['', ...(saved.statesBefore ?? saved.states)];
    this.children = new Map(saved.children?.map((child) => [child.key, child]));
    this.renamed = this.findRenames(was);
    for (const state of was) for (const { id } of this.before(state)?.invoke ?? []) this.invoked.set(id, null);
    // Without an outline, only its key tells that a child was invoked.
    for (const child of then ? [] : this.children.values())
      if (given(child.src) === '') this.invoked.set(child.key, null);
    const lostRegion = was.some((path) => !index.states.has(this.renamed.get(path) ?? path));
    for (const node of snapshot._nodes) {
      const state = pathOf(node);
      const old = was.find((path) => (this.renamed.get(path) ?? path) === state);
      const before = old === undefined ? undefined : this.before(old);
      const isNewlyFinal = node.type === 'final' && (before?.type ? before.type !== 'final' : !node.parent?.parent);
      if (entered.includes(node) || isNewlyFinal) this.todo.enter.push(state);
      else {
        this.compareAfters(node, old, before);
        this.compareInvokes(node, old, before);
      }
    }
    for (const node of this.todo.enter.length > 0 ? [] : snapshot._nodes)
      this.checkDone(node, snapshot._nodes, lostRegion);
  }

  /** What a saved `after` is now. */
  after(state: string, delay: string): After | undefined {
    return this.afters.get(`${state} ${delay}`);
  }

  private before(path: string): StateOutline | undefined {
    return this.then?.states.find(({ state }) => state === path);
  }

  private now(node: StateNode): StateOutline {
    return this.index.outline?.states.find(({ state }) => state === pathOf(node)) as StateOutline;
  }

  /** `migrate` has renamed a state if it put one that is new in place of one that is gone. */
  private findRenames(was: readonly string[]): Map<string, string> {
    const lost = was.filter((path) => !this.index.states.has(path) && !this.saved.states.includes(path));
    const gained = this.saved.states.filter((path) => !was.includes(path) && !this.before(path));
    const pairs = pairUp(lost, gained, [(path) => path.split('.').pop()]);
    const [old, fresh] = unpaired(lost, gained, pairs);
    if (old.length === fresh.length) for (const [i, path] of old.entries()) pairs.set(path, fresh[i]);
    return pairs;
  }

  private compareAfters(node: StateNode, old: string | undefined, before: StateOutline | undefined): void {
    const { then, revival } = this;
    const state = pathOf(node);
    const now = this.now(node).after ?? [];
    const pairs = pairAfters(then || old === undefined ? (before?.after ?? []) : now, now);
    for (const [position, after] of this.index.aftersOf(state).entries()) {
      const [earlier] = [...pairs].find(([, each]) => each === now[position]) ?? [];
      if (earlier) this.afters.set(`${old} ${earlier.delay}`, after);
      // One that always leaves its state cannot have fired yet. The loader passes over those that are pending.
      const leaves = node.transitions
        .get(after.eventType)
        ?.some(({ guard, target, reenter }) => !guard && target && (reenter || !nodesFrom(node).includes(target[0])));
      if (!earlier || revival?.keptTimers === false || (leaves && (revival || !then))) {
        this.todo.start.push([state, after.eventType]);
      }
    }
  }

  private compareInvokes(node: StateNode, old: string | undefined, before: StateOutline | undefined): void {
    const state = pathOf(node);
    const now = this.now(node).invoke ?? [];
    const running = now.filter(({ id }) => this.children.has(id)).map(({ id }) => ({ id }));
    const earlier: InvokeOutline[] = this.then || old === undefined ? (before?.invoke ?? []) : running;
    // Format 1 has only ids, and the children tell the rest.
    const named = earlier.map((each) => ({ src: this.children.get(each.id)?.src, ...each }));
    const fallback = ({ id, src }: InvokeOutline): string => [given(id), given(src)].join();
    const pairs = pairUp(named, now, named[0]?.code ? INVOKE_KEYS : [fallback]);
    for (const { id } of named) if (!this.invoked.get(id)) this.invoked.set(id, null);
    for (const [position, invoke] of node.invoke.entries()) {
      const [match] = [...pairs].find(([, each]) => each === now[position]) ?? [];
      const child = match && this.children.get(match.id);
      if (child && this.canGoOn(child, invoke.src)) {
        this.invoked.set(child.key, invoke);
        const { status, output } = child.chart?.end ?? child.snapshot ?? {};
        if (status === 'done' && now[position].onDone && match.onDone === false) {
          this.todo.raise.push([state, { type: `xstate.done.actor.${invoke.id}`, output, actorId: invoke.id }]);
        }
        continue;
      }
      // The machine itself had stopped it.
      const wasStopped = !child && (match || named.some(({ id, src }) => id === invoke.id && !src));
      if (!wasStopped || this.revival) this.todo.start.push([state, invoke.id]);
    }
  }

  /** An inline machine that has states, and none of its old ones, is another machine. */
  private canGoOn({ chart }: SavedChild, src: string): boolean {
    const logic = logicNamed(this.index.machine, src);
    if (!isMachine(logic) || !chart) return !isMachine(logic) && !chart;
    const { behaviour } = logic.config as BehaviourMark;
    // A behaviour may be somebody else's code, so its machine starts over where an object's would need `migrate`.
    if (behaviour) return chart.states.every(behaviour.hasState);
    const known = [...chart.states, ...(chart.outline?.states.map(({ state }) => state) ?? [])];
    const isSure = given(src) !== '' || chart.states.length === 0 || Object.keys(logic.states).length === 0;
    return isSure || known.some((path) => Object.hasOwn(logic.states, path));
  }

  /** A state whose children had all ended may have gained an `onDone`, or lost the region that it waited for. */
  private checkDone(node: StateNode, active: readonly StateNode[], lostRegion: boolean): void {
    const isDone = (each: StateNode): boolean => {
      const children = active.filter(({ parent }) => parent === each);
      return each.type === 'parallel' ? children.every(isDone) : children.some(({ type }) => type === 'final');
    };
    const state = pathOf(node);
    const before = this.before(state);
    if (!isDone(node)) return;
    if (!node.parent)
      this.todo.enter.push(
        ...active
          .filter(({ type }) => type === 'final')
          .slice(-1)
          .map(pathOf),
      );
    else if (this.now(node).onDone && ((before?.type && !before.onDone) || (lostRegion && node.type === 'parallel'))) {
      this.todo.raise.push([state, { type: `xstate.done.state.${node.id}` }]);
    }
  }
}
