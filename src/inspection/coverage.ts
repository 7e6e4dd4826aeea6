import type { CompiledObject } from '../actors/compiled-object.js';
import { type Actor, pathOf, type StateNode, type Transition } from '../actors/xstate/internals.js';
import type { Untyped } from '../api/game-types.js';
import { getOrMake } from '../base/collections.js';
import { namedTransitions } from '../dom/chart-words.js';
import type { Coverage, StateCoverage } from '../dom/coverage.js';
import type { World } from '../game/world.js';
import { openingPaths, type StoryListener, storyListeners } from '../ink/listeners.js';
import { storyParts } from '../ink/story-parts.js';
import { type ScriptText, textsOf } from '../ink/texts.js';
import { type Chart, chartsOf, childChartName } from './charts.js';

export function isHeard({ runtime: { tags } }: World, tag: string): boolean {
  return tags.subjects.has(tag) || tags.audience(`tag.${tag}`).some((me) => me.receivesEvents);
}

/** A state's transitions under names that last through a hot reload. */
function labelled(node: StateNode): { transition: Transition; words: string[]; label: string; key: string }[] {
  return namedTransitions(node).map(({ transition, words }, index) => {
    const targets = transition.target?.map((target) => (target.parent === node.parent ? target.key : pathOf(target)));
    const label = words.join(' ') + (targets?.length ? ` → ${targets.join(', ')}` : '');
    return { transition, words, label, key: `${pathOf(node)}\n${index}\n${label}` };
  });
}

/** Notes what play reaches, from its making until `stop`. */
export class CoverageProbe {
  /** How many things it has noted. */
  size = 0;
  /** Hears of the stories after it. */
  storyListener: StoryListener | undefined;
  /** Hears of each transition that is taken. */
  onTransition: ((transition: Transition) => void) | undefined;
  readonly stop: () => void;
  /** By chart: the paths of states and the keys of transitions. */
  private readonly charts = new Map<string, Set<string>>();
  private readonly rooms = new Set<string>();
  private readonly storyPaths = new Map<string, Set<string>>();
  private readonly tags = new Map<string, boolean>();
  private readonly spawned = new Set<string>();
  /** The states, lists of states and transitions that need not be looked at again. */
  private readonly known = new WeakSet<object>();
  private readonly texts = new WeakMap<object, ScriptText[]>();

  constructor(private readonly world: World) {
    const { runtime, hooks, game } = world;
    const { onBroadcast } = runtime.tags;
    runtime.onChartEvent = ({ kind }, { actorRef, snapshot, _transitions }: Untyped) => {
      if (_transitions?.[0]) this.onTransition?.(_transitions[0]);
      if (snapshot) this.noteChart(kind, actorRef, snapshot._nodes, _transitions);
    };
    runtime.tags.onBroadcast = (tag, source) => {
      if (!this.tags.get(tag)) this.tags.set(tag, isHeard(world, tag));
      onBroadcast?.(tag, source);
    };
    const pathsOf = (name: string): Set<string> => getOrMake(this.storyPaths, name, () => new Set());
    storyListeners.set(game, {
      ran: (me, paths) => {
        for (const path of paths) this.add(pathsOf(me.object.name), path);
        this.storyListener?.ran(me, paths);
      },
      chose: (me, path, index) => {
        this.add(pathsOf(me.object.name), path);
        this.storyListener?.chose(me, path, index);
      },
    });
    for (const me of runtime.population.byId.values())
      for (const path of openingPaths.get(me) ?? []) this.add(pathsOf(me.kind.name), path);
    const ends = [
      hooks.on('roomReady', () => this.add(this.rooms, world.rooms.current.name)),
      hooks.on('create', (me) => this.spawned.add(me.kind.name)),
    ];
    const loads = world.loaded.stream.subscribe(() => this.notePresent());
    this.stop = () => {
      runtime.onChartEvent = undefined;
      runtime.tags.onBroadcast = onBroadcast;
      storyListeners.delete(game);
      loads.unsubscribe();
      for (const end of ends) end();
    };
    this.notePresent();
  }

