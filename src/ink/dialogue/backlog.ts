import { button, html } from '../../dom/elements.js';
import type { DialogueLabels } from '../text/labels.js';
import type { StoryText } from '../text/story-text.js';
import { nodesOf } from './spans.js';

const SCROLL_PIXELS = 64;

/** The lines and picked choices so far. */
export class Backlog {
  readonly element: HTMLElement;
  /** What scrolls, and has the focus. */
  readonly page: HTMLElement;

  private readonly title = html('span', { class: 'dialogue-speaker', 'aria-hidden': 'true' });
  private readonly closer: HTMLButtonElement;

  constructor(close: () => void) {
    this.page = html('div', { class: 'dialogue-entries', role: 'region', tabindex: '0' });
    this.closer = button({ class: 'dialogue-tool' }, close);
    const header = html('div', { class: 'dialogue-header' }, this.title, this.closer);
    this.element = html('div', { class: 'dialogue-backlog', hidden: '' }, header, this.page);
  }

  label({ backlog, close }: DialogueLabels): void {
    this.page.ariaLabel = backlog;
    this.title.textContent = backlog;
    this.closer.textContent = close;
  }

  get isOpen(): boolean {
    return !this.element.hidden;
  }

  open(entries: StoryText['backlog']): void {
    const items = entries
      .filter(({ text }) => text !== '')
      .map(({ spans, speaker, language, chosen }) => {
        const name = speaker ? [html('bdi', { class: 'dialogue-speaker' }, speaker), ' '] : [];
        return html(
          'li',
          { class: chosen ? 'dialogue-chosen' : 'dialogue-entry', dir: 'auto', lang: language },
          ...name,
          ...nodesOf(spans),
        );
      });
    this.page.replaceChildren(html('ol', { class: 'dialogue-list' }, ...items));
    this.element.hidden = false;
    this.showNewest();
  }

  showNewest(): void {
    this.page.scrollTop = this.page.scrollHeight;
  }

  close(): void {
    this.element.hidden = true;
  }

  scroll(by: number): void {
    this.page.scrollTop += by * SCROLL_PIXELS;
  }
}
