/** In half of the games, bees are walls that carry and push ants. In a quarter, all just slide along tiles. */
export function wallSettings(name, seed) {
  if (seed % 2 === 1) return seed % 4 === 3 ? { blockedBy: ['floor'] } : {};
  return name === 'ant' ? { blockedBy: ['floor', 'bee'], cornerNudge: 2 } : { oneWay: seed % 4 === 0 };
}

export const WALL_DEEDS = {
  fall: (me, n) => Object.assign(me, { gravity: (n % 3) / 20, vSpeed: -1 }),
  reshape(me, n) {
    me.xScale = -me.xScale;
    me.mask = [
      { width: n, height: 10 },
      { radius: n },
      {
        points: [
          [0, 9],
          [n, 0],
          [9, 9],
        ],
      },
    ][n % 3];
  },
};