  /** The charts that count: not those of a parent that only its descendants stand for. */
  allCharts(): Chart[] {
    const kinds = this.world.runtime.kinds.all;
    const isAbstract = (kind: CompiledObject): boolean =>
      !this.spawned.has(kind.name) && kinds.some((other) => other !== kind && other.lineage.has(kind.definition));
    return kinds.filter((kind) => !isAbstract(kind)).flatMap(chartsOf);
  }

  hasReached(chart: string, state: StateNode): boolean {
    return this.charts.get(chart)?.has(pathOf(state)) ?? false;
  }

  read(): Coverage {
    this.notePresent();
    const { runtime, rooms } = this.world;
    const stories = runtime.kinds.all.flatMap(({ definition, name }) => {
      const script = storyParts.get(definition)?.script;
      if (!script) return [];
      const paths = this.storyPaths.get(name);
      const texts = getOrMake(this.texts, script, () => textsOf(script.root));
      return { name, texts: texts.map(({ path, ...text }) => ({ ...text, reached: paths?.has(path) ?? false })) };
    });
    // The engine broadcasts these whether anybody cares or not.
    const isOwn = (tag: string): boolean =>
      !tag.startsWith('cameraTweenEnd.') && !stories.some(({ name }) => tag === `${name}.line`);
    return {
      charts: this.allCharts().map((chart) => ({ name: chart.name, states: this.statesOf(chart) })),
      rooms: rooms.plans.all().map(({ name }) => ({ name, reached: this.rooms.has(name) })),
      stories,
      tags: [...this.tags.keys()]
        .filter(isOwn)
        .sort()
        .map((name) => ({ name, heard: this.tags.get(name) as boolean })),
    };
  }

  private statesOf({ name, nodes }: Chart): StateCoverage[] {
    const noted = this.charts.get(name);
    // A history state is never active.
    const states = nodes.filter(({ type }) => type !== 'history');
    const indexOf = (node: StateNode): number =>
      states.indexOf(node.type === 'history' ? (node.parent as StateNode) : node);
    return states.map((node) => ({
      path: pathOf(node),
      parent: states.indexOf(node.parent as StateNode),
      isInitial: node.parent?.type === 'compound' && node.parent.initial.target?.[0] === node,
      isParallel: node.type === 'parallel',
      reached: this.hasReached(name, node),
      transitions: labelled(node).map(({ transition, words, label, key }) => ({
        label,
        words,
        targets: transition.target?.map(indexOf) ?? [],
        reached: noted?.has(key) ?? false,
      })),
    }));
  }

  /** What is there already, when it starts or a load has brought it. */
  private notePresent(): void {
    const { rooms, runtime } = this.world;
    if (rooms.started) this.add(this.rooms, rooms.current.name);
    for (const { kind, chart } of runtime.population.byId.values()) {
      this.spawned.add(kind.name);
      this.noteChart(kind, undefined, chart?.snapshot._nodes);
      for (const actor of chart?.offspring ?? []) this.noteChart(kind, actor, actor._snapshot._nodes);
    }
  }

  private noteChart(
    kind: CompiledObject,
    actor: Actor | undefined,
    active?: StateNode[],
    taken: Transition[] = [],
  ): void {
    const { known } = this;
    if (!active || (active.every((node) => known.has(node)) && taken.every((each) => known.has(each)))) return;
    if (active === kind.boundMachine.unstarted._nodes) return;
    const name = actor?._parent ? childChartName(kind, typeof actor.src === 'string' ? actor.src : '') : kind.name;
    const noted = getOrMake(this.charts, name, () => new Set());
    const note = (node: StateNode | undefined): void => {
      for (let each = node; each; each = each.parent) this.add(noted, pathOf(each));
    };
    for (const node of active) note(node);
    for (const transition of taken) {
      // An initial state that `always` leaves at once is in no snapshot.
      note(transition.source);
      const key = labelled(transition.source).find((each) => each.transition === transition)?.key;
      if (key !== undefined) this.add(noted, key);
    }
    // One machine can run under several names as a child.
    if (!actor?._parent) for (const each of [...active, ...taken]) known.add(each);
  }

  private add(set: Set<string>, item: string): void {
    if (!set.has(item)) this.size++;
    set.add(item);
  }
}
