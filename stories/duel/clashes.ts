import { maths } from 'tickstage';
import { particles } from 'tickstage/particles';
import { sparks } from './effects.js';
import { Fighter, type FighterInstance, Wave } from './fighter.js';
import { MOVES, type MoveName } from './moves.js';
import { type Duel, SCREEN, STAGE } from './types.js';

const HALF_WIDTH = 12;
const MARGIN = 22;

/** Whether a move, at that height and between those two x, touches a fighter. */
function touches(move: MoveName, from: number, to: number, y: number, victim: FighterInstance): boolean {
  const [bottom, top] = MOVES[move].heights;
  const height = victim.hasStateTag('low') ? 36 : 52;
  const isAcross = Math.abs((from + to) / 2 - victim.x) < Math.abs(to - from) / 2 + HALF_WIDTH;
  return isAcross && y - top < victim.y && y - bottom > victim.y - height && !victim.hasStateTag('safe');
}

/** Finds all blows before it deals any, so that two which land in one step both count. */
export function dealBlows(game: Duel): void {
  const fighters = game.all(Fighter);
  const waves = game.all(Wave);
  const landed = fighters.filter(
    (me, side) =>
      me.hasStateTag('striking') &&
      !me.vars.isSpent &&
      me.vars.move !== 'gale' &&
      touches(me.vars.move, me.x, me.x + me.xScale * MOVES[me.vars.move].reach, me.y, fighters[1 - side]),
  );
  const blows = landed.map((me) => ({ from: me.player, move: me.vars.move, way: me.xScale }));
  for (const me of landed) me.send({ type: 'connected' });
  for (const wave of waves) {
    const { player = 0, x, y, xScale } = wave;
    const hits = touches('gale', x - 8, x + 8, y, fighters[1 - player]);
    if (hits) blows.push({ from: player, move: 'gale', way: xScale });
    else if (!waves.some((other) => other.player !== player && Math.abs(other.x - x) < 20)) continue;
    game.plugin(particles).burst(sparks, { x, y: y - 22 }, { color: wave.tint, direction: 90 });
    wave.destroy();
  }
  for (const { from = 0, move, way } of blows) fighters[1 - from].send({ type: 'blow', move, way });
}

/** Keeps the fighters on the stage, on one screen, and out of each other. */
export function keepApart(game: Duel): void {
  const [left, right] = game.all(Fighter).sort((a, b) => a.x - b.x);
  const nearest = Math.abs(left.y - right.y) < 38 ? 2 * HALF_WIDTH + 4 : 0;
  const half = maths.clamp(right.x - left.x, nearest, SCREEN.width - 2 * MARGIN) / 2;
  const [leftmost, rightmost] = [MARGIN, STAGE.width - MARGIN];
  const reach = Math.min(half, (Math.min(right.x, rightmost) - Math.max(left.x, leftmost)) / 2);
  const spread = Math.max(reach, nearest / 2);
  const middle = maths.clamp((left.x + right.x) / 2, leftmost + spread, rightmost - spread);
  left.x = middle - spread;
  right.x = middle + spread;
}
