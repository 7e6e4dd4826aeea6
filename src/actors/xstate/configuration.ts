import type { StateValue } from 'xstate';
import { getOrMake } from '../../base/collections.js';
import { suggest, TickstageError } from '../../base/errors.js';
import type { Snapshot, StateNode } from './internals.js';
import { pathOf } from './internals.js';
import type { Configuration, MachineIndex } from './machine-index.js';
import type { MachineOutline } from './outline-schema.js';

export function configurationOf(index: MachineIndex, states: readonly string[], owner: string): Configuration {
  return getOrMake(index.configurations, JSON.stringify(states), () => {
    const nodes = statesNamed(index, states, owner);
    const value = stateValueOf(index, nodes, owner);
    const snapshot = index.machine.resolveState({ value, context: {} }) as unknown as Snapshot;
    const [root, ...active] = snapshot._nodes;
    const entered = active.filter((node) => !nodes.includes(node)).sort((a, b) => a.order - b.order);
    snapshot._nodes = [root, ...nodes, ...entered];
    return { snapshot, entered };
  });
}

function parentPath(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('.')));
}

/** A saved state that no longer exists is dropped only if no other state could be its replacement. */
function statesNamed({ states }: MachineIndex, paths: readonly string[], owner: string): StateNode[] {
  const nodes = new Set<StateNode>();
  const add = (node: StateNode): void => {
    if (!node.parent) return;
    if (!paths.includes(pathOf(node.parent))) add(node.parent);
    nodes.add(node);
  };
  for (const path of paths) {
    const node = states.get(path);
    if (node?.parent && node.type !== 'history') {
      add(node);
      continue;
    }
    if (!states.has(parentPath(path)) && paths.includes(parentPath(path))) continue;
    const parent = states.get(parentPath(path));
    const others = Object.values(parent?.states ?? {}).filter(({ type }) => type !== 'history');
    if (!node && parent && others.every((other) => paths.includes(pathOf(other)))) continue;
    refuseRemoved(states, path, owner);
  }
  return [...nodes];
}

function stateValueOf({ states }: MachineIndex, nodes: readonly StateNode[], owner: string): StateValue {
  const below = (parent: StateNode): StateValue => {
    const active = nodes.filter((node) => node.parent === parent);
    if (active.length > 1 && parent.type !== 'parallel') {
      throw new TickstageError(`${owner} cannot be in the states ${active.map(pathOf).join(', ')} at once.`);
    }
    return Object.fromEntries(active.map((node) => [node.key, below(node)]));
  };
  return below(states.get('') as StateNode);
}

function refuseRemoved(states: MachineIndex['states'], path: string, owner: string): never {
  const known = [...states.keys()].filter((each) => each !== '');
  throw new TickstageError(`${owner} no longer has the state "${path}"`, {
    code: 'state-removed',
    advice: `.${suggest(path, known)} Rename it in "migrate".`,
  });
}

/** For a state that is gone and that history remembers: one that is new beside it may be the same under another name. */
export function checkNotRenamed(
  { states }: MachineIndex,
  path: string,
  then: MachineOutline | undefined,
  owner: string,
): void {
  let gone = path;
  while (!states.has(parentPath(gone))) gone = parentPath(gone);
  const siblings = Object.values(states.get(parentPath(gone))?.states ?? {});
  if (siblings.some((node) => !then?.states.some(({ state }) => state === pathOf(node))))
    refuseRemoved(states, gone, owner);
}
