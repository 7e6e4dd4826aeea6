import * as v from 'valibot';
import type { Core } from '../../core/core.js';
import type { Collider } from './bodies.js';
import type { Pairs } from './pairs.js';
import { keyOf } from './pairs.js';

export function keepContacts(core: Core<Collider>, pairs: Pairs): void {
  const isWhole = (record: unknown[]): boolean => core.owns(record[0]) && core.owns(record[1]);
  core.keep('contacts', {
    schema: v.array(v.tuple([v.any(), v.any()])),
    capture: () => [...pairs.contacts.values()].map(([a, b]): [Collider, Collider] => [a, b]),
    prepare: (contacts) => () => {
      pairs.contacts = new Map(contacts.filter(isWhole).map((pair) => [keyOf(pair), pair]));
    },
  });
  // Not hashed, so that recordings of format 1, which have none, replay.
  core.keep('missedContacts', {
    schema: v.optional(v.array(v.tuple([v.any(), v.any(), v.picklist(['start', 'end'])]))),
    hashed: false,
    capture: () => [...pairs.missed.values()],
    prepare:
      (missed = []) =>
      () => {
        pairs.missed.clear();
        for (const record of missed.filter(isWhole)) pairs.noteMissed(...record);
      },
  });
}
