import { button, html } from '../../dom/elements.js';
import type { InkStory } from '../story.js';
import type { DialogueLabels } from './options.js';
import { languageOf, tagValue } from './tags.js';

const SCROLL_PIXELS = 64;

/** The lines and picked choices so far. */
export class Backlog {
  readonly element: HTMLElement;
  /** What scrolls, and has the focus. */
  readonly page: HTMLElement;

  constructor(labels: DialogueLabels, close: () => void) {
    this.page = html('div', { class: 'dialogue-entries', role: 'region', tabindex: '0', 'aria-label': labels.backlog });
    const title = html('span', { class: 'dialogue-speaker', 'aria-hidden': 'true' }, labels.backlog);
    const header = html(
      'div',
      { class: 'dialogue-header' },
      title,
      button({ class: 'dialogue-tool' }, close, labels.close),
    );
    this.element = html('div', { class: 'dialogue-backlog', hidden: '' }, header, this.page);
  }

  get isOpen(): boolean {
    return !this.element.hidden;
  }

  open(entries: InkStory['backlog']): void {
    const items = entries
      .filter(({ text }) => text !== '')
      .map(({ text, tags, chosen }) => {
        const speaker = tagValue(tags, 'speaker');
        const name = speaker ? [html('bdi', { class: 'dialogue-speaker' }, speaker), ' '] : [];
        return html(
          'li',
          { class: chosen ? 'dialogue-chosen' : 'dialogue-entry', dir: 'auto', ...languageOf(tags) },
          ...name,
          text,
        );
      });
    this.page.replaceChildren(html('ol', { class: 'dialogue-list' }, ...items));
    this.element.hidden = false;
    this.page.scrollTop = this.page.scrollHeight;
  }

  close(): void {
    this.element.hidden = true;
  }

  scroll(by: number): void {
    this.page.scrollTop += by * SCROLL_PIXELS;
  }
}
