// The JSON that inkjs saves. Hot reload imports this file, so it may not import inkjs.
import type { Untyped } from '../index.js';
import type { Sources } from './text/sources.js';

/** Values as ink writes them, by name. */
export type Values = Record<string, Untyped>;

export interface Frame {
  /** The container that it is in, and its index there. A frame that has run to its end has neither. */
  cPath?: string;
  idx?: number;
  temp?: Values;
}

export interface Thread {
  callstack: Frame[];
  previousContentObject?: string;
}

export interface PendingChoice {
  text: string;
  originalChoicePath: string;
  originalThreadIndex: number;
  targetPath: string;
  isInvisibleDefault: boolean;
}

export interface Flow {
  callstack: { threads: Thread[] };
  currentChoices: PendingChoice[];
  choiceThreads?: Record<string, Thread>;
}

/** What a story remembers wherever it is. Counts are keyed by the path of a container. */
export interface Memory {
  variablesState: Values;
  visitCounts: Record<string, number>;
  turnIndices: Record<string, number>;
}

export interface InkState extends Memory {
  /** Absent while the story is due to resume at a knot. */
  flows?: { DEFAULT_FLOW: Flow };
  evalStack: Untyped[];
}

/**
 * What ink's own state leaves out: variables that were assigned a value equal to their first, and counts that the
 * script does not read yet. It is saved beside the story's `vars`, since adding to those would change recorded hashes.
 */
export interface ExtraState extends Memory {
  /** For each frame, where its function's text begins in the unfinished line. */
  functionStarts: number[];
  /** Whether a wait has ended in the middle of a line, which a fault then kept from being finished. */
  midLine: boolean;
  sources?: Sources;
  given?: SavedGiven;
}

/** The strings that the game has given to a story. They are kept by value, so that they outlast a renamed variable. */
export interface SavedGiven {
  texts: string[];
  /** The places where the script itself has put one of those. */
  except: string[];
}

export const COUNTS = ['visitCounts', 'turnIndices'] as const;

export function emptyExtraState(): ExtraState {
  return { variablesState: {}, visitCounts: {}, turnIndices: {}, functionStarts: [], midLine: false };
}

export function threadsOf({ flows }: InkState): Thread[] {
  const flow = flows?.DEFAULT_FLOW;
  return flow ? [...flow.callstack.threads, ...Object.values(flow.choiceThreads ?? {})] : [];
}

/** Everything in a state that holds values: the globals, the evaluation stack and each frame's temporaries. */
export function valuesOf(state: InkState): Values[] {
  const frames = threadsOf(state).flatMap(({ callstack }) => callstack);
  return [state.variablesState, state.evalStack, ...frames.map(({ temp }) => temp ?? {})];
}

export function withoutPosition(state: InkState): InkState {
  return { ...state, flows: undefined, evalStack: [] };
}
