import { getOrMake } from '../base/collections.js';
import { TickstageError } from '../base/errors.js';
import type { Coverage } from '../dom/coverage.js';
import { joinFrontiers } from './frontier.js';
import { gapsOf } from './summary.js';
import type { ExploreReport, Finding, RoomMap } from './types.js';

/** The items of all lists, with those of one id made into one. */
function unite<T>(lists: readonly (readonly T[])[], idOf: (item: T) => string, join: (same: T[]) => T): T[] {
  const groups = new Map<string, T[]>();
  for (const item of lists.flat()) getOrMake(groups, idOf(item), () => []).push(item);
  return [...groups.values()].map(join);
}

function simplest<T extends Finding>(findings: T[]): T {
  return findings.toSorted((a, b) => a.inputs.length - b.inputs.length || a.step - b.step)[0];
}

/** Equal data in which each `reached` is true if it is in any. */
function reachedInAny<T>(same: T[]): T {
  const shapeOf = (value: unknown): string => JSON.stringify(value, (key, inner) => (key === 'reached' ? 0 : inner));
  if (same.some((each) => shapeOf(each) !== shapeOf(same[0])))
    throw new TickstageError(
      'These reports are of different games, or of different versions of one. Explore them again.',
    );
  const flags = same.map((each) => {
    const found: boolean[] = [];
    JSON.stringify(each, (key, value) => (key === 'reached' ? found.push(value) : value));
    return found;
  });
  let index = -1;
  const any = (): boolean => ++index >= 0 && flags.some((each) => each[index]);
  return JSON.parse(JSON.stringify(same[0], (key, value) => (key === 'reached' ? any() : value)));
}

function mergeCoverage(all: readonly Coverage[]): Coverage {
  const byName = ({ name }: { name: string }): string => name;
  const tags = unite(
    all.map(({ tags }) => tags),
    byName,
    (same) => same.find(({ heard }) => heard) ?? same[0],
  );
  return {
    ...reachedInAny(all.map(({ rooms, stories }) => ({ rooms, stories }))),
    charts: unite(
      all.map(({ charts }) => charts),
      byName,
      reachedInAny,
    ),
    tags,
  };
}

function mergeMaps([first, ...others]: RoomMap[]): RoomMap {
  const alike = others.filter(({ cellSize }) => cellSize === first.cellSize);
  const rows = first.rows.map((row, y) =>
    [...row].map((mark, x) => (alike.some(({ rows }) => rows[y]?.[x] === 'o') ? 'o' : mark)).join(''),
  );
  return { ...first, rows };
}

/** One report from those of several searches of one game, with other seeds. Of each finding it keeps the simplest. */
export function mergeReports(reports: readonly ExploreReport[]): ExploreReport {
  if (!Array.isArray(reports) || reports.length === 0)
    throw new TickstageError('mergeReports needs a list of reports.');
  const each = <Key extends keyof ExploreReport>(key: Key): ExploreReport[Key][] =>
    reports.map((report) => report[key]);
  const named = (key: 'goals' | 'broken'): Record<string, Finding> => {
    const entries = each(key).map((findings) => Object.entries(findings) as [string, Finding][]);
    return Object.fromEntries(
      unite(
        entries,
        ([name]) => name,
        (same) => [same[0][0], simplest(same.map(([, finding]) => finding))],
      ),
    );
  };
  const goals = named('goals');
  const missed = [...new Set(each('unreached').flatMap(({ goals }) => goals))].filter(
    (name) => !Object.hasOwn(goals, name),
  );
  const gaps = gapsOf(mergeCoverage(each('coverage')), missed);
  const whole = reports.find(({ exhaustive }) => exhaustive);
  const withoutNumbers = (text: string): string => text.replace(/-?\d+(\.\d+)?/g, '#');
  const deadEnds = unite(
    each('deadEnds'),
    ({ situation }) => withoutNumbers(situation),
    (same) => {
      const proved = same.filter(({ proved }) => proved);
      return simplest(proved.length > 0 ? proved : same);
    },
  );
  return {
    steps: each('steps').reduce((a, b) => a + b),
    situations: whole?.situations ?? Math.max(...each('situations')),
    exhaustive: whole !== undefined,
    bytes: Math.max(...each('bytes')),
    goals,
    broken: named('broken'),
    faults: unite(
      each('faults'),
      ({ error }) => withoutNumbers(error.message.replace(/ \(id .* in step \d+:/, '')),
      simplest,
    ),
    endings: unite(each('endings'), ({ story, knot, line }) => withoutNumbers(`${story} ${knot} ${line}`), simplest),
    deadEnds: whole?.deadEnds ?? deadEnds,
    ...gaps,
    unreachable: [...new Set(each('unreachable').flat())].filter((state) => gaps.unreached.states.includes(state)),
    maps: unite(each('maps'), ({ room }) => room, mergeMaps),
    frontier: joinFrontiers(each('frontier')),
  };
}
