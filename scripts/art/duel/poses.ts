import type { Clip } from '../../../stories/duel/clips.js';

/** From between the feet: forwards, and up. */
export type Place = readonly [x: number, y: number];

export interface Pose {
  readonly hip: Place;
  /** Degrees forwards from upright. */
  readonly lean: number;
  readonly feet: readonly [back: Place, front: Place];
  readonly hand: Place;
  /** Without one, both hands hold the sword. */
  readonly offHand?: Place;
  /** Degrees up from forwards. */
  readonly blade: number;
  /** The angle that the blade has just swept from. */
  readonly smear?: number;
  /** From 0 to 1: how far the scarf, ears and tail trail behind. */
  readonly wind: number;
  readonly winces?: boolean;
}

const stand = (back: number, front: number, backUp = 0, frontUp = 0): Pose['feet'] => [
  [back, backUp],
  [front, frontUp],
];

const ready: Pose = { hip: [-1, 22], lean: 8, feet: stand(-11, 10), hand: [13, 30], blade: 52, wind: 0.3 };
const low: Pose = { hip: [-3, 11], lean: 28, feet: stand(-12, 10), hand: [15, 15], blade: 30, wind: 0.2 };
const aloft: Pose = { hip: [0, 24], lean: 6, feet: stand(-7, 7, 3, 12), hand: [11, 35], blade: 70, wind: 0 };
const proud: Pose = {
  hip: [0, 25],
  lean: -4,
  feet: stand(-7, 6),
  hand: [16, 53],
  offHand: [-7, 27],
  blade: 78,
  wind: 0.6,
};

export const POSES: Record<Clip, readonly Pose[]> = {
  idle: [0, 1, 2, 1].map((sink, i) => ({
    ...ready,
    hip: [-1, 22 - sink],
    hand: [13, 30 - sink],
    blade: 52 - sink,
    wind: 0.2 + i * 0.08,
  })),
  walk: [stand(-13, 12), stand(-6, 7, 4), stand(-4, 4), stand(-9, 10, 0, 4)].map((feet, i) => ({
    ...ready,
    feet,
    hip: [0, 21 + (i % 2) * 2],
    hand: [14, 29 + (i % 2)],
    wind: 0.5 + (i % 2) * 0.15,
  })),
  crouch: [low],
  rise: [aloft],
  fall: [{ ...aloft, feet: stand(-9, 9, 8, 2), blade: 40, wind: 1 }],
  guard: [{ ...ready, hip: [-5, 20], lean: -6, hand: [11, 27], blade: 98, wind: 0.1 }],
  lowGuard: [{ ...low, lean: 10, hand: [13, 27], blade: -82 }],
  hurt: [
    {
      hip: [-4, 21],
      lean: -28,
      feet: stand(-12, 9, 0, 3),
      hand: [5, 33],
      offHand: [-20, 30],
      blade: 15,
      wind: 0,
      winces: true,
    },
  ],
  thrown: [
    {
      hip: [0, 20],
      lean: -65,
      feet: stand(14, 20, 10, 24),
      hand: [-4, 42],
      offHand: [-20, 14],
      blade: 60,
      wind: 0,
      winces: true,
    },
  ],
  down: [
    {
      hip: [0, 5],
      lean: -84,
      feet: stand(22, 15),
      hand: [-4, 4],
      offHand: [-26, 3],
      blade: 3,
      wind: 0.1,
      winces: true,
    },
  ],
  bow: [proud, { ...proud, wind: 0.9 }],
  thrust: [
    { ...ready, hip: [-3, 21], lean: 0, hand: [1, 31], offHand: [10, 36], blade: 6 },
    { hip: [6, 19], lean: 24, feet: stand(-12, 19), hand: [28, 33], offHand: [-6, 35], blade: 0, smear: 0, wind: 1 },
    { ...ready, hip: [3, 20], lean: 15, feet: stand(-12, 16), hand: [19, 31], blade: 18, wind: 0.6 },
  ],
  sweep: [
    { ...low, lean: 16, hand: [-4, 19], blade: 165 },
    { hip: [4, 9], lean: 48, feet: stand(-17, 17), hand: [29, 10], offHand: [4, 3], blade: -8, smear: 32, wind: 1 },
    { ...low, hip: [1, 10], lean: 38, feet: stand(-15, 15), hand: [21, 10], blade: -12, wind: 0.6 },
  ],
  cleave: [
    { hip: [-4, 23], lean: -12, feet: stand(-11, 10, 0, 4), hand: [1, 54], blade: 145, wind: 0.1 },
    { hip: [8, 17], lean: 34, feet: stand(-13, 22), hand: [31, 24], blade: -16, smear: 100, wind: 1 },
    { hip: [7, 15], lean: 40, feet: stand(-13, 22), hand: [26, 15], blade: -26, wind: 0.5 },
  ],
  dive: [
    { ...aloft, lean: -8, hand: [3, 54], blade: 135 },
    { ...aloft, lean: 34, feet: stand(-14, 2, 13, 10), hand: [21, 26], blade: -45, smear: 60, wind: 1 },
    { ...aloft, lean: 26, feet: stand(-11, 4, 9, 6), hand: [15, 23], blade: -65, wind: 0.8 },
  ],
  gale: [
    { hip: [-4, 15], lean: 24, feet: stand(-15, 13), hand: [-3, 18], blade: 195, wind: 0.2 },
    { hip: [5, 22], lean: 4, feet: stand(-13, 16), hand: [20, 46], offHand: [-10, 32], blade: 68, smear: -50, wind: 1 },
    { hip: [3, 22], lean: -2, feet: stand(-13, 16), hand: [14, 51], offHand: [-10, 30], blade: 100, wind: 0.7 },
  ],
};
