import * as v from 'valibot';
import type { Arrival } from '../actors/door.js';
import { childAt } from '../actors/xstate/internals.js';
import type { Core } from '../core/core.js';
import { Transform } from '../core/transform.js';
import type { InMemory } from '../save/in-memory.js';
import { readInMemory, writeInMemory } from '../save/in-memory.js';
import { link } from '../save/link.js';
import { checked, Event } from '../save/schema.js';

/** One line of the journal. It is a copy: the game may change the original, and a rewind replaces instances. */
export interface Entry extends InMemory {
  /** The step after which it arrived. */
  readonly step: number;
}

const to = v.custom<Transform>((value) => value instanceof Transform, 'Expected an instance');
const ArrivalSchema = v.variant('kind', [
  v.object({ kind: v.literal('send'), to, event: Event }),
  v.object({ kind: v.literal('broadcast'), name: v.string(), source: v.unknown(), args: v.unknown() }),
  v.object({ kind: v.literal('pause'), paused: v.boolean() }),
  v.object({ kind: v.literal('drawFault'), to, phase: v.string(), message: v.string(), inStep: v.boolean() }),
  v.object({ kind: v.picklist(['promise', 'child']), to, child: v.array(v.string()), event: Event }),
]);

export function writeEntry(core: Core, step: number, arrival: Arrival): Entry {
  return { step, ...writeInMemory(arrival, core.saves.references().refer) };
}

/** Lets an entry happen again. */
export function feedEntry(core: Core, entry: Entry): void {
  const { runtime, clock, saves, feeds } = core;
  const { data, holders } = readInMemory(entry);
  link(holders, saves.resolve);
  const feed = feeds.get((data as Arrival)?.kind);
  const arrival = checked(feed?.schema ?? ArrivalSchema, data, 'an entry of the journal') as Arrival<Transform>;
  runtime.door.inside(() => {
    if (arrival.kind === 'send') arrival.to.send(arrival.event);
    else if (arrival.kind === 'broadcast') runtime.tags.broadcast(arrival.name, arrival.source, arrival.args);
    else if (arrival.kind === 'promise') runtime.promises.feed(arrival.to, arrival.child, arrival.event);
    else if (arrival.kind === 'child') childAt(arrival.to.ensureChart().root, arrival.child)?._send(arrival.event);
    else if (arrival.kind === 'drawFault') feedDrawFault(core, arrival);
    else if (arrival.kind === 'pause') clock.paused = arrival.paused;
    else feed?.feed(arrival);
  });
}

function feedDrawFault({ runtime, stepper }: Core, arrival: Arrival<Transform> & { kind: 'drawFault' }): void {
  // The journal has no stack, and this function's would mislead.
  const cause = Object.assign(new Error(arrival.message), { stack: undefined });
  const fault = (): void => runtime.life.fault(arrival.to, cause, arrival.phase);
  if (arrival.inStep) stepper.afterNextStep(fault);
  else fault();
}
