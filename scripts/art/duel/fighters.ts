import { palette as p } from '../../../stories/assets/palette.js';
import { CLIPS, type Clip, FRAME, SHEET_COLUMNS } from '../../../stories/duel/clips.js';
import { Bitmap, type Ramp, shade } from '../bitmap.js';
import { grid, part } from '../showcase/paint.js';
import { type Place, POSES, type Pose } from './poses.js';

interface Look {
  readonly fur: Ramp;
  readonly coat: Ramp;
  readonly trousers: Ramp;
  readonly scarf: Ramp;
  readonly smear: number;
  readonly isHare: boolean;
}

const RADIANS = Math.PI / 180;
const BLADE = 31;
const WHITE = [p.mist, p.cream, p.cream];

const towards = ([x, y]: Place, degrees: number, length: number): Place => [
  x + Math.cos(degrees * RADIANS) * length,
  y + Math.sin(degrees * RADIANS) * length,
];
const placeOf = (column: number, row: number): Place => [column + 0.5 - FRAME.origin[0], FRAME.origin[1] - row - 0.5];

/** A tapering rod with round ends, lit from above and in front. */
function rod(bitmap: Bitmap, [ax, ay]: Place, [bx, by]: Place, from: number, to: number, ramp: Ramp): Bitmap {
  const squared = (bx - ax) ** 2 + (by - ay) ** 2 || 1;
  return bitmap.paint((column, row) => {
    const [x, y] = placeOf(column, row);
    const along = Math.max(0, Math.min(1, ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / squared));
    const [dx, dy, radius] = [x - ax - (bx - ax) * along, y - ay - (by - ay) * along, from + (to - from) * along];
    return Math.hypot(dx, dy) <= radius ? shade(ramp, 0.5 + (dx * 0.3 + dy * 0.35) / radius) : undefined;
  });
}

/** Where the knee or elbow of a limb with two bones of one length is. */
function joint(root: Place, end: Place, bone: number, side: 1 | -1): Place {
  const [dx, dy] = [end[0] - root[0], end[1] - root[1]];
  const half = Math.hypot(dx, dy) / 2;
  const bend = Math.acos(Math.min(1, half / bone));
  return towards(root, (Math.atan2(dy, dx) + side * bend) / RADIANS, Math.max(bone, half));
}

function leg(bitmap: Bitmap, hip: Place, [x, y]: Place, look: Look): Bitmap {
  const ankle: Place = [x, y + 4];
  const knee = joint(hip, ankle, 11.5, 1);
  rod(bitmap, [x - 1, y + 2], [x + 4, y + 1.6], 2.2, 1.7, look.fur);
  return rod(rod(bitmap, knee, [x, y + 6], 4.6, 3, look.trousers), hip, knee, 4.4, 4.6, look.trousers);
}

function arm(bitmap: Bitmap, shoulder: Place, hand: Place, look: Look): Bitmap {
  const elbow = joint(shoulder, hand, 8, -1);
  rod(bitmap, elbow, hand, 2, 2.3, look.fur);
  return rod(bitmap, shoulder, elbow, 3, 3.7, look.coat);
}

function head(bitmap: Bitmap, at: Place, { lean, wind, winces }: Pose, { fur, isHare }: Look): Bitmap {
  const tilt = lean < -20 ? -lean : -lean / 4;
  const on = (degrees: number, length: number): Place => towards(at, tilt + degrees, length);
  for (const angle of [122, 82]) {
    const root = on(angle, 4.5);
    const tip = towards(root, tilt + angle + 8 + wind * (isHare ? 35 : 12), isHare ? 14 : 8.5);
    rod(bitmap, root, tip, isHare ? 1.8 : 3, isHare ? 2.3 : 0.7, angle > 100 ? fur.slice(0, 2) : fur);
    if (angle < 100) rod(bitmap, towards(root, tilt + angle, 2), tip, 0.7, 0.7, [isHare ? p.pink : p.bark]);
  }
  rod(bitmap, at, at, 6.4, 6.4, fur);
  rod(bitmap, on(-15, 3), on(-12, isHare ? 6.5 : 10), 3.6, isHare ? 2.6 : 1.5, fur);
  rod(bitmap, on(-100, 3.6), on(-22, isHare ? 6.5 : 8.5), 2.6, 1.1, WHITE);
  const nose = on(-7, isHare ? 8.5 : 11);
  rod(bitmap, nose, nose, 1.2, 1.2, [isHare ? p.pink : p.ink]);
  if (winces) return rod(bitmap, on(40, 2), on(15, 4.6), 0.7, 0.7, [p.ink]);
  rod(bitmap, on(30, 3.6), on(5, 3.4), 0.9, 0.9, [p.ink]);
  return rod(bitmap, on(65, 3.6), on(25, 5), 0.6, 0.6, [p.ink]);
}

