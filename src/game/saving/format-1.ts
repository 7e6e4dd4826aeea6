import * as v from 'valibot';
import type { Keys } from '../../state/defaults.js';
import { checked, Fields } from '../../state/schema.js';
import { Reference } from '../../state/values.js';

const Names = v.array(v.string());
const Format1 = v.object({
  instances: v.array(Fields),
  audio: v.object({ loops: v.array(Fields) }),
  written: v.object({
    globals: Names,
    objects: v.array(
      v.object({ vars: Names, outline: v.array(v.object({ state: v.string(), after: Names, invoke: Names })) }),
    ),
  }),
});

/**
 * Brings the data of a format 1 save to format 2, in place. It lists only the top level of defaults, so a nested
 * field that is missing is taken for new only if the game's version has risen: else the game deleted it.
 */
export function upgradeFormat1(data: unknown, isOlderGame: boolean): void {
  const { instances, audio, written } = checked(Format1, data, '');
  const keys = (names: string[]): Keys => Object.fromEntries(names.map((name) => [name, isOlderGame ? {} : 0]));
  const objects = written.objects.map((object) => {
    const states = object.outline.map(({ state, after, invoke }) => ({
      state,
      after: after.map((delay) => ({ delay })),
      invoke: invoke.map((id) => ({ id })),
    }));
    return { ...object, vars: keys(object.vars), outline: { states } };
  });
  Object.assign(written, { globals: keys(written.globals), objects, placings: [] });
  Object.assign(data as object, { code: { scopes: [], interrupted: [] } });
  for (const loop of audio.loops) loop.follows = loop.at instanceof Reference;
  // Its setters took NaN, which it wrote and then refused to load.
  for (const record of instances) {
    for (const key of Object.keys(record)) if (Number.isNaN(record[key])) delete record[key];
  }
}
