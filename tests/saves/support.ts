import { createGame, defineObject } from 'tickstage';
import { createMachine } from 'xstate';

/** A game of one object, with one instance of it. */
export function single(definition, options = {}) {
  const Thing = defineObject({ name: 'thing', ...definition });
  const fresh = () => createGame({ objects: [Thing], stepsPerSecond: 50, ...options });
  const game = fresh();
  const me = game.spawn(Thing);
  const reopen = (from = game) => {
    const next = fresh();
    next.load(from.save());
    return next;
  };
  return { Thing, game, me, reopen };
}

/** A new game of one object that has loaded the save. */
export function loaded(save, definition, options = {}) {
  const game = createGame({
    objects: [defineObject({ name: 'thing', ...definition })],
    stepsPerSecond: 50,
    ...options,
  });
  game.load(save);
  return game;
}

export const waiting = (after, rest = {}) =>
  createMachine({ initial: 'wait', states: { wait: { after, ...rest }, done: {}, other: {} } });
export const stepsUntil = (game, state) => game.stepUntil(() => game.get(1).matches(state), { max: 500 });
