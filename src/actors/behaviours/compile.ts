import { type AnyStateMachine, createMachine } from 'xstate';
import type { Fields, Untyped } from '../../api/game-types.js';
import { isPlainObject } from '../../base/data.js';
import { TickstageError } from '../../base/errors.js';
import type { AttachedBehaviour, BehaviourMark, ListedBehaviour, ObjectParts } from '../behaviour-contract.js';
import type { LiveInstance } from '../contracts.js';
import { type Code, layOver } from '../inheritance.js';
import { entityOf } from '../xstate/instance-actor.js';
import { nodesOf, pathOf } from '../xstate/internals.js';
import { namesUsedBy } from '../xstate/references.js';
import { handlersOf } from './handlers.js';
import { type BehaviourConfig, Self, type Use } from './self.js';

interface Attached extends AttachedBehaviour {
  readonly config: BehaviourConfig;
}

/** A child that lists its parent's behaviour again changes options. One of the same name takes its place. */
function attach(lists: readonly (readonly Use[])[], object: string): Map<string, Attached> {
  const attached = new Map<string, Attached>();
  for (const list of lists) {
    for (const [index, { config, given }] of list.entries()) {
      const { name, machine } = config;
      if (list.findIndex((use) => use.config.name === name) < index)
        throw new TickstageError(`Object "${object}" has two behaviours named "${name}". List it once.`);
      const inherited = attached.get(name);
      const options = Object.freeze({ ...(inherited?.config === config ? inherited : config).options, ...given });
      config.check?.(options);
      attached.set(name, { name, config, options, states: machine ? nodesOf(machine).slice(1).map(pathOf) : [] });
    }
  }
  return attached;
}

function varsOf({ name, config: { vars = {} }, options }: Attached, object: ObjectParts): Fields {
  const own = typeof vars === 'function' ? vars(options) : vars;
  if (!isPlainObject(own))
    throw new TickstageError(`The vars of behaviour "${name}" must be a plain object, such as { hp: 3 }.`);
  if (Object.hasOwn(object.vars, name)) {
    throw new TickstageError(
      `Object "${object.name}" has "${name}" in its vars, where its behaviour of that name keeps its own. Rename the var.`,
    );
  }
  return own;
}

/** The behaviour's machine, marked so that its names lead to the behaviour's code and not to the object's. */
function machineOf(attached: Attached, machine: AnyStateMachine): AnyStateMachine {
  const { name, config } = attached;
  const used = namesUsedBy(machine);
  const tableOf = (sort: 'actions' | 'guards' | 'delays'): Map<string, Code> => {
    const table = new Map<string, Code>();
    const own = Object.entries(config[sort] ?? {}).map(([key, code]) => [
      key,
      sort === 'delays' && typeof code === 'number' ? () => code : code,
    ]);
    layOver(table, Object.fromEntries(own), `"${sort}" of behaviour "${name}"`);
    for (const [key, code] of table)
      table.set(key, (me, event, params) => code(me, event, new Self(me as LiveInstance, attached, params)));
    const isGiven = (key: string): boolean =>
      table.has(key) || Object.hasOwn(machine.implementations[sort], key) || / steps?$/.test(key);
    const missing = [...used[sort]].find((key) => !isGiven(key));
    if (missing === undefined) return table;
    throw new TickstageError(
      `Behaviour "${name}" has a machine that uses the ${sort.slice(0, -1)} "${missing}". Add it to the behaviour's "${sort}".`,
    );
  };
  const behaviour: BehaviourMark['behaviour'] = {
    actions: tableOf('actions'),
    guards: tableOf('guards'),
    delays: tableOf('delays'),
    hasState: (path) => attached.states.includes(path),
  };
  return createMachine({ ...machine.config, behaviour } as Untyped, machine.implementations as Untyped);
}

/** The object's machine, or an empty one, whose root also invokes the behaviours' machines. */
function withChildren(machine: AnyStateMachine | undefined, all: Attached[]): AnyStateMachine | undefined {
  const charted = all.filter(({ config }) => config.machine);
  if (charted.length === 0) return machine;
  const { config = {}, implementations = {} }: Untyped = machine ?? {};
  const actors = { ...implementations.actors };
  const invoke = charted.map((attached) => {
    const { name } = attached;
    const src = `behaviour.${name}`;
    actors[src] = machineOf(attached, attached.config.machine as AnyStateMachine);
    return { id: name, src, input: ({ self }: Untyped) => entityOf(self)?.vars[name] };
  });
  // They come last, because the ids that XState makes for the others count from the first.
  return createMachine({ ...config, invoke: [config.invoke ?? [], invoke].flat() }, { ...implementations, actors });
}

function withStreams(own: Code | undefined, all: Attached[]): Code | undefined {
  const streaming = all.filter(({ config }) => config.streams);
  if (streaming.length === 0) return own;
  return (me) => {
    const added = streaming.map((each) => each.config.streams?.(me as Untyped, new Self(me as LiveInstance, each)));
    const lists = [own ? own(me) : [], ...added];
    return lists.every(Array.isArray) ? lists.flat() : undefined;
  };
}

/** It changes neither argument, for the game may give one object to many instances. */
function completeVars(all: Attached[], object: string, given: Fields, current: Fields): Fields {
  const completed = { ...given };
  for (const { name } of all) {
    const { [name]: own = current[name] } = given;
    if (!isPlainObject(own)) {
      throw new TickstageError(
        `"${name}" in the vars of "${object}" belongs to a behaviour and must be an object, but is ${String(own)}.`,
      );
    }
    completed[name] = own === current[name] ? own : { ...current[name], ...own };
  }
  return completed;
}

export function compileBehaviours(lists: readonly (readonly ListedBehaviour[])[], object: ObjectParts): void {
  const attached = attach(lists as Use[][], object.name);
  const all = [...attached.values()];
  for (const each of all) object.vars[each.name] = varsOf(each, object);
  object.behaviours = attached;
  object.completeVars = (given, current) => completeVars(all, object.name, given, current);
  object.handlers.unshift(...all.map((each) => handlersOf(each, each.config, object)));
  object.machine = withChildren(object.machine, all);
  object.streams = withStreams(object.streams, all);
}
