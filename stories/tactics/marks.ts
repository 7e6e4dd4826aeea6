import { type Gfx, maths } from 'tickstage';
import type { Cell } from 'tickstage/navigation';
import { palette } from '../assets/palette.js';
import { cellOf, land, walkable } from './board.js';
import { type Aim, Cursor, isChoosing, orderAt, unitUnder } from './cursor.js';
import { drawPips } from './drawing.js';
import { attacksOf, damageOf, type Order, rangeOf } from './rules.js';
import { defineObject } from './types.js';
import { Monster, type Unit } from './units.js';

/** Purer than the palette's, which turns grey over the road. */
const RANGE_BLUE = 0x3d7dff;

function markCell(gfx: Gfx, { game }: Aim, cell: Cell, tint: number, rim: number, alpha: number): void {
  const { x, y } = land(game).pointOf(cell);
  gfx.sprite('cell', x, y, { tint, alpha });
  gfx.sprite('rim', x, y, { tint: rim, alpha: 0.85 });
}

function markPath(gfx: Gfx, { unit, to }: Order): void {
  const grid = walkable(unit.game);
  const points = grid.pointsOf(grid.path(unit, to) ?? []);
  for (const [color, width] of [
    [palette.navy, 5],
    [palette.cream, 3],
  ]) {
    for (let i = 1; i < points.length; i++) {
      gfx.line(...points[i - 1], ...points[i], { color, width });
      gfx.circle(...points[i], width / 2 + (i === points.length - 1 ? 4 : 0), { color, yScale: 0.7 });
    }
  }
}

/** The hit points that a blow may take blink gold, and those that it is sure to take white. */
function markDamage(gfx: Gfx, unit: Unit, target: Unit): void {
  const [least, most] = damageOf(unit, target);
  const { hp } = target.vars;
  if (unit.game.stepCount % 40 > 26) return;
  drawPips(gfx, target, hp - most, hp, palette.gold);
  drawPips(gfx, target, hp - least, hp, palette.cream);
}

/** All that is drawn on the board for the player: ranges, the path, the cursor and what a blow would take. */
export const Marks = defineObject({
  name: 'marks',
  on: {
    drawBegin({ game }, gfx) {
      const cursor = game.first(Cursor);
      if (!cursor?.vars.hero || !isChoosing(cursor)) return;
      const { hero, cell } = cursor.vars;
      const [order, other] = [orderAt(cursor), unitUnder(cursor)];
      const pulse = maths.sin(game.stepCount * 5) * 0.06;
      if (other?.is(Monster) && !order) {
        for (const each of rangeOf(other)) markCell(gfx, cursor, each.cell, palette.plum, palette.pink, 0.45);
      } else {
        for (const each of rangeOf(hero)) markCell(gfx, cursor, each.cell, RANGE_BLUE, palette.ice, 0.62 + pulse);
      }
      for (const { target = hero } of attacksOf(hero))
        markCell(gfx, cursor, cellOf(target), palette.red, palette.gold, 0.7 + pulse);
      if (order) markPath(gfx, order);
      const { x, y } = land(game).pointOf(cell);
      gfx.sprite('cursor', x, y + 1, { tint: palette.ink });
      gfx.sprite('cursor', x, y, { tint: order ? palette.gold : palette.cream });
    },
    drawEnd({ game }, gfx) {
      const cursor = game.first(Cursor);
      const order = cursor && orderAt(cursor);
      if (order?.target) markDamage(gfx, order.unit, order.target);
      const hero = cursor && isChoosing(cursor) ? cursor.vars.hero : undefined;
      const bob = Math.round(1.5 * maths.sin(game.stepCount * 8));
      if (hero) gfx.sprite('pointer', hero.x, hero.y - 22 + bob, { tint: palette.gold });
      if (order?.target) gfx.sprite('pointer', order.target.x, order.target.y - 22 - bob, { tint: palette.red });
    },
  },
});
