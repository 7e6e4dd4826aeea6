import * as v from 'valibot';
import type { Core } from '../../core/core.js';
import { checkMask } from '../../space/shapes.js';
import { Finite } from '../../state/schema.js';
import type { Walker } from './slide.js';
import type { Walls } from './walls.js';

const Before = v.tuple([v.boolean(), v.any(), Finite, Finite, Finite, Finite, Finite]);
const Changes = v.array(v.tuple([v.any(), Before]));
type Entry = [me: unknown, before: v.InferOutput<typeof Before>, body?: unknown];

function check(entries: Entry[]): void {
  for (const [, [, mask]] of entries) if (mask) checkMask(mask, 'a saved wall');
}

/** What the page changes between steps is settled in the next one. Not hashed, for released recordings have none. */
export function keepChanges(core: Core<Walker>, walls: Walls): void {
  const existing = (changes: Walls['changes']) => [...changes].filter(([me]) => me.exists);
  const owned = <Each extends Entry>(entries: Each[]): Each[] =>
    entries.filter(([me, , body = me]) => core.owns(me) && core.owns(body));
  core.keep('wallChanges', {
    schema: v.optional(Changes),
    hashed: false,
    capture: () => existing(walls.changes),
    prepare(saved = []) {
      check(saved);
      return () => {
        walls.changes = new Map(owned(saved));
      };
    },
  });
  core.keep('walls', {
    schema: v.optional(
      v.object({
        tweensIgnoreWalls: v.boolean(),
        own: Changes,
        covering: v.array(v.tuple([v.any(), Before, v.any()])),
      }),
    ),
    hashed: false,
    capture: () => ({
      tweensIgnoreWalls: walls.tweensIgnoreWalls,
      own: existing(walls.waiting.own),
      covering: walls.waiting.covering.filter(([wall, , body]) => wall.exists && body.exists),
    }),
    prepare(saved = { tweensIgnoreWalls: true, own: [], covering: [] }) {
      check([...saved.own, ...saved.covering]);
      return () => {
        walls.tweensIgnoreWalls = saved.tweensIgnoreWalls;
        Object.assign(walls.waiting, { own: new Map(owned(saved.own)), covering: owned(saved.covering) });
      };
    },
  });
}
