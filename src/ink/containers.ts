// The shape of a compiled story. Hot reload imports this file, so it may not import inkjs.
import type { Untyped } from '../index.js';

/** A list of tokens and containers. Its last entry holds its name, its flags and the containers that have only a name. */
export type Container = Untyped[];

/** Stands for a knot's name: the part of a story before its first knot. */
export const OPENING = '(opening)';

export function knotOf(path: string): string {
  const [first] = path.split('.');
  return /^\d*$/.test(first) ? OPENING : first;
}

export function join(path: string, step: string | number): string {
  return path === '' ? String(step) : `${path}.${step}`;
}

/** Whether a step of a path counts siblings, so that an edit can make it mean something else. */
export function isPositional(step: string): boolean {
  return /^([cg]-)?\d+$/.test(step);
}

export function nameOf(token: Untyped): string | undefined {
  return Array.isArray(token) ? token.at(-1)?.['#n'] : undefined;
}

export function pathOfChild(path: string, container: Container, index: number): string {
  return join(path, nameOf(container[index]) ?? index);
}

/** The containers inside one that only a divert or a choice enters. */
export function namedIn(container: Container): [name: string, content: Container][] {
  return Object.entries<Container>(container.at(-1) ?? {}).filter(([name]) => !name.startsWith('#'));
}

/** Makes absolute a path that the token at `from` holds. */
export function resolve(from: string, target: string): string {
  if (!target.startsWith('.')) return target;
  const steps = from.split('.');
  for (const step of target.slice(1).split('.')) {
    if (step === '^') steps.pop();
    else steps.push(step);
  }
  return steps.join('.');
}

export function containerAt(root: Container, path: string): Container | undefined {
  let found: Untyped = root;
  for (const step of path === '' ? [] : path.split('.')) {
    found = /^\d+$/.test(step)
      ? found[step]
      : (found.at(-1)?.[step] ?? found.find((token: Untyped) => nameOf(token) === step));
    if (!Array.isArray(found)) return undefined;
  }
  return found;
}
