import * as v from 'valibot';
import type { ExternalEvent } from '../actors/input-gate.js';
import { childAt } from '../actors/xstate/internals.js';
import { TickstageError } from '../base/errors.js';
import type { Core } from '../core/core.js';
import type { Installed } from '../core/plugin-context.js';
import { Transform } from '../core/transform.js';
import { scan } from '../state/encode.js';
import type { InMemory } from '../state/in-memory.js';
import { readInMemory, writeInMemory } from '../state/in-memory.js';
import { link } from '../state/link.js';
import { checked, Event } from '../state/schema.js';
import type { WorldCopy } from './keyframes.js';
import { applySetting, Setting } from './settings.js';

/** An event or a setting. It is a copy: the game may change the original, and a rewind replaces instances. */
export interface EventEntry extends InMemory {
  /** The step after which it arrived. */
  readonly step: number;
  readonly isSetting?: boolean;
}

/** One line of the journal. Any other change by the page is kept as a copy of the world just after it. */
export type Entry = EventEntry | { readonly step: number; readonly world: WorldCopy };

type Journaled<E = { readonly id: number }> = ExternalEvent<E> | { kind: 'setting'; setting: Setting };

const to = v.custom<Transform>((value) => value instanceof Transform, 'Expected an instance');
const ExternalEventSchema = v.variant('kind', [
  v.object({ kind: v.literal('send'), to, event: Event }),
  v.object({ kind: v.literal('broadcast'), name: v.string(), source: v.unknown(), args: v.unknown() }),
  v.object({ kind: v.literal('pause'), paused: v.boolean(), name: v.optional(v.string()) }),
  v.object({ kind: v.literal('drawFault'), to, phase: v.string(), message: v.string(), inStep: v.boolean() }),
  v.object({ kind: v.picklist(['promise', 'child']), to, child: v.array(v.string()), event: Event }),
  v.object({ kind: v.literal('setting'), setting: Setting }),
]);

/** Drops what a command has no parameter for and no file could hold, such as a click's event, and refuses the rest of that. */
export function checkArguments(core: Core, { plugin, name, args }: ExternalEvent & { kind: 'command' }): void {
  const { refer } = core.saves.references();
  const parameters = (core.plugins.own.get(plugin) as Installed | undefined)?.commands.get(name)?.length ?? 0;
  while (args.length > parameters && scan(args.at(-1), refer).problem) args.pop();
  const { problem } = scan(args, refer);
  if (!problem) return;
  throw new TickstageError(
    `Argument ${Number(problem.path[0]) + 1} of the command "${name}" of plugin "${plugin}" holds ${problem.message}, ` +
      'which no recording can keep. Give it plain data or instances.',
    { code: 'unsavable' },
  );
}

export function writeEntry(core: Core, step: number, external: Journaled): EventEntry {
  const entry = { step, ...writeInMemory(external, core.saves.references().refer) };
  return external.kind === 'setting' ? { ...entry, isSetting: true } : entry;
}

/** Lets an entry happen again. */
export function feedEntry(core: Core, entry: EventEntry): void {
  const { runtime, clock, saves, feeds } = core;
  const { data, holders } = readInMemory(entry);
  link(holders, saves.resolve);
  const feed = feeds.get((data as ExternalEvent)?.kind);
  const external = checked(
    feed?.schema ?? ExternalEventSchema,
    data,
    'an entry of the journal',
  ) as Journaled<Transform>;
  runtime.inputGate.inside(() => {
    if (external.kind === 'send') external.to.send(external.event);
    else if (external.kind === 'broadcast') runtime.tags.broadcast(external.name, external.source, external.args);
    else if (external.kind === 'promise') runtime.promises.feed(external.to, external.child, external.event);
    else if (external.kind === 'child') childAt(external.to.ensureChart().root, external.child)?._send(external.event);
    else if (external.kind === 'drawFault') feedDrawFault(core, external);
    else if (external.kind === 'pause') clock.setPaused(external.paused, external.name);
    else if (external.kind === 'setting') applySetting(core, external.setting);
    else feed?.feed(external);
  });
}

function feedDrawFault({ runtime, stepper }: Core, external: ExternalEvent<Transform> & { kind: 'drawFault' }): void {
  // The journal has no stack, and this function's would mislead.
  const cause = Object.assign(new Error(external.message), { stack: undefined });
  const fault = (): void => runtime.life.fault(external.to, cause, external.phase);
  if (external.inStep) stepper.afterNextStep(fault);
  else fault();
}
