import { navigation } from 'tickstage/navigation';

export { navigation };

/** The tiles that `dig` changes and the instances themselves are in the way. */
function gridOf(me) {
  return me.game.plugin(navigation).grid({ blockedBy: 'floor', costs: { ant: 3 }, cellSize: 8 });
}

export const NAVIGATION_DEEDS = {
  flow: (me, n) =>
    gridOf(me)
      .flowField([n, 1])
      .steer(me, n / 3),
  route(me, n) {
    const grid = gridOf(me);
    if (grid.has(me)) me.startPath(grid.pointsOf(grid.path(me, [n, 0], { nearest: true, maxNodes: 40 })), 2);
  },
};
