import type { Story } from 'inkjs';
import type { Untyped } from '../index.js';
import { writeInk } from './ink-json.js';
import { disguiseFloat, revealFloat } from './ink-values.js';
import type { Runtime } from './runtime.js';
import { COUNTS, type ExtraState, emptyExtraState, type InkState, type Values, valuesOf } from './saved-state.js';

/** The globals that have been assigned. inkjs leaves out those that equal their first value, origins and order aside. */
function assignedGlobals(ink: Story): Values {
  const globals = ink.variablesState;
  const { RuntimeObjectsEqual } = globals;
  globals.RuntimeObjectsEqual = Object.is;
  const text = writeInk((writer) => globals.WriteJson(writer));
  globals.RuntimeObjectsEqual = RuntimeObjectsEqual;
  return JSON.parse(text);
}

/** `previous` is the state that it ran from. A count stays in that once it is there, whatever the script now reads. */
export function writeState(ink: Story, runtime: Runtime, previous?: InkState): { state: InkState; extra: ExtraState } {
  const state: InkState = JSON.parse(writeInk((writer) => ink.state.WriteJson(writer)));
  const extra = emptyExtraState();
  for (const counts of COUNTS) {
    const entries = Object.entries(state[counts]);
    const isExtra = ([path]: [string, number]): boolean =>
      runtime.isExtra(counts, path) && !Object.hasOwn(previous?.[counts] ?? {}, path);
    extra[counts] = Object.fromEntries(entries.filter(isExtra));
    state[counts] = Object.fromEntries(entries.filter((entry) => !isExtra(entry)));
  }
  const assigned = Object.entries(assignedGlobals(ink));
  extra.variablesState = Object.fromEntries(assigned.filter(([name]) => !Object.hasOwn(state.variablesState, name)));
  extra.functionStarts = ink.state.callStack.elements.map((frame) => frame.functionStartInOutputStream);
  return { state, extra };
}

/** The globals, and then the temporaries of each frame. */
export function variablesOf(ink: Story): Map<string, Untyped>[] {
  const { callStack, generatedChoices, variablesState } = ink.state;
  const threads = [...callStack._threads, ...generatedChoices.flatMap((choice) => choice.threadAtGeneration ?? [])];
  const temporaries = threads.flatMap(({ callstack }) => callstack.map((frame) => frame.temporaryVariables));
  return [(variablesState as Untyped)._globalVariables, ...temporaries];
}

/** A state without a position is put at the story's opening. */
export function readState(ink: Story, text: string, extra: ExtraState): void {
  const state: InkState = JSON.parse(text);
  for (const key of [...COUNTS, 'variablesState'] as const) state[key] = { ...state[key], ...extra[key] };
  if (!state.flows) {
    ink.ResetState();
    state.flows = JSON.parse(ink.state.ToJson()).flows;
  }
  for (const values of valuesOf(state))
    for (const name of Object.keys(values)) values[name] = disguiseFloat(values[name]);
  ink.state.LoadJsonObj(state);

  const { callStack, evaluationStack } = ink.state;
  for (const values of variablesOf(ink)) for (const [name, value] of values) values.set(name, revealFloat(value));
  // Only a push tells a list which LISTs its items come from.
  for (const value of evaluationStack.splice(0)) ink.state.PushEvaluationStack(revealFloat(value));
  callStack.elements.forEach((frame, index) => {
    frame.functionStartInOutputStream = extra.functionStarts[index] ?? 0;
  });
}
