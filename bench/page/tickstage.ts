import type { Game } from 'tickstage';
import { mount } from 'tickstage/browser';
import { crowd, HEAD_START, type Images } from '../walker.js';
import type { Contestant } from './contestant.js';

export async function tickstage(game: Game, beforeFrame = (): void => {}): Promise<Contestant> {
  const view = await mount(game, { scale: 'none', run: false });
  let calls = 0;
  return {
    canvas: view.canvas,
    facts: () => ({ calls }),
    frame() {
      beforeFrame();
      game.step();
      view.render();
      calls = Math.max(calls, view.stats.drawCalls);
    },
  };
}

export function ourCrowd(count: number, images: Images): Promise<Contestant> {
  const game = crowd(count, images);
  game.step(HEAD_START);
  return tickstage(game);
}
