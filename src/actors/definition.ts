import type { AnyStateMachine } from 'xstate';
import type { Fields, Untyped } from '../api/game-types.js';
import type { DefineObject, ObjectBehaviour, ObjectDefinition } from '../api/object.js';
import { onlyKeys, text } from '../base/checks.js';
import { isPlainObject } from '../base/data.js';
import { TickstageError } from '../base/errors.js';
import type { ListedBehaviour } from './behaviour-contract.js';
import { isEngineEvent } from './event-names.js';

export interface ObjectConfig extends ObjectBehaviour<Untyped> {
  name: string;
  parent?: ObjectDefinition;
  vars?: Fields;
  machine?: AnyStateMachine;
  behaviours?: readonly ListedBehaviour[];
}

export const DEFAULT_FIELDS = [
  'sprite',
  'mask',
  'layer',
  'depth',
  'sortOffset',
  'visible',
  'persistent',
  'runsWhilePaused',
  'screenSpace',
  'blockedBy',
  'separation',
  'oneWay',
  'maxSlope',
  'cornerNudge',
] as const;
const CODE_FIELDS = ['behaviours', 'machine', 'actions', 'guards', 'delays', 'on', 'during', 'streams'];
const SAVE_HOOKS = ['describeSaved', 'checkSaved'] as const;

/** A class and not plain data, so that an object in `vars` stays a reference when they are cloned or saved. */
export class Definition implements ObjectDefinition {
  readonly name: string;
  readonly parent: Definition | undefined;
  /** Its own, or else inherited. */
  readonly describeSaved: ObjectConfig['describeSaved'];
  readonly checkSaved: ObjectConfig['checkSaved'];

  constructor(readonly config: ObjectConfig) {
    const owner = `Object "${text(config.name, 'The name of an object')}"`;
    const stray = Object.keys(config).find(isEngineEvent);
    if (stray) throw new TickstageError(`${owner} has "${stray}" among its options. Handlers belong in "on".`);
    onlyKeys(config, ['name', 'parent', 'vars', ...DEFAULT_FIELDS, ...CODE_FIELDS, ...SAVE_HOOKS], owner);
    if (config.parent !== undefined && !(config.parent instanceof Definition)) {
      throw new TickstageError(`The parent of ${owner} must be the result of defineObject.`);
    }
    if (config.vars !== undefined && !isPlainObject(config.vars)) {
      throw new TickstageError(`The vars of ${owner} must be a plain object, such as { hp: 3 }.`);
    }
    if (config.machine !== undefined && typeof config.machine?.provide !== 'function') {
      throw new TickstageError(`The machine of ${owner} must be the result of XState's createMachine.`);
    }
    if (config.behaviours && !config.behaviours.every?.((each) => each?.compile)) {
      throw new TickstageError(`The behaviours of ${owner} must be an array of defineBehaviour results.`);
    }
    for (const hook of SAVE_HOOKS) {
      if (config[hook] !== undefined && typeof config[hook] !== 'function')
        throw new TickstageError(`The ${hook} of ${owner} must be a function.`);
      this[hook] = (config[hook] ?? config.parent?.[hook]) as Untyped;
    }
    this.name = config.name;
    this.parent = config.parent;
  }

  /** Its ancestors and itself, from the topmost parent down. */
  get lineage(): Definition[] {
    return [...(this.parent?.lineage ?? []), this];
  }
}

/** Describes a kind of instance: its data, its statechart and its handlers. List it in `createGame({ objects })`. */
export const defineObject = ((config: ObjectConfig) => new Definition(config)) as unknown as DefineObject;
