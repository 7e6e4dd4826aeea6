import { palette as p } from '../../../stories/assets/palette.js';
import { Bitmap, noise, shade } from '../bitmap.js';
import { lathe, part } from '../showcase/paint.js';
import { TILE_WIDTH } from './ground.js';

export const PROP_HEIGHT = 56;
/** The middle of the cell that it stands on. */
const FOOT = PROP_HEIGHT - 10;
const STONE = [p.dusk, p.slate, p.stone, p.mist];

function standing(paint: (blank: Bitmap) => Bitmap): Bitmap {
  return part(new Bitmap(TILE_WIDTH, PROP_HEIGHT).ball(22, FOOT + 1, 13, 5, [p.moss]), paint);
}

function tree(leaves: readonly number[]): Bitmap {
  return standing((blank) => {
    lathe(blank, 20, FOOT - 16, 18, (row) => 2.4 + Math.max(0, row - 13) * 0.6, [p.bark, p.earth, p.clay]);
    for (const [x, y, radius] of [
      [12, 27, 8],
      [28, 26, 8],
      [20, 15, 10],
      [13, 19, 7],
      [21, 26, 9],
    ]) {
      blank.ball(x, y, radius + 1, radius, leaves, 0.35);
    }
    return blank;
  });
}

const pine = standing((blank) => {
  lathe(blank, 20, FOOT - 8, 10, 2, [p.bark, p.earth]);
  for (const [top, height] of [
    [22, 18],
    [12, 17],
    [3, 15],
  ]) {
    lathe(blank, 20, top, height, (row) => 1 + row * (0.5 + top / 130) - (row % 4) * 0.4, [
      p.pine,
      p.pine,
      p.moss,
      p.grass,
    ]);
  }
  return blank;
});

const boulder = standing((blank) =>
  blank
    .ball(19, FOOT - 5, 10, 9, STONE, 0.25)
    .ball(28, FOOT, 5, 4, STONE, 0.2)
    .ball(15, FOOT - 11, 4, 2, [p.moss, p.grass, p.leaf], 0.5),
);

const pillar = standing((blank) =>
  blank.ball(20, FOOT, 9, 4.5, STONE).paint((x, y) => {
    const isInside =
      x >= 14 && x < 26 && y < FOOT + 2 - Math.abs(x - 19.5) / 3 && y > FOOT - 22 + noise(x >> 1, 2) * 3 + (x - 14) / 2;
    if (!isInside) return undefined;
    if (noise(x >> 1, y >> 1) > 0.88) return p.grass;
    return shade(STONE, 1.05 - Math.abs(x - 16) / 11 - (x % 3 === 0 ? 0.22 : 0));
  }),
);

/** What stands on a cell, and blocks both the way and the view. */
export const props = {
  oak: tree([p.pine, p.moss, p.grass, p.leaf, p.lime]),
  cherry: tree([p.plum, p.violet, p.pink, p.pink, p.cream]),
  pine,
  boulder,
  pillar,
};
