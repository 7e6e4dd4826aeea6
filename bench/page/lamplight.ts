import lamplight from '../../stories/lamplight/index.js';
import { Menu } from '../../stories/lamplight/menu.js';
import { Bat, Ghoul, Monster, Reaper, Skeleton } from '../../stories/lamplight/monsters.js';
import { MOST_MONSTERS, summon } from '../../stories/lamplight/night.js';
import { MAX_RANK, UPGRADE_NAMES } from '../../stories/lamplight/upgrades.js';
import type { Contestant } from './contestant.js';
import { tickstage } from './tickstage.js';

/** Steps in which the horde closes in. */
const HEAD_START = 300;

/** Lamplight at its busiest: every weapon at its highest rank, and as many monsters as it allows. */
export function litHorde(): Promise<Contestant> {
  const game = lamplight.create();
  game.start({ room: 'graveyard' });
  game.first(Menu)?.destroy();
  game.globals.steps = 4.5 * 3600;
  for (const name of UPGRADE_NAMES) {
    game.globals.ranks[name] = MAX_RANK;
    game.broadcast('onUpgrade', null, { name });
  }
  const keepUp = (): void => {
    game.broadcast('onUpgrade', null, { name: 'supper' });
    for (let i = game.count(Monster); i < MOST_MONSTERS; i++) summon(game, [Ghoul, Skeleton, Ghoul, Bat][i % 4]);
  };
  summon(game, Reaper);
  for (let step = 0; step < HEAD_START; step++) {
    keepUp();
    game.step(1, { draw: false });
  }
  return tickstage(game, keepUp);
}
