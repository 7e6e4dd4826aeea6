import { isPlainObject } from '../../base/data.js';

type Numbers = Record<string, number>;

/** One value of a tween's `vars`. `within` leads to the object that holds it, and is left out at the top. */
export interface VarTarget {
  readonly within?: string[];
  readonly key: string;
  readonly to: number;
}

export function targetsIn(vars: object, within?: string[]): VarTarget[] {
  return Object.entries(vars).flatMap(([key, to]) =>
    isPlainObject(to) ? targetsIn(to, [...(within ?? []), key]) : { ...(within && { within }), key, to },
  );
}

/** Undefined if the game has removed it. Only own fields are followed, so that no save can reach a prototype. */
export function objectAt(vars: object | undefined, within: readonly string[] = []): Numbers | undefined {
  let found: unknown = vars;
  for (const key of within) {
    found = found && Object.hasOwn(found, key) ? (found as Numbers)[key] : undefined;
    if (!isPlainObject(found) && !Array.isArray(found)) return undefined;
  }
  return found as Numbers | undefined;
}

/** As in `health.hp`. */
export function nameOfTarget({ within = [], key }: Omit<VarTarget, 'to'>): string {
  return [...within, key].join('.');
}
