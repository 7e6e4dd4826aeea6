import { defineGrid } from 'tickstage';
import { navigation } from 'tickstage/navigation';

export const MAP_LAYERS = [
  {
    name: 'hexagons',
    tiles: {
      tileWidth: 12,
      tileHeight: 12,
      columns: 3,
      cells: [0, 1, 0, 1, 0, 0],
      sets: [{ sprite: 'blink' }],
      grid: defineGrid({ orientation: 'hexagonal' }),
    },
    scenery: [{ sprite: 'blink', x: 4, y: 4 }],
  },
];

/** What a placing from a map has besides its object and place. */
export const mapFields = (id: number) => ({ id, name: 'twin', sortShift: id % 2 || undefined });

export const MAP_DEEDS = {
  digHexagon: (me, n) => me.game.room.tiles('hexagons').set(n % 3, 1, n % 2, { diagonal: n > 4 }),
  walkHexagons(me, n) {
    const grid = me.game.plugin(navigation).grid({ blockedBy: 'hexagons' });
    me.startPath(grid.pointsOf(grid.path([0, 0], [n % 3, 1], { nearest: true })), 2);
  },
  meetNamesake(me, n) {
    me.x = (me.game.named(`twin#${n % 3}`)?.x ?? 0) + Number(me.placeMeeting(n, n, 'hexagons'));
  },
};
