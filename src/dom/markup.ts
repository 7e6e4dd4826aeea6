import { type Attributes, html } from './elements.js';

/** An element as data, which can become DOM in a page and text in Node. Strings stay text in both. */
export interface Markup {
  readonly tag: keyof HTMLElementTagNameMap | keyof SVGElementTagNameMap;
  readonly attributes: Attributes;
  readonly children: readonly (Markup | string)[];
}

export type Part = Markup | string | false | undefined | readonly Part[];

export function h(tag: Markup['tag'], attributes: Attributes, ...parts: Part[]): Markup {
  const flat = (part: Part): (Markup | string)[] =>
    Array.isArray(part) ? part.flatMap(flat) : part ? [part as Markup] : [];
  return { tag, attributes, children: flat(parts) };
}

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** Every element gets an end tag, so there must be none such as `br`. */
export function toText(markup: Markup | string): string {
  if (typeof markup === 'string') return escaped(markup);
  const { tag, attributes, children } = markup;
  const pairs = Object.entries(attributes).flatMap(([name, value]) =>
    value === undefined || value === false ? [] : ` ${name}="${value === true ? '' : escaped(String(value))}"`,
  );
  return `<${tag}${pairs.join('')}>${children.map(toText).join('')}</${tag}>`;
}

/** For markup without SVG. */
export function toElement({ tag, attributes, children }: Markup): HTMLElement {
  return html(
    tag as 'div',
    attributes,
    ...children.map((child) => (typeof child === 'string' ? child : toElement(child))),
  );
}
