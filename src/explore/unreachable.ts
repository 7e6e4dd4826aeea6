import { pathOf, type StateNode, transitionsOf } from '../actors/xstate/internals.js';
import type { Chart } from '../inspection/charts.js';
import type { CoverageProbe } from '../inspection/coverage.js';

/** The states that could be entered if every event came and every guard passed. */
function enterable(root: StateNode): Set<StateNode> {
  const states = new Set([root]);
  for (const state of states) {
    const regions = state.type === 'parallel' ? Object.values(state.states) : [];
    const targets = transitionsOf(state).flatMap(({ target = [] }) => target);
    // A history state's own target is not resolved until it is taken, so count all that it could be.
    const remembered = state.type === 'history' ? Object.values(state.parent?.states ?? {}) : [];
    for (const next of [state.parent, ...regions, ...targets, ...remembered]) if (next) states.add(next);
  }
  return states;
}

/** A machine that objects share, or a child's, may well have states that one user of it has no need for. */
export function unreachableStates(probe: CoverageProbe, isExhaustive: boolean): string[] {
  const charts = probe.allCharts().filter(({ isChild }) => !isChild);
  const rootOf = ({ kind }: Chart): unknown => kind.machine?.config.states;
  return charts.flatMap((chart) => {
    const sharers = charts.filter((other) => rootOf(other) === rootOf(chart));
    const possible = enterable(chart.nodes[0]);
    const isUsed = sharers.some(({ name }) => probe.hasReached(name, chart.nodes[0]));
    return chart.nodes
      .filter((node) => node.type !== 'history' && !sharers.some(({ name }) => probe.hasReached(name, node)))
      .filter((node) => node.parent && ((isExhaustive && isUsed) || !possible.has(node)))
      .map((node) => `${chart.name}.${pathOf(node)}`);
  });
}
