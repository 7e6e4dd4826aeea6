import type { AnyStateMachine } from 'xstate';
import { isPlainObject } from '../../base/data.js';
import type { Clock } from '../../clock/clock.js';
import { keysOf } from '../../state/defaults.js';
import { DataHash } from '../../state/hash.js';
import type { CompiledObject } from '../compiled-object.js';
import type { Actor, StateNode, Transition } from './internals.js';
import { isMachine, logicNamed, nodesOf, pathOf } from './internals.js';
import type { MachineIndex } from './machine-index.js';
import type { MachineOutline, StateOutline } from './outline-schema.js';

export interface OutlineOwner {
  readonly kind: CompiledObject;
  readonly runtime: { readonly clock: Clock };
}

function digestOf(value: unknown): string {
  return new DataHash(() => undefined).of(value).hex.slice(0, 6);
}

/** A transition is known by where it leads or, if it leads nowhere, by its actions. */
function effectOf({ target, actions }: Transition): unknown {
  if (target) return target.map(pathOf);
  return actions.map((action) => [action.event?.type ?? action.type ?? String(action), action.params]);
}

function outlineState(index: MachineIndex, node: StateNode, state: string): StateOutline {
  const after = index.aftersOf(state).map(({ delay, eventType }) => ({
    delay: String(delay),
    does: digestOf(node.transitions.get(eventType)?.map(effectOf)),
  }));
  const invoke = node.invoke.map(({ id, src, input }) => {
    const logic = logicNamed(index.machine, src);
    const sort = isMachine(logic) ? 'machine' : `${logic?.start ? 'effect' : 'reducer'}${input ? ' with input' : ''}`;
    const code = digestOf(
      isMachine(logic)
        ? nodesOf(logic).map(({ id, transitions }) => [id, ...transitions.keys()])
        : String(logic?.config),
    );
    const machineId = isMachine(logic) ? logic.config.id : undefined;
    return {
      id,
      src,
      sort,
      code,
      ...(machineId && { machineId }),
      onDone: node.transitions.has(`xstate.done.actor.${id}`),
    };
  });
  return {
    state,
    type: node.type,
    ...(node.transitions.has(`xstate.done.state.${node.id}`) && { onDone: true }),
    ...(after.length > 0 && { after }),
    ...(invoke.length > 0 && { invoke }),
  };
}

/** `actor` is any that runs the machine for `me`. */
export function outlineOf(me: OutlineOwner, actor: Actor): MachineOutline {
  const index = me.kind.boundMachine.index(actor.logic as AnyStateMachine);
  if (!index.outline) {
    const context = defaultContext(me, actor, actor._parent ? {} : me.kind.freshVars());
    const states = [...index.states].map(([state, node]) => outlineState(index, node, state));
    index.outline = { states, context: context && keysOf(context) };
  }
  return index.outline;
}

/** Stands in a default context for a child that it would spawn. */
export class SpawnRequest {
  constructor(
    readonly src: unknown,
    readonly options: unknown,
  ) {}
}

/** The context that a machine starts with. A function is called with the world locked, and spawns nothing. */
export function defaultContext(
  { runtime: { clock } }: OutlineOwner,
  self: Actor,
  input: unknown,
): Record<string, unknown> | undefined {
  const { context = {} } = (self.logic as AnyStateMachine).config;
  try {
    const spawn = (src: unknown, options: unknown): SpawnRequest => new SpawnRequest(src, options);
    const made = typeof context === 'function' ? clock.dryRun(() => context({ input, self, spawn })) : context;
    return isPlainObject(made) ? made : undefined;
  } catch {
    // It needs an input that only its caller had.
    return undefined;
  }
}
