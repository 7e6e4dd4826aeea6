export { explore } from './explore.js';
export { mergeReports } from './merge.js';
export { readReport, writeReport } from './report-file.js';
export { reportPage } from './report-page.js';
export { problemsOf } from './summary.js';
export type {
  DeadEnd,
  ExploreOptions,
  ExploreProgress,
  ExploreReport,
  Finding,
  RoomMap,
  StoryEnding,
} from './types.js';
