import { type Attributes, type Child, html, svg } from '../dom/elements.js';
import type { AnyInstance } from '../index.js';
import { labelOf } from './words.js';

/** One page of the panel. `refresh` is called only while it shows. */
export interface Pane {
  readonly element: HTMLElement;
  refresh(): void;
}

/** A button that looks like a link. What it does is in its `data-` attributes, for a listener further out. */
export function link(attributes: Attributes, text: string): HTMLElement {
  return html('button', { type: 'button', class: 'link', ...attributes }, text);
}

/** The panel picks the instance when this is clicked. */
export function instanceLink(me: AnyInstance): HTMLElement {
  return link({ 'data-pick': me.id }, labelOf(me));
}

export function note(text: string): HTMLElement {
  return html('p', { class: 'note' }, text);
}

export function table(name: string, headings: readonly string[], rows: readonly Child[][]): HTMLElement {
  const head = html('tr', {}, ...headings.map((heading) => html('th', { scope: 'col' }, heading)));
  const body = rows.map((cells) => html('tr', {}, ...cells.map((cell) => html('td', {}, cell))));
  return html('table', { 'aria-label': name }, html('thead', {}, head), html('tbody', {}, ...body));
}

/** A bar that is filled from 0 to 1. The number that it stands for is always beside it. */
export function bar(part: number, colour = 'currentColor'): SVGElement {
  const width = `${(Math.min(1, part || 0) * 100).toFixed(1)}%`;
  return svg('svg', { class: 'bar', 'aria-hidden': 'true' }, svg('rect', { width, height: '100%', fill: colour }));
}

export function card(title: string, ...content: Child[]): HTMLElement {
  return html(
    'div',
    { class: 'card', role: 'group', 'aria-label': title },
    html('b', { class: 'title' }, title),
    ...content,
  );
}
