import type { Game } from 'tickstage';
import { Hero } from '../../stories/lamplight/hero.js';
import { Menu } from '../../stories/lamplight/menu.js';
import { Monster } from '../../stories/lamplight/monsters.js';
import { Pickup } from '../../stories/lamplight/pickups.js';

const LIKES = ['wisps', 'bell', 'sparks', 'storm', 'pyre', 'haste', 'oil', 'supper'];
/** It reacts five times a second, as a person might. */
const REACTION = 12;

function choose(game: Game, { vars }, takesFirst: boolean): void {
  for (const key of ['Left', 'Right']) game.input.release(`Arrow${key}`);
  const hurt = game.first(Hero)!.vars.health.hp < 45;
  const cost = (name) =>
    name === 'supper' ? (hurt ? -1 : 99) : LIKES.indexOf(name) + 2 * (game.globals.ranks[name] ?? 0);
  const best = vars.offer.toSorted((a, b) => cost(a) - cost(b))[0];
  game.input.tap(takesFirst || vars.offer[vars.chosen] === best ? 'Enter' : 'PadRight');
}

/** Of eight ways and standing still, it takes the one with the fewest monsters and the nearest gem. */
function walk(game: Game, hero): void {
  const monsters = game.queryCircle(hero.x, hero.y, 70, Monster);
  const gem = game.nearest(hero.x, hero.y, Pickup) ?? { x: game.room.width / 2, y: game.room.height / 2 };
  const ways = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => ({ dx, dy, cost: 0 })));
  for (const way of ways) {
    const reach = 18 / (Math.hypot(way.dx, way.dy) || 1);
    const [x, y] = [hero.x + way.dx * reach, hero.y + way.dy * reach];
    way.cost = Math.hypot(gem.x - x, gem.y - y) / 40 + (hero.sweep(x - hero.x, y - hero.y) ? 5 : 0);
    for (const each of monsters) way.cost += 400 / ((each.x - x) ** 2 + (each.y - y) ** 2 + 30);
  }
  const { dx, dy } = ways.toSorted((a, b) => a.cost - b.cost)[0];
  for (const [key, down] of Object.entries({ Left: dx < 0, Right: dx > 0, Up: dy < 0, Down: dy > 0 }))
    game.input.press(`Arrow${key}`, Number(down));
}

/** Gives the input for the next step. It keeps nothing, so it can follow a rollback. */
export function playLamplight(game: Game, { stands = false, takesFirst = false } = {}): void {
  if (game.stepCount % REACTION > 0) return;
  const [hero, menu] = [game.first(Hero), game.first(Menu)];
  if (game.room.name === 'title') game.input.tap('Enter');
  else if (menu?.matches('cards.choosing')) choose(game, menu, takesFirst);
  else if (hero && !stands && !game.paused) walk(game, hero);
}
