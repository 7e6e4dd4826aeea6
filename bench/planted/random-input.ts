import { createGame } from 'tickstage';
import { storyOf } from 'tickstage/ink';
import type { Planted } from './kit.js';

/** It starts a new game after so many steps, so that one bad turn does not waste the rest. */
const STEPS_PER_GAME = 3000;
/** Each game is played at one of these rates: the chance in a step that a key changes, or that something is done. */
const RATES = [0.03, 0.1, 0.5];

/** Whether random keys, clicks on instances, ink choices and events run into the bug within so many steps. */
export function meetsAtRandom({ make, options, isMet }: Planted, steps: number, seed: number): boolean {
  const { random } = createGame({ objects: [], seed });
  for (let played = 0; played < steps; played += STEPS_PER_GAME) {
    const game = make(false);
    const { input } = game;
    const rate = random.pick(RATES);
    let hasFault = false;
    game.errors$.subscribe(() => (hasFault = true));
    game.start();
    const deeds = game.all().flatMap((me) => {
      const click = (): void => {
        input.movePointer(me.bbox.left + 1, me.bbox.top + 1);
        input.tap('MouseLeft');
      };
      const read = (): void => {
        const story = storyOf(game, me.object);
        if (story.status === 'choice') story.choose(random.int(story.choices.length - 1));
        else story.advance();
      };
      return me.object.name === 'tale' ? read : me.mask ? click : [];
    });
    for (const given of Object.values(options.events ?? {}))
      deeds.push(() => (typeof given === 'function' ? given(game) : game.all()[0].send(given.event)));
    for (let step = 0; step < Math.min(STEPS_PER_GAME, steps - played); step++) {
      for (const [action, [code]] of Object.entries(input.bindings))
        if (random.chance(rate)) input.press(code, Number(!input.held(action)));
      if (deeds.length > 0 && random.chance(rate)) random.pick(deeds)();
      game.step();
      if (hasFault || isMet?.(game) || Object.values(options.invariants ?? {}).some((holds) => !holds(game)))
        return true;
    }
    game.dispose();
  }
  return false;
}
