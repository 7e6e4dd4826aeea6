import type { Stage, SystemOptions } from '../api/plugin.js';
import { toArray } from '../base/collections.js';
import { suggest, TickstageError } from '../base/errors.js';
import { UPDATE_PHASES } from '../clock/phases.js';

export const STAGES: readonly Stage[] = [...UPDATE_PHASES, 'always', 'rooms', 'cameras', 'release'];

export interface System extends SystemOptions {
  readonly name: string;
  readonly plugin: string;
  readonly run: () => void;
}

/** A stage with its systems, or a system between two stages. */
export type Entry = { readonly stage: Stage; readonly systems: readonly System[] } | System;

/** Between two neighbours of a fixed order, those that follow the first come before those that precede the second. */
const BESIDE = 0.25;

/** Works out the order of a step from what each system says of its place. */
export function resolveSchedule(systems: readonly System[], plugins: readonly string[]): Entry[] {
  const stages = new Map(STAGES.map((stage) => [stage, { stage, systems: [] as System[] }]));
  const entryOf = (system: System): Entry => (system.during && stages.get(system.during)) || system;
  const find = (system: System, name: string): Entry[] => {
    const stage = stages.get(name as Stage);
    const found = stage
      ? [stage]
      : systems.filter((each) => each !== system && (each.name === name || each.plugin === name));
    if (found.length > 0 || (name !== system.plugin && plugins.includes(name))) return found;
    const known = new Set([...STAGES, ...systems.flatMap((each) => (each === system ? [] : each.name))]);
    throw new TickstageError(
      `The system "${system.name}" is ordered by "${name}", which is no stage or system.${suggest(name, known)}`,
    );
  };
  const outer: Edge[] = STAGES.slice(1).map((stage, index) => [stages.get(STAGES[index]), stages.get(stage)] as Edge);
  const inner: Edge[] = [];
  for (const system of systems) {
    const { during, before = [], after = during || system.before ? [] : 'step' } = system;
    for (const [names, side] of [
      [after, 'after'],
      [before, 'before'],
    ] as const) {
      for (const other of toArray<string>(names).flatMap((name) => find(system, name))) {
        const isInner = during && 'run' in other && other.during === during;
        const [own, anchor] = isInner ? [system, other] : [entryOf(system), 'run' in other ? entryOf(other) : other];
        (isInner ? inner : outer).push(side === 'after' ? [anchor, own, side] : [own, anchor, side]);
      }
    }
  }
  for (const entry of stages.values()) {
    const members = systems.filter(({ during }) => during === entry.stage);
    entry.systems = sorted(members, inner, () => false) as System[];
  }
  return sorted([...stages.values(), ...systems.filter(({ during }) => !during)], outer, (entry) => 'stage' in entry);
}

/** The first runs before the second. The side tells which of them has asked for that. */
type Edge = [first: Entry, second: Entry, side?: 'after' | 'before'];

/** A topological sort in which each entry stays as near as it can to what it has named, and ties keep their order. */
function sorted(entries: readonly Entry[], edges: readonly Edge[], isFixed: (entry: Entry) => boolean): Entry[] {
  const rankOf = (entry: Entry, path: readonly Entry[]): number => {
    const ranks = (anchors: Entry[]): number[] =>
      anchors.filter((each) => !path.includes(each)).map((each) => rankOf(each, [...path, entry]));
    if (isFixed(entry)) return entries.indexOf(entry);
    const after = ranks(edges.flatMap(([first, second, side]) => (second === entry && side === 'after' ? first : [])));
    const before = ranks(
      edges.flatMap(([first, second, side]) => (first === entry && side === 'before' ? second : [])),
    );
    const rank = after.length > 0 ? Math.max(...after) : before.length > 0 ? Math.min(...before) : undefined;
    if (rank === undefined) return entries.indexOf(entry);
    return Number.isInteger(rank) ? rank + (after.length > 0 ? BESIDE : -BESIDE) : rank;
  };
  const waiting = entries.toSorted((a, b) => rankOf(a, []) - rankOf(b, []));
  const blockerOf = (entry: Entry): Entry | undefined =>
    edges.find(([first, second]) => second === entry && waiting.includes(first))?.[0];
  const result: Entry[] = [];
  while (waiting.length > 0) {
    const index = waiting.findIndex((entry) => !blockerOf(entry));
    if (index >= 0) {
      result.push(...waiting.splice(index, 1));
      continue;
    }
    const trail = [waiting[0]];
    while (trail.lastIndexOf(trail[0]) === 0) trail.unshift(blockerOf(trail[0]) as Entry);
    const circle = trail
      .slice(0, trail.lastIndexOf(trail[0]) + 1)
      .map((entry) => `"${'stage' in entry ? entry.stage : entry.name}"`);
    throw new TickstageError(
      `Systems are ordered in a circle, each before the next: ${circle.join(' → ')}. Drop one of these orderings.`,
    );
  }
  return result;
}
