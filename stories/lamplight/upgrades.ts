export const MAX_RANK = 5;

/** Each has what its card says at first, and then at higher ranks. They are in the order of their icons. */
export const UPGRADES = {
  sparks: ['Fire seeks the nearest foe', 'One more spark, and hotter'],
  wisps: ['Cold flames circle you', 'One more wisp, and colder'],
  bell: ['A toll drives them back', 'A wider, harder toll'],
  storm: ['Lightning strikes the crowd', 'One more bolt, and fiercer'],
  pyre: ['The slain burst into flame', 'More of them burst, and wider'],
  oil: ['Your light mends you, and draws gems', 'More light, mending and reach'],
  haste: ['All weapons strike sooner', 'Sooner still'],
  supper: ['Heals half your life', 'Heals half your life'],
} as const;

export type UpgradeName = keyof typeof UPGRADES;
export const UPGRADE_NAMES = Object.keys(UPGRADES) as UpgradeName[];

/** The experience that it takes to leave a level. A night has some two dozen, too few to take everything. */
export function needed(level: number): number {
  return Math.round(2 + level * (2 + level * (2.2 + level * 0.06)));
}