/** The air that the blade has just cut: a crescent, or streaks behind a thrust. */
function smear(bitmap: Bitmap, { hand, blade, smear: from = blade }: Pose, colour: number): Bitmap {
  return bitmap.paint((column, row) => {
    const [x, y] = placeOf(column, row);
    const [dx, dy] = [x - hand[0], y - hand[1]];
    if (from === blade) return dx > 4 && Math.abs(dy) < (BLADE + 8 - dx) / 7 && row % 2 === 0 ? colour : undefined;
    const swept = (Math.atan2(dy, dx) / RADIANS - from) / (blade - from);
    const depth = BLADE + 3 - Math.hypot(dx, dy);
    if (swept < 0 || swept > 1 || depth < 0 || depth > swept ** 1.5 * 17) return undefined;
    return depth < swept * 6 ? p.cream : colour;
  });
}

function figure(pose: Pose, look: Look): Bitmap {
  const { hip, lean, feet, hand, blade, wind, offHand = towards(hand, blade, -4) } = pose;
  const up = (length: number): Place => towards(hip, 90 - lean, length);
  const bitmap = new Bitmap(FRAME.width, FRAME.height);
  const tail = towards(hip, 170 + wind * 10, look.isHare ? 7 : 13);
  const tip = towards(tail, 115 + wind * 55, 9);
  const fold = towards(up(18), 215 - wind * 45, 11);
  const parts: ((blank: Bitmap) => Bitmap)[] = [
    (b) =>
      look.isHare
        ? rod(b, tail, tail, 4, 4, WHITE)
        : rod(rod(b, tail, tip, 4.6, 1.2, WHITE), hip, tail, 2, 5, look.fur),
    (b) =>
      rod(rod(b, up(18), fold, 1.6, 2.2, look.scarf), fold, towards(fold, 250 - wind * 95, 10), 2.2, 0.8, look.scarf),
    (b) => arm(b, up(14), offHand, look),
    (b) => leg(b, hip, feet[0], look),
    (b) => leg(b, hip, feet[1], look),
    (b) => {
      rod(b, up(3), up(12), 5.4, 6.2, look.coat);
      rod(b, towards(up(15), -lean, 4), towards(up(6), -lean, 1), 1, 0.7, WHITE);
      return rod(b, towards(up(2), -lean, -4.5), towards(up(2), -lean, 4.5), 1.8, 1.8, look.scarf);
    },
    (b) => rod(b, towards(up(17.5), -lean, -3), towards(up(17), -lean, 3), 2.6, 2.6, look.scarf),
    (b) => head(b, up(24), pose, look),
    (b) => {
      const guard = towards(hand, blade, 3);
      rod(b, guard, towards(hand, blade, BLADE), 1.4, 0.8, [p.stone, p.mist, 0xffffff]);
      rod(b, towards(hand, blade, -6), guard, 1.2, 1.2, [p.bark]);
      return rod(b, towards(guard, blade + 90, 2.5), towards(guard, blade - 90, 2.5), 1, 1, [p.gold]);
    },
    (b) => arm(b, up(13), hand, look),
  ];
  if (pose.smear !== undefined) smear(bitmap, pose, look.smear);
  return parts.reduce((whole, paint) => part(whole, paint), bitmap);
}

function sheet(look: Look): Bitmap {
  const poses = (Object.keys(CLIPS) as Clip[]).flatMap((clip) => POSES[clip]);
  return grid(
    poses.map((pose) => figure(pose, look)),
    SHEET_COLUMNS,
  );
}

export const paintFighters = (): Record<string, Bitmap> => ({
  fox: sheet({
    fur: [p.clay, p.orange, p.orange],
    coat: [p.wine, p.red, p.red],
    trousers: [p.night, p.dusk, p.slate],
    scarf: [p.orange, p.gold, p.gold],
    smear: p.gold,
    isHare: false,
  }),
  hare: sheet({
    fur: [p.stone, p.mist, p.cream],
    coat: [p.navy, p.blue, p.sky],
    trousers: [p.pine, p.moss, p.grass],
    scarf: [p.violet, p.pink, p.pink],
    smear: p.sky,
    isHare: true,
  }),
});
