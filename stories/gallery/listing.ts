import highlighter from 'highlight.js/lib/core';
import typescript from 'highlight.js/lib/languages/typescript';
import { byId, element } from './dom.js';
import type { SourceFile } from './sources.js';

highlighter.registerLanguage('typescript', typescript);

/** Shows files with a tab for each, which the arrow keys move between. */
export function showListing(files: readonly SourceFile[]): void {
  const tabs = files.map(({ name }, i) =>
    element('button', { type: 'button', role: 'tab', id: `file-${i}`, 'aria-controls': 'listing' }, name),
  );
  const select = (chosen: number): void => {
    for (const [i, tab] of tabs.entries()) {
      tab.ariaSelected = String(i === chosen);
      tab.tabIndex = i === chosen ? 0 : -1;
    }
    const { name, text } = files[chosen];
    if (/\.tsx?$/.test(name)) byId('code').innerHTML = highlighter.highlight(text, { language: 'typescript' }).value;
    else byId('code').textContent = text;
    byId('listing').setAttribute('aria-labelledby', tabs[chosen].id);
    byId('listing').scrollTo(0, 0);
  };
  for (const [i, tab] of tabs.entries()) {
    tab.addEventListener('click', () => select(i));
    tab.addEventListener('keydown', (event) => {
      const last = tabs.length - 1;
      const next = { ArrowLeft: i > 0 ? i - 1 : last, ArrowRight: i < last ? i + 1 : 0, Home: 0, End: last }[event.key];
      if (next === undefined) return;
      event.preventDefault();
      select(next);
      tabs[next].focus();
    });
  }
  byId('files').replaceChildren(...tabs);
  select(0);
}
