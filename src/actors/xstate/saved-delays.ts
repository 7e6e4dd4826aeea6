import * as v from 'valibot';
import type { AnyStateMachine } from 'xstate';
import { TickstageError } from '../../base/errors.js';
import { Count, Event } from '../../save/schema.js';
import type { Entity } from '../entity.js';
import type { Chart } from './chart.js';
import { Delay, delayKey } from './delay.js';
import { type Actor, childAt, isMachine, pathToChild } from './internals.js';
import type { After } from './machine-index.js';
import type { Program } from './program.js';

const source = v.optional(v.array(v.string()));
/** Known by its state and its place there, so that retuning the delay strands no save. */
export const SavedAfter = v.object({
  kind: v.literal('after'),
  source,
  state: v.string(),
  delay: v.string(),
  position: Count,
});
export const SavedDelay = v.object({
  kind: v.literal('delay'),
  source,
  target: v.unknown(),
  event: Event,
  id: v.optional(v.string()),
});
type Saved = v.InferOutput<typeof SavedAfter> | v.InferOutput<typeof SavedDelay>;

export function captureDelay(me: Entity, delay: Delay): Saved {
  const { target, event } = delay;
  const after =
    target === delay.source ? me.kind.program.index(target.logic as AnyStateMachine).afters.get(event.type) : undefined;
  const saved: Saved = after
    ? { kind: 'after', state: after.state, delay: String(after.delay), position: after.position }
    : { kind: 'delay', target, event, id: typeof delay.key === 'string' ? delay.id : undefined };
  if (delay.source._parent) saved.source = pathToChild(delay.source);
  return saved;
}

/** If a state has lost as many delays as it has gained, those were retuned, in order. Otherwise they are new. */
function compare(then: readonly string[], now: readonly After[]): { retuned: Map<string, After>; added: After[] } {
  const lost = then.filter((name) => !now.some(({ delay }) => String(delay) === name));
  const gained = now.filter(({ delay }) => !then.includes(String(delay)));
  if (lost.length !== gained.length) return { retuned: new Map(), added: gained };
  return { retuned: new Map(lost.map((name, index) => [name, gained[index]])), added: [] };
}

/** Undefined for an `after` that its state no longer has. */
export function restoreDelay(me: Entity, chart: Chart, outline: SavedOutline, saved: Saved): Delay | undefined {
  const from = childAt(chart.root, saved.source ?? []);
  if (!from || !isMachine(from.logic))
    throw new TickstageError(`a delay of "${me.kind.name}" ${me.id} belongs to no machine.`);
  if (saved.kind === 'delay') {
    if (typeof (saved.target as Actor)?._send !== 'function')
      throw new TickstageError(`a delay of "${me.kind.name}" has no target.`);
    return new Delay(me, from, saved.target as Actor, saved.event, saved.id);
  }
  const afters = me.kind.program.index(from.logic).aftersOf(saved.state);
  const then = from._parent ? undefined : outline.find(({ state }) => state === saved.state);
  const retuned = (): After | undefined =>
    then ? compare(then.after, afters).retuned.get(saved.delay) : afters[saved.position];
  const after = afters.find(({ delay }) => String(delay) === saved.delay) ?? retuned();
  return after && new Delay(me, from, from, { type: after.eventType }, after.eventType);
}

/** What a machine waited for when the save was made: each state's delays and invoked children. */
export const SavedOutline = v.array(
  v.object({ state: v.string(), after: v.array(v.string()), invoke: v.array(v.string()) }),
);
export type SavedOutline = v.InferOutput<typeof SavedOutline>;

export function captureOutline(program: Program): SavedOutline {
  const index = program.index(program.machine);
  return [...index.states].flatMap(([state, node]) => {
    const after = index.aftersOf(state).map(({ delay }) => String(delay));
    return after.length + node.invoke.length > 0 ? [{ state, after, invoke: node.invoke.map(({ id }) => id) }] : [];
  });
}

/**
 * A state that has gained a way out since the save would wait for ever. A new `invoke` is refused; for new delays
 * this returns the code that starts them.
 */
export function planNewDelays({ me, root, snapshot }: Chart, outline: SavedOutline): (chart: Chart) => void {
  const { program } = me.kind;
  const index = program.index(program.machine);
  const added = snapshot._nodes.flatMap((node) => {
    if (node.invoke.length + node.after.length === 0) return [];
    const state = index.paths.get(node) as string;
    const then = outline.find((each) => each.state === state);
    const unknown = node.invoke.find(({ id }) => !then?.invoke.includes(id) && !snapshot.children[id]);
    if (unknown) {
      throw new TickstageError(`State "${state}" of object "${me.kind.name}" now invokes "${unknown.id}"`, {
        code: 'invoke-added',
        advice:
          ', which was not running when this was saved. ' +
          'In "migrate", set its instances\' chart to null to start their machine anew.',
      });
    }
    return compare(then?.after ?? [], index.aftersOf(state)).added;
  });
  return (chart) => {
    for (const { delay, eventType } of added) {
      if (me.timers?.find(delayKey(root, eventType))) continue;
      const event = { type: eventType };
      const named = typeof delay === 'number' ? delay : program.machine.implementations.delays[delay];
      const args = { context: snapshot.context, event, self: root, system: root.system };
      chart.schedule(
        root,
        root,
        event,
        typeof named === 'number' ? named : program.as(me, () => named(args as never, undefined as never)),
        eventType,
      );
    }
  };
}
