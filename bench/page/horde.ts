import { mount } from 'tickstage/browser';
import lamplight from '../../stories/lamplight/index.js';
import { Menu } from '../../stories/lamplight/menu.js';
import { Bat, Ghoul, Monster, Reaper, Skeleton } from '../../stories/lamplight/monsters.js';
import { MOST_MONSTERS, summon } from '../../stories/lamplight/night.js';
import { MAX_RANK, UPGRADE_NAMES } from '../../stories/lamplight/upgrades.js';
import { compare, type Result, timed } from '../measure.js';

/** Steps in which the horde closes in. */
const HEAD_START = 300;
const FRAMES = 40;

/** Lamplight at its busiest: every weapon at its highest rank, and as many monsters as it allows. */
export async function hordeCase(): Promise<Result[]> {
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
  const view = await mount(game, { scale: 'none', run: false });
  const gl = view.canvas.getContext('webgl2') as WebGL2RenderingContext;
  const times: number[] = [];
  let calls = 0;
  for (let frame = 0; frame < FRAMES; frame++) {
    keepUp();
    times.push(timed(() => [game.step(), view.render()]));
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    calls = Math.max(calls, view.stats.drawCalls);
  }
  console.info(`The horde has ${game.count(Monster)} monsters, and ${view.stats.draws} draws.`);
  return [
    compare('The lit horde: most draw calls in a frame / 12', [calls], [12], 1, 'calls'),
    compare('Its frame with 2,500 monsters, main thread / a sixtieth of a second', times, [1000 / 60]),
  ];
}
