import { filter, map, merge, type Observable, tap } from 'rxjs';
import type { Game } from 'tickstage';
import { createMachine } from 'xstate';
import { defineObject, type Types } from './types.js';

const FIRST_WORDS = ['fake', 'mock', 'demo', 'faux'];
const SECOND_WORDS = ['newt', 'turnip', 'teapot', 'wombat', 'sock', 'pickle', 'kazoo', 'muffin', 'yeti', 'noodle'];

export function madeUpHandle({ random }: Game<Types>): string {
  return `${random.pick(FIRST_WORDS)}_${random.pick(SECOND_WORDS)}`;
}

/**
 * Stands in for a server. It runs on the game's clock and dice, so it is the same in every run. A real feed needs no
 * object: `webSocket(url).subscribe((gift) => game.broadcast('gave', null, gift))`.
 */
export const Feed = defineObject({
  name: 'feed',
  machine: createMachine({
    initial: 'running',
    states: { running: { on: { toggle: 'paused' } }, paused: { on: { toggle: 'running' } } },
  }),
  streams: (me) => {
    const { game } = me;
    const somebodyEvery = (steps: number, chance: number): Observable<string> =>
      game.phase$('beginStep').pipe(
        filter(() => me.matches('running') && !game.paused),
        filter(({ step }) => step % steps === 0 && game.random.chance(chance)),
        map(() => madeUpHandle(game)),
      );
    const visits$ = somebodyEvery(170, 0.25);
    const gifts$ = merge(
      somebodyEvery(90, 0.25).pipe(map((handle) => ({ handle, peas: game.random.int(3, 12) }))),
      somebodyEvery(600, 0.4).pipe(map((handle) => ({ handle, peas: 25 }))),
    );
    return [
      visits$.pipe(tap((handle) => game.broadcast('visited', me, { handle }))),
      gifts$.pipe(tap((gift) => game.broadcast('gave', me, gift))),
    ];
  },
});
