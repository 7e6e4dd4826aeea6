import highlighter from 'highlight.js/lib/core';
import css from 'highlight.js/lib/languages/css';
import typescript from 'highlight.js/lib/languages/typescript';
import xml from 'highlight.js/lib/languages/xml';
import { byId, element } from './dom.js';
import { ink } from './ink-language.js';
import type { SourceFile } from './sources.js';

// TypeScript also answers to `ts` and `tsx`, and hands JSX to XML.
for (const [name, language] of Object.entries({ typescript, xml, css, ink }))
  highlighter.registerLanguage(name, language);

export function showNoListing(why: string): void {
  byId('files').replaceChildren();
  byId('listing').removeAttribute('aria-labelledby');
  byId('code').textContent = why;
}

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
    byId('code').innerHTML = highlighter.highlight(text, { language: name.slice(name.lastIndexOf('.') + 1) }).value;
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
  byId('files').scrollTo(0, 0);
  select(0);
}
