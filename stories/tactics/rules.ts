import type { Cell, Reached } from 'tickstage/navigation';
import { cellOf, coverAt, land, stepsBetween, walkable } from './board.js';
import { Hero, Monster, type Unit } from './units.js';

/** One move: a unit goes to a cell, which may be its own, and may attack from there. */
export interface Order {
  readonly unit: Unit;
  readonly to: Cell;
  readonly target?: Unit;
}

export function foesOf(unit: Unit): Unit[] {
  return unit.is(Hero) ? unit.game.all(Monster) : (unit as Unit).game.all(Hero);
}

/** Where it can go in this turn, the nearest first. */
export function rangeOf(unit: Unit): Reached[] {
  return walkable(unit.game).reach(unit, unit.vars.hasMoved ? 0 : unit.vars.move);
}

export function canHit(unit: Unit, from: Cell, target: Unit): boolean {
  const [least, most] = unit.vars.range;
  const steps = stepsBetween(from, cellOf(target));
  return steps >= least && steps <= most && land(unit.game).lineOfSight(from, target);
}

/** For each foe that it can get at, the attack with the shortest walk. */
export function attacksOf(unit: Unit): Order[] {
  const range = rangeOf(unit);
  return foesOf(unit).flatMap((target) => {
    const from = range.find(({ cell }) => canHit(unit, cell, target));
    return from ? [{ unit, to: from.cell, target }] : [];
  });
}

/** The least and the most that a blow can take. */
export function damageOf(unit: Unit, target: Unit): number[] {
  const cover = coverAt(unit.game, cellOf(target));
  return unit.vars.damage.map((damage) => Math.max(1, damage - cover));
}

/** Rolls a blow with the dice of the units' own game, and returns what it took. */
export function strike(unit: Unit, target: Unit): number {
  const [least, most] = damageOf(unit, target);
  const damage = unit.game.random.int(least, most);
  target.vars.hp -= damage;
  if (target.vars.hp <= 0) target.destroy();
  return damage;
}
