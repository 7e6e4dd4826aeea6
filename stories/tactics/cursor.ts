import { type InstanceOf, maths } from 'tickstage';
import type { Cell } from 'tickstage/navigation';
import { cellOf, land, stepsBetween } from './board.js';
import { Referee } from './referee.js';
import { attacksOf, type Order, rangeOf } from './rules.js';
import { defineObject } from './types.js';
import { Hero, Unit } from './units.js';

/** The part of a unit's picture, in pixels from its feet, that stands for its cell. */
const BODY = { halfWidth: 7, height: 18 };

const Aim = defineObject({
  name: 'aim',
  vars: {
    cell: [0, 0] as Cell,
    hero: undefined as Unit | undefined,
    /** Whether the cell is there for a first tap, which a second confirms. */
    isTapped: false,
    usesTouch: false,
    pointer: [0, 0],
  },
});
export type Aim = InstanceOf<typeof Aim>;

export function isChoosing({ game }: Aim): boolean {
  return game.first(Referee)?.matches('heroes.choosing') ?? false;
}

export function unitUnder({ game, vars }: Aim): Unit | undefined {
  return game.all(Unit).find((unit) => stepsBetween(cellOf(unit), vars.cell) === 0);
}

/** What confirming would order. */
export function orderAt(me: Aim): Order | undefined {
  const { hero, cell } = me.vars;
  if (!hero || hero.vars.isDone || !isChoosing(me)) return undefined;
  const other = unitUnder(me);
  if (other) return attacksOf(hero).find(({ target }) => target === other);
  return rangeOf(hero).some((each) => stepsBetween(each.cell, cell) === 0) ? { unit: hero, to: cell } : undefined;
}

function cellUnderPointer({ game }: Aim): Cell | undefined {
  const { pointer } = game.input;
  const bodies = game
    .all(Unit)
    .filter(({ x, y }) => Math.abs(pointer.x - x) < BODY.halfWidth && pointer.y <= y && pointer.y > y - BODY.height);
  const place = bodies.sort((a, b) => b.y - a.y)[0] ?? pointer;
  return land(game).has(place) ? land(game).cellAt(place) : undefined;
}

function select(me: Aim, hero: Unit | undefined): void {
  Object.assign(me.vars, { hero, isTapped: false }, hero && { cell: cellOf(hero) });
}

function selectNext(me: Aim): void {
  const ready = me.game.all(Hero).filter(({ vars }) => !vars.isDone);
  select(me, ready.find(({ id }) => id > (me.vars.hero?.id ?? 0)) ?? ready[0]);
}

function give(me: Aim, order?: Order): void {
  me.vars.isTapped = false;
  me.game.first(Referee)?.send({ type: 'order', order });
}

function confirm(me: Aim): void {
  if (!isChoosing(me)) return;
  const [order, other] = [orderAt(me), unitUnder(me)];
  const canSelect = other?.is(Hero) && !other.vars.isDone;
  if (order) give(me, order);
  else if (canSelect) select(me, other);
  me.game.audio.play(order || canSelect ? 'pick' : 'refuse');
}

function nudge(me: Aim, across: number, down: number): void {
  const { columns, rows } = land(me.game);
  const [column, row] = me.vars.cell;
  const cell = [maths.clamp(column + across, 0, columns - 1), maths.clamp(row + down, 0, rows - 1)];
  Object.assign(me.vars, { cell, usesTouch: false });
}

/** Turns the mouse, a finger and the keys into orders. */
export const Cursor = defineObject({
  name: 'cursor',
  parent: Aim,
  on: {
    endStep(me) {
      const { vars, game } = me;
      const { screenX, screenY } = game.input.pointer;
      const hasMoved = screenX !== vars.pointer[0] || screenY !== vars.pointer[1];
      vars.pointer = [screenX, screenY];
      if (hasMoved && !game.input.held('tap') && !game.input.released('tap')) {
        Object.assign(vars, { cell: cellUnderPointer(me) ?? vars.cell, isTapped: false, usesTouch: false });
      }
      if (game.first(Referee)?.hasStateTag('banner')) vars.hero = undefined;
      if (isChoosing(me) && !(vars.hero?.exists && !vars.hero.vars.isDone)) selectNext(me);
    },
    'pressed.left': (me) => nudge(me, -1, 0),
    'pressed.right': (me) => nudge(me, 1, 0),
    'pressed.up': (me) => nudge(me, 0, -1),
    'pressed.down': (me) => nudge(me, 0, 1),
    'pressed.confirm': confirm,
    'pressed.next': (me) => isChoosing(me) && selectNext(me),
    'pressed.click'(me) {
      const cell = cellUnderPointer(me);
      if (!cell) return;
      me.vars.cell = cell;
      confirm(me);
    },
    // A finger cannot hover, so its first tap shows what a second would do.
    'pressed.tap'(me) {
      const cell = cellUnderPointer(me);
      if (!cell) return;
      const isSecond = me.vars.isTapped && stepsBetween(cell, me.vars.cell) === 0;
      Object.assign(me.vars, { cell, isTapped: true, usesTouch: true });
      if (isSecond || unitUnder(me)?.is(Hero)) confirm(me);
    },
    'tag.command': (me, { args }) => args.name === 'endTurn' && isChoosing(me) && give(me),
  },
});
