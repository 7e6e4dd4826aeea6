import type { CompiledObject } from '../actors/compiled-object.js';
import { isMachine, logicNamed, nodesOf, type StateNode } from '../actors/xstate/internals.js';

/** A statechart that instances of one object run: their own, or a child's. */
export interface Chart {
  readonly name: string;
  readonly kind: CompiledObject;
  readonly isChild: boolean;
  /** The root first. */
  readonly nodes: readonly StateNode[];
}

/** The name of a child's chart. XState names an inline `invoke` after its state. */
export function childChartName(kind: CompiledObject, src: string): string {
  return `${kind.name}/${src.replace(/^(behaviour|xstate\.invoke)\./, '')}`;
}

/** An object's own chart, if it has states or transitions, and those of the game's machines that it invokes or spawns. */
export function chartsOf(kind: CompiledObject): Chart[] {
  if (!kind.hasMachine) return [];
  const { machine } = kind.boundMachine;
  const nodes = nodesOf(machine);
  const invoked = nodes.flatMap(({ invoke }) => invoke.map(({ src }) => src));
  const children = [...new Set([...invoked, ...Object.keys(machine.implementations.actors)])].flatMap((src) => {
    const logic = logicNamed(machine, src);
    if (!isMachine(logic) || logic.config.meta?.isBuiltIn) return [];
    return { name: childChartName(kind, src), kind, isChild: true, nodes: nodesOf(logic) };
  });
  return [{ name: kind.name, kind, isChild: false, nodes }, ...children].filter(
    ({ nodes }) => nodes.length > 1 || nodes[0].transitions.size > 0,
  );
}
