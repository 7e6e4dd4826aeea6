import type { Entity } from '../actors/entity.js';

export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

/** One page of the panel. `refresh` is called only while it shows. */
export interface Pane {
  readonly element: HTMLElement;
  refresh(): void;
}

function present(children: readonly Child[]): (Node | string)[] {
  return children.filter((child): child is Node | string => Boolean(child));
}

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? '' : String(value));
  }
  element.append(...present(children));
  return element;
}

/** Strings become text, never markup. */
export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

export function button(attributes: Attributes, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const element = html('button', { type: 'button', ...attributes }, ...children);
  element.addEventListener('click', onClick);
  return element;
}

/** A button that looks like a link. What it does is in its `data-` attributes, for a listener further out. */
export function link(attributes: Attributes, text: string): HTMLElement {
  return html('button', { type: 'button', class: 'link', ...attributes }, text);
}

/** The panel picks the instance when this is clicked. */
export function instanceLink({ kind, id }: Pick<Entity, 'kind' | 'id'>): HTMLElement {
  return link({ 'data-pick': id }, `${kind.name} ${id}`);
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

/**
 * Makes an element's children look like these, but keeps the nodes that it has, so that focus, selection and a click
 * in progress live through a refresh. Listeners are not carried over: listen on the parent.
 */
export function patch(parent: Element, ...children: Child[]): void {
  const wanted = present(children).map((child) => (typeof child === 'string' ? new Text(child) : child));
  for (const [index, fresh] of wanted.entries()) {
    const old = parent.childNodes[index];
    if (!old) parent.append(fresh);
    else if (old.nodeName !== fresh.nodeName) old.replaceWith(fresh);
    else if (old instanceof Element && fresh instanceof Element) patchElement(old, fresh);
    else if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  }
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

function patchElement(old: Element, fresh: Element): void {
  if (old.isEqualNode(fresh)) return;
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  patch(old, ...fresh.childNodes);
}

/** The value of a `data-` attribute on what was clicked, or around it. */
export function clicked({ target }: Event, name: string): string | undefined {
  return (target as Element).closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? undefined;
}

export function styleSheet(css: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}
