import { cellOf, land } from './board.js';
import { attacksOf, canHit, foesOf, type Order, rangeOf, strike } from './rules.js';
import { Hero, Monster, type Unit } from './units.js';

/** Only so many of its best moves are tried against every answer. It counts moves, for time differs between machines. */
const SHORTLIST = 6;
/** In hit points: what it is worth to have a unit at all, and to be one step nearer to the heroes. */
const [LIFE, STEP] = [5, 0.6];
/** Below 1, so that it would rather trade blows than wait. */
const CAUTION = 0.45;

function ordersOf(unit: Unit): Order[] {
  return rangeOf(unit).flatMap(({ cell: to }) => {
    const targets = foesOf(unit).filter((target) => canHit(unit, to, target));
    return targets.length > 0 ? targets.map((target) => ({ unit, to, target })) : [{ unit, to }];
  });
}

/** By the game's own rules, without the show. */
function carryOut({ unit, to, target }: Order): void {
  const { x, y } = land(unit.game).pointOf(to);
  unit.teleport(x, y);
  if (target) strike(unit, target);
}

function strength(units: readonly Unit[]): number {
  return units.reduce((sum, { vars }) => sum + LIFE + vars.hp, 0);
}

/**
 * Looks two moves ahead: its own, and the player's best answer. It plays them out on a fork with other dice, so it
 * cannot know the real rolls. The seed comes from the game's dice, so a replay makes the same choice.
 * A fork is made between steps.
 */
export function chooseOrder(monster: Unit): Order {
  const { game } = monster;
  const fork = game.fork({ seed: game.random.int(1e9) });
  const me = fork.get(monster.id) as Unit;
  const start = fork.snapshot();
  const toHeroes = land(fork).flowField(fork.all(Hero).map(cellOf));
  const balance = (): number => CAUTION * strength(fork.all(Monster)) - strength(fork.all(Hero));

  /** How good the world is for the monsters after these moves. Handles stay good through a restore. */
  const after = (order: Order, answer?: Order): number => {
    fork.restore(start);
    carryOut(order);
    if (answer) carryOut(answer);
    return balance() - (order.target ? 0 : STEP * toHeroes.cost(order.to));
  };
  const afterBestAnswer = (order: Order): number => {
    const unanswered = after(order);
    const answers = fork.all(Hero).flatMap(attacksOf);
    return Math.min(unanswered, ...answers.map((answer) => after(order, answer)));
  };
  const bestFirst = (orders: Order[], rate: (order: Order) => number): Order[] =>
    orders
      .map((order) => ({ order, worth: rate(order) }))
      .sort((a, b) => b.worth - a.worth)
      .map(({ order }) => order);

  const [{ to, target }] = bestFirst(bestFirst(ordersOf(me), after).slice(0, SHORTLIST), afterBestAnswer);
  fork.dispose();
  return { unit: monster, to, target: target && (game.get(target.id) as Unit) };
}
