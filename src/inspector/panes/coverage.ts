import { coverageView } from '../../dom/coverage-view.js';
import { html } from '../../dom/elements.js';
import { toElement } from '../../dom/markup.js';
import type { Session } from '../session.js';
import { note, type Pane } from '../widgets.js';

/** Reading all charts and stories takes too long for every refresh. */
const REFRESH_MILLISECONDS = 400;

/** What play by hand has reached, as the explorer's report shows it. */
export function coveragePane({ inspection }: Session): Pane {
  const element = html('div');
  // The first call starts the count, which must not wait until the page is opened.
  inspection.coverage();
  let [shown, readAt] = ['', -Infinity];
  const refresh = (): void => {
    if (performance.now() - readAt < REFRESH_MILLISECONDS) return;
    readAt = performance.now();
    const coverage = inspection.coverage();
    const text = JSON.stringify(coverage);
    if (text === shown) return;
    shown = text;
    element.replaceChildren(note('Reached since the inspector was mounted.'), toElement(coverageView(coverage)));
  };
  return { element, refresh };
}
