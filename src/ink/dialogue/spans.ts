import { html } from '../../dom/elements.js';
import type { InkSpan } from '../text/markup.js';

type Tag = Exclude<InkSpan, string>;

const ELEMENTS = { i: 'em', b: 'strong', u: 'u', s: 's' } as const;

/** Digits are a colour as they are. A name is the theme's colour of that name, or else that of CSS. */
function cssColour(value: string): string {
  const digits = /^#?((?:[\da-f]{3}){1,2})$/i.exec(value)?.[1];
  return digits ? `#${digits}` : `var(--dialogue-color-${value.toLowerCase()}, ${value})`;
}

/** The element of one tag, around its content. */
export function elementOf(span: Tag, content: readonly Node[]): HTMLElement {
  if (span.tag === 'ruby') return html('ruby', {}, ...content, html('rt', {}, span.value));
  if (span.tag in ELEMENTS) return html(ELEMENTS[span.tag as keyof typeof ELEMENTS], {}, ...content);
  const element = html('span', { class: `dialogue-${span.tag}` }, ...content);
  if (span.tag === 'color') element.style.color = cssColour(span.value);
  return element;
}

/** A whole text, for a choice or the log. Nothing in it moves. */
export function nodesOf(spans: readonly InkSpan[]): Node[] {
  return spans.map((span) => (typeof span === 'string' ? new Text(span) : elementOf(span, nodesOf(span.children))));
}
