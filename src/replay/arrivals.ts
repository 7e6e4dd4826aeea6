import * as v from 'valibot';
import type { Arrival } from '../actors/door.js';
import { Status } from '../actors/status.js';
import { childAt } from '../actors/xstate/internals.js';
import { InputChange } from '../game/input/saved-input.js';
import { GameInstance } from '../game/instance/instance.js';
import { checkedInstance } from '../game/instance/saved-fields.js';
import { buildInstance, InstanceCapturer } from '../game/instance/saved-instance.js';
import { referTo, resolveIn } from '../game/saving/references.js';
import type { World } from '../game/world.js';
import { decode } from '../save/decode.js';
import { encode } from '../save/encode.js';
import { link } from '../save/link.js';
import { checked, Event } from '../save/schema.js';
import { builtinOf, Reference } from '../save/values.js';

/** One line of the journal. */
export interface Entry {
  /** The step after which it arrived. */
  readonly step: number;
  /** A copy as text: the game may change the original, and a rewind replaces instances. */
  readonly text: string;
  /** What it held that cannot be written, such as a DOM element. That serves a rewind, but no export. */
  readonly kept?: readonly object[];
}

const to = v.instance(GameInstance);
const ArrivalSchema = v.variant('kind', [
  InputChange,
  v.object({ kind: v.literal('send'), to, event: Event }),
  v.object({ kind: v.literal('broadcast'), name: v.string(), source: v.unknown(), args: v.unknown() }),
  v.object({ kind: v.literal('pause'), paused: v.boolean() }),
  v.object({ kind: v.literal('drawFault'), to, phase: v.string(), message: v.string(), inStep: v.boolean() }),
  v.object({ kind: v.picklist(['promise', 'child']), to, child: v.array(v.string()), event: Event }),
]);

export function writeEntry(world: World, step: number, arrival: Arrival): Entry {
  const kept: object[] = [];
  const refer = referTo(world, new InstanceCapturer(world, 'carry'));
  const keep = (value: object): Reference | undefined =>
    builtinOf(value) ? undefined : new Reference('kept', kept.push(value) - 1);
  const text = JSON.stringify(encode(arrival, (value) => refer(value) ?? keep(value)));
  return kept.length > 0 ? { step, text, kept } : { step, text };
}

/** Lets an entry happen again. */
export function feedEntry(world: World, { text, kept }: Entry): void {
  const { runtime, input, clock, rooms, time } = world;
  const resolve = resolveIn(world, {
    find: (id) => runtime.population.byId.get(id as number),
    gone: (record) =>
      Object.assign(buildInstance(world, checkedInstance(record, 'an instance'), rooms.current), {
        status: Status.gone,
      }),
    actor: (me, path) => childAt(me.ensureChart().root, path),
    source: (saved) => {
      const id = typeof saved === 'number' ? saved : (saved as { id: number })?.id;
      return time.sources.get(id) ?? time.retired.get(id)?.deref();
    },
  });
  const { data, holders } = decode(JSON.parse(text));
  link(holders, (reference) => (reference.type === 'kept' ? kept?.[reference.payload as number] : resolve(reference)));
  const arrival = checked(ArrivalSchema, data, 'an entry of the journal') as Arrival<GameInstance>;
  runtime.door.inside(() => {
    if (arrival.kind === 'send') arrival.to.send(arrival.event);
    else if (arrival.kind === 'broadcast') runtime.tags.broadcast(arrival.name, arrival.source, arrival.args);
    else if (arrival.kind === 'promise') runtime.promises.feed(arrival.to, arrival.child, arrival.event);
    else if (arrival.kind === 'child') childAt(arrival.to.ensureChart().root, arrival.child)?._send(arrival.event);
    else if (arrival.kind === 'drawFault') feedDrawFault(world, arrival);
    else if (arrival.kind === 'pause') clock.paused = arrival.paused;
    else if (arrival.kind === 'pointer' || input.actions.has(arrival.action)) input.feed(arrival);
  });
}

function feedDrawFault({ runtime, stepper }: World, arrival: Arrival<GameInstance> & { kind: 'drawFault' }): void {
  // The journal has no stack, and this function's would mislead.
  const cause = Object.assign(new Error(arrival.message), { stack: undefined });
  const fault = (): void => runtime.life.fault(arrival.to, cause, arrival.phase);
  if (arrival.inStep) stepper.afterNextStep(fault);
  else fault();
}
