import type { ViteHotContext } from 'vite/types/hot.js';
import { withStorage } from '../dom/storage.js';
import { MESSAGES } from './messages.js';

const STORAGE_KEY = 'tickstage:reload-reason';
/** Vite announces a reload to every page, but an edited HTML file reloads only its own. */
const HTML_RELOAD_MILLISECONDS = 2000;

let reason: string | undefined;

/** Sets what is said if the page now reloads. Without a reason, nothing is. */
export function expectReload(why: string | undefined): void {
  reason = why;
}

export function reloadPage(why: string): void {
  expectReload(why);
  location.reload();
}

/** Says why the page has reloaded, in the console and the terminal, and prepares to say so for the next reload. */
export function explainReloads(hot: ViteHotContext): void {
  const last = withStorage('sessionStorage', (storage) => storage.getItem(STORAGE_KEY));
  if (last) {
    const message = `[tickstage] The page was reloaded, and the game started over: ${last}.`;
    withStorage('sessionStorage', (storage) => storage.removeItem(STORAGE_KEY));
    console.warn(message);
    hot.send(MESSAGES.log, message);
  }
  addEventListener('beforeunload', keepReason);
  // A framework has run the module again, in place of a reload.
  hot.on('vite:beforeUpdate', () => expectReload(undefined));
  hot.on('vite:ws:disconnect', () => expectReload('the dev server was restarted'));
  hot.on('vite:beforeFullReload', ({ path, triggeredBy }) => {
    const file = (triggeredBy ?? (path === '*' ? undefined : path))?.split(/[\\/]/).at(-1);
    reason ??= file
      ? `${file} was changed, and the options of createGame are not made from it`
      : 'Vite asked for it, as it does after bundling a newly imported package';
    if (path?.endsWith('.html')) setTimeout(() => expectReload(undefined), HTML_RELOAD_MILLISECONDS);
  });
}

function keepReason(): void {
  const why = reason;
  if (!why) return;
  console.info(`[tickstage] The page reloads: ${why}.`);
  withStorage('sessionStorage', (storage) => storage.setItem(STORAGE_KEY, why));
}
