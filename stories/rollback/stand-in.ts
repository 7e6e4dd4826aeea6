import { createGame } from 'tickstage';
import type { View } from 'tickstage/browser';
import type { Match } from 'tickstage/net';
import { choosePlan } from '../duel/computer.js';
import { ACTIONS, type Action } from '../duel/controls.js';
import { Fighter } from '../duel/fighter.js';

/** Presses a machine's keys as a person would, so that the other has something to mispredict, until a person does. */
export function playUntilTakenOver({ game, input, player = 0 }: Match, view: View): void {
  // The game's own dice are shared state, which only its rules may roll.
  const { random } = createGame({ objects: [], seed: player });
  const hold = (actions: readonly Action[]): void => {
    for (const action of ACTIONS) input.press(input.bindings[action][0], Number(actions.includes(action)));
  };
  let until = 0;
  const playing = game.settled$.subscribe(() => {
    if (game.stepCount < until) return;
    const fighters = game.all(Fighter);
    const { actions, steps } = choosePlan(fighters[player], fighters[1 - player], random);
    until = game.stepCount + steps;
    hold(actions);
  });
  view.claimInput((code, value) => {
    if (!playing.closed && value > 0.5 && Object.values(input.bindings).flat().includes(code)) {
      playing.unsubscribe();
      hold([]);
    }
    return false;
  });
}
