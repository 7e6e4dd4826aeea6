import { type Coverage, itemsOf } from '../dom/coverage.js';
import type { ExploreReport } from './types.js';

/** The parts of a report that follow from its coverage. */
export function gapsOf(coverage: Coverage, goals: string[]): Pick<ExploreReport, 'coverage' | 'unreached' | 'unheard'> {
  const missed = Object.entries(itemsOf(coverage)).map(([sort, items]) => [
    sort,
    items.filter(({ reached }) => !reached).map(({ name }) => name),
  ]);
  const unheard = coverage.tags.filter(({ heard }) => !heard).map(({ name }) => name);
  return { coverage, unreached: { goals, ...Object.fromEntries(missed) }, unheard };
}

/** What is certainly wrong with the game, a line for each. A goal that was not reached and a suspected dead end are not. */
export function problemsOf({ faults, broken, deadEnds, unreachable }: ExploreReport): string[] {
  return [
    ...faults.map(({ error }) => `Fault: ${error.message}`),
    ...Object.entries(broken).map(([name, finding]) => `The invariant "${name}" is broken in step ${finding?.step}.`),
    ...deadEnds
      .filter(({ proved }) => proved)
      .map(
        ({ lastInput, situation }) =>
          `Dead end${lastInput ? ` after ${lastInput}` : ', with no way to win at all'} (${situation}).`,
      ),
    ...unreachable.map((state) => `The state ${state} cannot be reached.`),
  ];
}
