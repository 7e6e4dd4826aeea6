import { horde } from '../horde.js';
import type { Contestant } from './contestant.js';
import { tickstage } from './tickstage.js';

export async function ourHorde(image: string, scale: number): Promise<Contestant> {
  const { game, tally } = horde(image, scale);
  return { ...(await tickstage(game)), facts: () => ({ hits: tally.hits / game.stepCount / scale }) };
}
