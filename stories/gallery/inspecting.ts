import type { Inspector } from 'tickstage/inspector';
import { byId } from './dom.js';

let isWanted = false;
let inspector: Inspector | undefined;

/** Shows the inspector in place of the source, or the source again. */
export function toggleInspector(): Promise<void> {
  isWanted = !isWanted;
  byId('inspect').ariaPressed = String(isWanted);
  byId('inspector').hidden = !isWanted;
  byId('source').hidden = isWanted;
  return refreshInspector();
}

/** Points the inspector, if it is wanted, at the running story. Its code is fetched only then. */
export async function refreshInspector(): Promise<void> {
  const { mountInspector } = isWanted ? await import('tickstage/inspector') : {};
  // The button and the story may have changed during that wait.
  const view = isWanted && window.playing?.view;
  inspector?.dispose();
  inspector = view ? mountInspector?.(view, { parent: byId('inspector') }) : undefined;
}
