/** The engine takes y values closer than this part of a pixel for a tie. */
const STEPS_PER_PIXEL = 8;

export interface Sortable {
  /** What Tiled sorts it by. */
  readonly tiledY: number;
  /** What the engine would sort it by: flipping a tile object moves its origin. */
  readonly y: number;
  readonly isInstance: boolean;
  readonly showsTile: boolean;
}

/**
 * The y by which each of a layer's objects must sort to be drawn in Tiled's order, from back to front. Of things that
 * tie, the engine draws scenery first and then instances by age, so it takes a step to put one in front against that.
 */
export function orderByY<T extends Sortable>(objects: readonly T[]): Map<T, number> {
  const shown = [...objects.entries()].filter(([, { showsTile }]) => showsTile);
  const order = new Map<T, number>();
  let [step, lastAge] = [-Infinity, -1];
  for (const [index, object] of shown.sort(([, a], [, b]) => a.tiledY - b.tiledY)) {
    const age = object.isInstance ? index : -1;
    step = Math.max(stepOf(object.tiledY), step + (age < lastAge ? 1 : 0));
    lastAge = age;
    order.set(object, step / STEPS_PER_PIXEL);
  }
  return order;
}

/** What must be added to an instance's y for it to sort at `sortY`. */
export function shiftTo(sortY: number, { y }: Sortable): number {
  return sortY - stepOf(y) / STEPS_PER_PIXEL;
}

/** Places for a layer in manual order. Instances above all scenery need none, nor does scenery if all are. */
export function orderByIndex<T extends Sortable>(objects: readonly T[]): Map<T, number> {
  const mixed = objects.slice(0, objects.findLastIndex(({ isInstance }) => !isInstance) + 1);
  return new Map(mixed.some(({ isInstance }) => isInstance) ? mixed.map((object, index) => [object, index]) : []);
}

function stepOf(y: number): number {
  return Math.floor(y * STEPS_PER_PIXEL);
}
