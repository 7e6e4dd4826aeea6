export { nodesFrom, pathOf, type StateNode, type Transition } from '../actors/xstate/internals.js';
export type { Coverage, StateCoverage, TextCoverage } from '../dom/coverage.js';
export { inspectGame } from './inspect-game.js';
export { inspectView } from './inspect-view.js';
export type {
  Bounds,
  BroadcastNotice,
  ChartState,
  EventNotice,
  FaultNotice,
  GameInspection,
  Geometry,
  Notice,
  PluginInspection,
  TagListeners,
  TimelineChange,
  TimerState,
  ViewInspection,
} from './inspection.js';
export { ENGINE_ACTIONS } from './instance-state.js';
