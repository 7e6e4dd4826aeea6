/** Times are steps, and lengths are pixels from between the feet: forwards, and up. */
export interface Move {
  readonly windUp: number;
  readonly strike: number;
  readonly recovery: number;
  /** What the strike covers. */
  readonly reach: number;
  readonly heights: readonly [bottom: number, top: number];
  /** The only stance that blocks it, if both do not. */
  readonly blockedBy?: 'standing' | 'crouching';
  readonly damage: number;
  /** How long its victim reels. Without it, they are knocked down. */
  readonly stun?: number;
  readonly blockStun: number;
  readonly push: number;
  readonly hitStop: number;
  /** The speed that the strike carries the attacker forwards with. */
  readonly lunge: number;
}

export type MoveName = 'thrust' | 'sweep' | 'cleave' | 'dive' | 'gale';

// biome-ignore format: it reads best as a table.
export const MOVES: Record<MoveName, Move> = {
  thrust: { windUp: 5, strike: 3, recovery: 11, reach: 56, heights: [24, 38], damage: 6, stun: 20, blockStun: 11, push: 2, hitStop: 5, lunge: 1 },
  sweep: { windUp: 9, strike: 3, recovery: 17, reach: 59, heights: [0, 12], damage: 8, stun: 22, blockStun: 12, push: 2.2, hitStop: 6, lunge: 1.8, blockedBy: 'crouching' },
  cleave: { windUp: 16, strike: 4, recovery: 23, reach: 62, heights: [10, 66], damage: 15, stun: 26, blockStun: 14, push: 3, hitStop: 9, lunge: 2.8, blockedBy: 'standing' },
  dive: { windUp: 5, strike: 8, recovery: 30, reach: 48, heights: [0, 44], damage: 10, stun: 24, blockStun: 12, push: 1.8, hitStop: 7, lunge: 0, blockedBy: 'standing' },
  // Its wave does the striking.
  gale: { windUp: 11, strike: 5, recovery: 22, reach: 0, heights: [6, 40], damage: 16, blockStun: 18, push: 3.2, hitStop: 11, lunge: 0 },
};

/** The spirit that a gale takes. */
export const GALE_COST = 30;
