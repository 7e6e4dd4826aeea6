import { TickstageError } from '../index.js';
import { suggest } from '../utils/index.js';
import type { Description } from './description.js';
import { COUNTS, type InkState, type Memory, threadsOf, valuesOf } from './saved-state.js';
import type { Place, Script } from './script.js';

/** Old names with their new ones: of knots, global variables, LISTs, and list items as `LIST.item`. */
export type Renames = Readonly<Record<string, string>>;

export interface SavedStory {
  readonly state: InkState;
  readonly extra: Memory;
  knots: Description['knots'];
  places: readonly Place[];
}

function checkRenames(script: Script, renames: Renames): void {
  const items = Object.entries(script.lists).flatMap(([list, all]) =>
    Object.keys(all).map((item) => `${list}.${item}`),
  );
  const names = [...script.knots, ...script.globals, ...items];
  for (const [old, name] of Object.entries(renames)) {
    if (names.includes(name)) continue;
    throw new TickstageError(
      `story "${script.name}" has no knot, variable or list item "${name}" to rename "${old}" to.` +
        suggest(String(name), names),
    );
  }
}

/** Applies the renames that a migration asks for, in place. */
export function rename(script: Script, saved: SavedStory, renames: Renames): void {
  checkRenames(script, renames);
  const names = new Map(Object.entries(renames));
  const renamed = (path: string): string =>
    names.get(path) ?? path.replace(/^[^.]+/, (first) => names.get(first) ?? first);
  const rekeyed = <T>(record: Record<string, T>): Record<string, T> =>
    Object.fromEntries(Object.entries(record).map(([key, value]) => [renamed(key), value]));
  const { state, extra } = saved;

  for (const value of [...valuesOf(state), extra.variablesState].flatMap(Object.values)) {
    if (value.list) value.list = rekeyed(value.list);
    if (value.origins) value.origins = value.origins.map(renamed);
    if (value['^->']) value['^->'] = renamed(value['^->']);
    // A `ref` parameter that stands for a global.
    if (value['^var'] && value.ci === 0) value['^var'] = renamed(value['^var']);
  }
  for (const memory of [state, extra]) {
    memory.variablesState = rekeyed(memory.variablesState);
    for (const counts of COUNTS) memory[counts] = rekeyed(memory[counts]);
  }
  for (const thread of threadsOf(state)) {
    thread.previousContentObject &&= renamed(thread.previousContentObject);
    for (const frame of thread.callstack) frame.cPath &&= renamed(frame.cPath);
  }
  for (const choice of state.flows?.DEFAULT_FLOW.currentChoices ?? []) {
    choice.targetPath = renamed(choice.targetPath);
    choice.originalChoicePath = renamed(choice.originalChoicePath);
  }
  saved.places = saved.places.map(([knot, print]) => [renamed(knot), print]);
  saved.knots = saved.knots.map((knot) => ({ ...knot, name: renamed(knot.name) }));
}
