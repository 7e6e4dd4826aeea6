import type { AnyEvent, Fields } from '../../api/game-types.js';
import { cloneData } from '../../base/data.js';
import { TickstageError } from '../../base/errors.js';
import type { AttachedBehaviour, ObjectParts } from '../behaviour-contract.js';
import type { LiveInstance } from '../contracts.js';
import { isDrawEvent, isEngineEvent } from '../event-names.js';
import { type Code, layOver } from '../inheritance.js';
import { ALWAYS_EVENT, nodesOf, pathOf } from '../xstate/internals.js';
import { activeStates, actorOf, type BehaviourConfig, checkState, Self } from './self.js';

type Hearer = (me: LiveInstance, event: AnyEvent) => void;

function tableOf(handlers: object | undefined, place: string): Map<string, Code> {
  const table = new Map<string, Code>();
  layOver(table, handlers, place);
  return table;
}

/** `names` are those under which the event is heard, the most specific first. */
function offerToMachine(me: LiveInstance, behaviour: string, names: readonly string[], event: AnyEvent): void {
  const actor = actorOf(me, behaviour);
  if (!me.receivesEvents || actor?._snapshot.status !== 'active') return;
  const active = activeStates(me, behaviour);
  const taken = names.find((name) => active.some((node) => node.transitions.has(name)));
  if (taken) actor._send(taken === event.type || taken.endsWith('*') ? event : { ...event, type: taken });
  if (event.type === 'endStep' && me.receivesEvents && actor._snapshot.status === 'active')
    if (activeStates(me, behaviour).some((node) => node.always)) actor._send(ALWAYS_EVENT);
}

/** `spawn` and rooms replace a var as a whole, so what they leave out of a behaviour's is filled in. */
function fillingVars(name: string, defaults: Fields, create: Hearer | undefined): Hearer {
  const keys = Object.keys(defaults);
  return (me, event) => {
    const given = me.vars[name];
    if (typeof given !== 'object' || given === null)
      throw new TickstageError(`"${name}" in its vars belongs to a behaviour and must be an object, but is ${given}.`);
    if (keys.some((key) => !(key in given))) me.vars[name] = { ...cloneData(defaults), ...given };
    create?.(me, event);
  };
}

/** One handler for each event that a behaviour hears. It keeps the rule of objects: `on`, `during`, the machine. */
export function handlersOf(
  attached: AttachedBehaviour,
  config: BehaviourConfig,
  object: ObjectParts,
): Map<string, Code> {
  const { name } = attached;
  const of = `of behaviour "${name}"`;
  const on = tableOf(config.on, `"on" ${of}`);
  for (const path of Object.keys(config.during ?? {})) checkState(attached, path);
  const during = attached.states.map((path) => ({
    path,
    table: tableOf(config.during?.[path], `"during.${path}" ${of}`),
  }));
  const nodes = config.machine ? nodesOf(config.machine) : [];
  const inMachine = nodes
    .flatMap((node) => [...node.transitions.keys(), ...(node.always ? ['endStep'] : [])])
    .filter((type) => !type.startsWith('xstate.'));
  const drawn = inMachine.find(isDrawEvent);
  if (drawn)
    throw new TickstageError(`The machine ${of} has a transition for "${drawn}". Handle draw events in "during".`);

  const hearerOf = (type: string): Hearer => {
    const names = [...object.context.namesOf(type), ...(isEngineEvent(type) ? [] : ['*'])];
    const codeIn = (table: Map<string, Code>): Code | undefined =>
      table.get(names.find((each) => table.has(each)) ?? '');
    const always = codeIn(on);
    const byState = during.flatMap(({ path, table }) => (codeIn(table) ? [{ path, code: codeIn(table) as Code }] : []));
    const reachesMachine = names.some((each) => inMachine.includes(each));
    if (always && byState.length === 0 && !reachesMachine)
      return (me, event) => always(me, event, new Self(me, attached));
    return (me, event) => {
      const self = new Self(me, attached);
      const before = activeStates(me, name);
      always?.(me, event, self);
      for (const { path, code } of byState) {
        const node = before.find((each) => pathOf(each) === path);
        if (node && me.exists && activeStates(me, name).includes(node)) code(me, event, self);
      }
      if (reachesMachine) offerToMachine(me, name, names, event);
    };
  };
  const types = [...on.keys(), ...during.flatMap(({ table }) => [...table.keys()]), ...inMachine];
  const handlers = new Map(types.map((type) => [type, hearerOf(type)]));
  handlers.set('create', fillingVars(name, object.vars[name], handlers.get('create')));
  return handlers as Map<string, Code>;
}
