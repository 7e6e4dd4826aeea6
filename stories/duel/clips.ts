/** The animations of a fighter's sheet, in its order, and the frames of each. */
export const CLIPS = {
  idle: 4,
  walk: 4,
  crouch: 1,
  rise: 1,
  fall: 1,
  guard: 1,
  lowGuard: 1,
  hurt: 1,
  thrown: 1,
  down: 1,
  bow: 2,
  // An attack has a frame for its wind-up, its strike and its recovery.
  thrust: 3,
  sweep: 3,
  cleave: 3,
  dive: 3,
  gale: 3,
} as const;

export type Clip = keyof typeof CLIPS;

export const FRAME = { width: 128, height: 96, origin: [56, 92] } as const;
export const SHEET_COLUMNS = 8;
