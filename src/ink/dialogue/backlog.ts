import type { InkStory } from '../story.js';
import { button, element } from './elements.js';
import type { DialogueLabels } from './options.js';
import { languageOf, tagValue } from './tags.js';

const SCROLL_PIXELS = 64;

/** The lines and picked choices so far. */
export class Backlog {
  readonly element: HTMLElement;
  /** What scrolls, and has the focus. */
  readonly page: HTMLElement;

  constructor(labels: DialogueLabels, close: () => void) {
    this.page = element('div', 'entries', { role: 'region', tabindex: '0', 'aria-label': labels.backlog });
    const title = element('span', 'speaker', { 'aria-hidden': 'true' }, labels.backlog);
    const header = element('div', 'header', {}, title, button('tool', labels.close, close));
    this.element = element('div', 'backlog', { hidden: '' }, header, this.page);
  }

  get isOpen(): boolean {
    return !this.element.hidden;
  }

  open(entries: InkStory['backlog']): void {
    const items = entries
      .filter(({ text }) => text !== '')
      .map(({ text, tags, chosen }) => {
        const speaker = tagValue(tags, 'speaker');
        const name = speaker ? [element('bdi', 'speaker', {}, speaker), ' '] : [];
        return element('li', chosen ? 'chosen' : 'entry', { dir: 'auto', ...languageOf(tags) }, ...name, text);
      });
    this.page.replaceChildren(element('ol', 'list', {}, ...items));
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
