import type { DefineBehaviour } from '../../api/behaviour.js';
import type { Fields } from '../../api/game-types.js';
import { onlyKeys, text } from '../../base/checks.js';
import { isPlainObject } from '../../base/data.js';
import { TickstageError } from '../../base/errors.js';
import type { LiveInstance } from '../contracts.js';
import { isEngineEvent } from '../event-names.js';
import { compileBehaviours } from './compile.js';
import { type BehaviourConfig, Self, type Use } from './self.js';

const KEYS = ['name', 'options', 'check', 'vars', 'machine', 'actions', 'guards', 'delays', 'on', 'during', 'streams'];

function checkConfig(config: BehaviourConfig, owner: string): void {
  const refuse = (problem: string): never => {
    throw new TickstageError(`${owner} ${problem}`);
  };
  const stray = Object.keys(config).find(isEngineEvent);
  if (stray) refuse(`has "${stray}" among its options. Handlers belong in "on".`);
  onlyKeys(config, KEYS, owner);
  if (config.name in Object.prototype) refuse('needs another name, for every object has a field of that one.');
  if (config.options !== undefined && !isPlainObject(config.options))
    refuse('needs its "options" as a plain object of defaults, such as { speed: 2 }.');
  if (config.machine !== undefined && typeof config.machine?.provide !== 'function')
    refuse(`needs the result of XState's createMachine as its "machine".`);
  for (const key of ['check', 'streams'] as const)
    if (config[key] !== undefined && typeof config[key] !== 'function') refuse(`needs a function as its "${key}".`);
}

/** Describes a piece that objects can share: its own `vars`, handlers and, if it likes, a statechart. */
export const defineBehaviour = ((config: BehaviourConfig) => {
  const owner = `Behaviour "${text(config?.name, 'The name of a behaviour')}"`;
  checkConfig(config, owner);
  const use = (options: Fields = {}): Use => {
    onlyKeys(options, Object.keys(config.options ?? {}), owner);
    const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
    config.check?.({ ...config.options, ...given });
    return { config, given, compile: compileBehaviours };
  };
  // By name, because a hot reload makes the behaviour anew while the page holds the old one.
  const of = (me: LiveInstance): Self | undefined => {
    const attached = me.kind.behaviours?.get(config.name);
    return attached && new Self(me, attached);
  };
  return Object.assign(use, { config, given: {}, compile: compileBehaviours, of });
}) as unknown as DefineBehaviour;
