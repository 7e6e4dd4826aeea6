import { groups, stories } from '../index.js';
import type { Story } from '../story.js';
import { byId, element } from './dom.js';
import { refreshInspector, toggleInspector } from './inspecting.js';
import { showListing, showNoListing } from './listing.js';
import { buildMenu, markInMenu } from './menu.js';
import { play } from './player.js';
import { sourcesOf } from './sources.js';

let visit = new AbortController();

function chosenId(): string {
  const id = location.hash.slice(1);
  return Object.hasOwn(stories, id) ? id : Object.keys(stories)[0];
}

function describe({ title, about, controls = {} }: Story): void {
  document.title = `${title} · Tickstage`;
  byId('title').textContent = title;
  byId('about').textContent = about;
  const rows = Object.entries(controls).map(([keys, effect]) =>
    element(
      'div',
      {},
      element('dt', {}, ...keys.split(' ').map((key) => element('kbd', {}, key))),
      element('dd', {}, effect),
    ),
  );
  byId('controls').replaceChildren(...rows);
}

function report(error: unknown): void {
  byId('problem').textContent = error instanceof Error ? error.message : String(error);
  reportError(error);
}

async function start(isRestart: boolean): Promise<void> {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  byId('problem').textContent = '';
  try {
    await play(chosenId(), stories[chosenId()], isRestart, signal);
    if (!signal.aborted) await refreshInspector();
  } catch (error) {
    if (!signal.aborted) report(error);
  }
}

async function open(): Promise<void> {
  const id = chosenId();
  markInMenu(id);
  describe(stories[id]);
  window.scrollTo(0, 0);
  start(false);
  showNoListing('Loading the source…');
  try {
    const files = await sourcesOf(id);
    if (id === chosenId()) showListing(files);
  } catch {
    if (id === chosenId()) showNoListing('The source could not be loaded. Reload the page to try again.');
  }
}

/** A focused link or button would keep Space from the game. */
function focusStage(): void {
  byId('stage').focus({ preventScroll: true });
}

buildMenu(groups);
byId('skip').addEventListener('click', focusStage);
byId('stories').addEventListener('click', focusStage);
byId('restart').addEventListener('click', () => {
  start(true);
  focusStage();
});
// Safari on an iPhone has no full screen for elements.
byId('fullscreen').hidden = !document.fullscreenEnabled;
byId('fullscreen').addEventListener('click', () => byId('stage').requestFullscreen().then(focusStage, report));
byId('inspect').addEventListener('click', () => {
  toggleInspector().catch(report);
  focusStage();
});
// While the source has the focus, the arrow keys scroll it and do not reach the game.
byId('listing').addEventListener('keydown', (event) => event.stopPropagation());
// Or Back would scroll the game off screen again.
history.scrollRestoration = 'manual';
window.addEventListener('hashchange', open);
open();
