import type { Game, InstanceOf } from 'tickstage';
import { BREEDS } from './assets.js';
import { BERTHS, Duck } from './duck.js';
import { Confetti, Pea } from './effects.js';
import { madeUpHandle } from './feed.js';
import { defineObject, type Types } from './types.js';

const MAX_PEAS_THROWN = 25;

/** The duck of that name, which flies in if it is not here. When the pond is full, the oldest makes room. */
function duckOf(game: Game<Types>, handle: string): InstanceOf<typeof Duck> {
  const staying = game.all(Duck).filter((duck) => !duck.matches('leaving'));
  const known = staying.find(({ vars }) => vars.handle === handle);
  if (known) return known;
  const unused = (field: 'berth' | 'breed', count: number): number =>
    game.random.pick([...Array(count).keys()].filter((i) => staying.every(({ vars }) => vars[field] !== i)));
  const breed = unused('breed', BREEDS);
  if (staying.length === BERTHS.length) staying.shift()?.send({ type: 'leave' });
  const vars = { handle, breed, berth: unused('berth', BERTHS.length) };
  return game.spawn(Duck, { x: game.random.int(40, game.width - 40), y: -game.random.int(8, 60), vars });
}

/** Turns what the feed says into ducks and peas, and keeps the count. */
export const Pond = defineObject({
  name: 'pond',
  sprite: 'pond',
  depth: 1,
  on: {
    roomStart({ game }) {
      while (game.count(Duck) < 3) duckOf(game, madeUpHandle(game));
    },
    'tag.visited': ({ game }, { args }) => duckOf(game, args.handle).send({ type: 'cheer' }),
    'tag.gave'(me, { args: { handle, peas } }) {
      const { game } = me;
      const duck = duckOf(game, handle);
      const { x, y } = BERTHS[duck.vars.berth];
      duck.send({ type: 'cheer' });
      for (let i = 0; i < Math.min(peas, MAX_PEAS_THROWN); i++)
        game.spawn(Pea, { x, y: game.height, vars: { surface: y + game.random.int(-3, 8) } });
      game.globals.peas += peas;
      while (game.globals.peas >= game.globals.goal) {
        game.broadcast('goalReached', me, { goal: game.globals.goal });
        game.globals.goal *= 2;
      }
    },
    'tag.goalReached'({ game }) {
      for (let i = 0; i < 90; i++) game.spawn(Confetti, { x: game.width / 2, y: game.height - 20 });
    },
  },
});

export const Reeds = defineObject({ name: 'reeds', sprite: 'reeds' });

/** Opens as the goal comes near. */
export const Lily = defineObject({
  name: 'lily',
  sprite: 'lily',
  on: {
    step(me) {
      me.imageIndex = Math.floor((4 * me.game.globals.peas) / me.game.globals.goal);
    },
  },
});
