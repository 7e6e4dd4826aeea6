export const UPDATE_PHASES = [
  'prepare',
  'beginStep',
  'timelines',
  'timeSources',
  'alarms',
  'input',
  'step',
  'motion',
  'collisions',
  'endStep',
] as const;

/** These repeat for each camera. */
export const CAMERA_PHASES = ['drawBegin', 'draw', 'drawEnd'] as const;
export const GUI_PHASES = ['drawGuiBegin', 'drawGui', 'drawGuiEnd'] as const;
export const DRAW_PHASES = ['preDraw', ...CAMERA_PHASES, 'postDraw', ...GUI_PHASES] as const;
export const PHASES = [...UPDATE_PHASES, ...DRAW_PHASES] as const;

export type UpdatePhase = (typeof UPDATE_PHASES)[number];
export type DrawPhase = (typeof DRAW_PHASES)[number];

/** The name of one part of a step. */
export type Phase = UpdatePhase | DrawPhase;

/** What `game.phases$` emits. */
export interface PhaseEvent {
  readonly phase: Phase;
  /** The first step is step 1. */
  readonly step: number;
}
