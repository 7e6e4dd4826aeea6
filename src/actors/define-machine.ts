import { createMachine } from 'xstate';
import type { Untyped } from '../api/game-types.js';
import type { DefineMachine } from '../api/machine.js';
import { onlyKeys } from '../base/checks.js';

/**
 * XState's `createMachine`, checked by the compiler with no stubs: its targets and events must exist, and the object
 * that has it must implement each action, guard and delay that it names.
 */
export const defineMachine = ((definition: Untyped, options: Untyped = {}) => {
  onlyKeys(options, ['actors'], 'defineMachine');
  return createMachine(definition, options);
}) as unknown as DefineMachine;
