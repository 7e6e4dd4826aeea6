import type { View } from 'tickstage/browser';
import { createMatch, type Match } from 'tickstage/net';
import { createDuel } from './game.js';
import type { Duel } from './types.js';
import './online.css';

const FORM = `
  <summary>Play online</summary>
  <form>
    <p>Run <code>npm run serve</code>, open a match, and give the other player its code.</p>
    <label>Server <input name="server" required></label>
    <label>Code <input name="code" placeholder="none opens a match" autocomplete="off" spellcheck="false"></label>
    <button>Connect</button>
    <button type="button" name="leave" hidden>Leave</button>
    <p role="status"></p>
  </form>`;

const SEATS = ['You are the fox', 'You are the hare'];

/** Every machine begins a match with the same world. */
function startOver(game: Duel): void {
  const fresh = createDuel();
  fresh.start();
  game.load(fresh.save());
  fresh.dispose();
}

/** Adds a form that takes the running duel online. Nothing is fetched or dialled until it is sent. */
export function addOnlineForm(game: Duel, view: View): void {
  const panel = Object.assign(document.createElement('details'), { className: 'duel-online', innerHTML: FORM });
  const [summary, form] = panel.children as unknown as [HTMLElement, HTMLFormElement];
  const [server, code, connect, leave] = form.elements as unknown as HTMLInputElement[];
  const status = form.lastElementChild as HTMLElement;
  let match: Match | undefined;
  server.value = `http://${location.hostname === 'localhost' ? '127.0.0.1' : location.hostname}:2567`;

  const showControls = (isOnline: boolean): void => {
    connect.hidden = server.readOnly = code.readOnly = isOnline;
    leave.hidden = !isOnline;
  };
  const watch = (joined: Match): void => {
    status.textContent = 'Waiting for the other player.';
    joined.errors$.subscribe(({ message }) => {
      status.textContent = message;
      panel.open = true;
    });
    joined.status$.subscribe((now) => {
      summary.textContent =
        now === 'playing' ? SEATS[joined.player ?? 0] : now === 'ended' ? 'Play online' : `Online: ${now}`;
      showControls(now !== 'ended');
      if (now === 'playing') {
        status.textContent = 'Both players use W A S D and F G H.';
        panel.open = false;
        // Keys that are typed into the form do not reach the game.
        if (panel.matches(':focus-within')) (document.activeElement as HTMLElement).blur();
      } else if (now === 'ended') {
        status.textContent = code.value = '';
        joined.leave();
      }
    });
  };

  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    connect.disabled = true;
    try {
      const { connectToServer } = await import('tickstage/colyseus');
      const transport = await connectToServer(server.value, { code: code.value.trim() || undefined });
      if (view.signal.aborted) return transport.close();
      code.value = transport.code;
      startOver(game);
      // The view is mounted already. From here on it ticks the match, and gives it the devices.
      match = createMatch(game, { transport, pointer: false }) as Match;
      watch(match);
    } catch (error) {
      status.textContent = (error as Error).message;
    } finally {
      connect.disabled = false;
    }
  });
  leave.addEventListener('click', () => match?.leave());
  view.root.append(panel);
}
