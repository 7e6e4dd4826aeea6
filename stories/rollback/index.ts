import { mount, type View } from 'tickstage/browser';
import { mountTouchControls } from 'tickstage/menus';
import { createMatch, createMemoryNetwork, type Match } from 'tickstage/net';
import { ACTIONS, controls, padCodes, secondKeys, touchButtons, touchCodes } from '../duel/controls.js';
import { createDuel } from '../duel/game.js';
import type { Duel } from '../duel/types.js';
import type { Story } from '../story.js';
import { playUntilTakenOver } from './stand-in.js';
import './rollback.css';

const PAGE = `
  <figure><div></div><figcaption><b>The fox's machine</b> <span></span></figcaption></figure>
  <figure><div></div><figcaption><b>The hare's machine</b> <span></span></figcaption></figure>
  <label>Latency <input type="range" max="250" step="10" value="80"> <span></span></label>
  <label>Jitter <input type="range" max="100" step="5" value="10"> <span></span></label>`;

function describe({ stats, game, confirmedStep }: Match): string {
  return `ping ${stats.ping} ms, ${stats.rollbacks} rollbacks, ${game.stepCount - confirmedStep} ahead`;
}

async function show(first: Duel, parent: HTMLElement, signal: AbortSignal): Promise<View> {
  const page = Object.assign(document.createElement('div'), { className: 'rollback', innerHTML: PAGE });
  const games = [first, createDuel()];
  parent.style.aspectRatio = 'auto';
  parent.append(page);
  signal.addEventListener('abort', () => {
    games[1].dispose();
    page.remove();
  });
  const screens = page.querySelectorAll<HTMLElement>('figure > div');
  const network = createMemoryNetwork({ server: true });
  const matches = games.map(
    (game, player) => createMatch(game, { player, transport: network.connect(), pointer: false }) as Match,
  );
  // Both machines hear this page's keyboard and pads, so each takes its own share of them. Fingers play the fox.
  for (const [player, { input }] of matches.entries()) {
    for (const action of ACTIONS) {
      const [key] = input.bindings[action];
      const pads = padCodes(action).map((code) => `Pad${player + 1}${code.slice(3)}`);
      input.bind(action, player === 0 ? [key, ...pads, ...touchCodes(action)] : [secondKeys[action], ...pads]);
    }
  }
  const views = await Promise.all(
    games.map((game, player) => mount(game, { parent: screens[player], whenHidden: 'pause', signal })),
  );
  page.append(mountTouchControls(views[0], { stick: true, buttons: touchButtons }).element);
  views[1].setVolume('master', 0);
  for (const [player, match] of matches.entries()) playUntilTakenOver(match, views[player]);

  const [delay, jitter] = page.querySelectorAll('input');
  const captions = page.querySelectorAll('span');
  let last = performance.now();
  const onFrame = (now: number): void => {
    if (signal.aborted) return;
    requestAnimationFrame(onFrame);
    // From one machine to the other there are two legs, with the server between them.
    Object.assign(network, { delay: delay.valueAsNumber / 2, jitter: jitter.valueAsNumber / 2 });
    // The games do not make up for a long stall either.
    network.advance(Math.min(Math.max(0, now - last), 1000 / 6));
    last = now;
    const texts = [...matches.map(describe), `${delay.value} ms between them`, `up to ${jitter.value} ms more`];
    for (const [index, text] of texts.entries()) captions[index].textContent = text;
  };
  requestAnimationFrame(onFrame);
  // A slider that has the focus would take the arrow keys.
  page.addEventListener('pointerup', () => (document.activeElement as HTMLElement).blur());
  return views[0];
}

export default {
  title: 'Rollback',
  about:
    "The duel on two machines, with a slow network between them. Your own fighter answers at once; the other's is predicted, and corrected.",
  controls,
  create: createDuel,
  show,
} satisfies Story;
