export { fromSequence, type SequenceLogic } from './from-sequence.js';
export { cancelSequence, sequences, sequencesOf, skipSequence, startSequence } from './plugin.js';
export type { SequenceOutcome, SequenceStatus, SequenceWait, Step } from './steps.js';
