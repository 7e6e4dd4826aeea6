import { clicked, html } from '../../dom/elements.js';
import { isInstance } from '../../utils/index.js';
import { entriesOf, preview } from '../previews.js';
import { instanceLink } from '../widgets.js';
import { count } from '../words.js';

const MAX_ENTRIES = 60;

function isColour(key: string, value: unknown): value is number {
  return /(colou?r|tint)$/i.test(key) && typeof value === 'number' && value === (value & 0xffffff);
}

/** The paths of the branches that the user has opened, in the trees inside an element. */
export function openBranches(element: HTMLElement, onChange: () => void): ReadonlySet<string> {
  const open = new Set<string>();
  element.addEventListener('click', (event) => {
    const path = clicked(event, 'branch');
    if (path === undefined) return;
    if (!open.delete(path)) open.add(path);
    onChange();
  });
  return open;
}

/** A container's entries as a tree. Only the branches whose paths are in `open` are looked into, so cycles do no harm. */
export function valueTree(container: unknown, path: string, open: ReadonlySet<string>): HTMLElement {
  const { entries, size } = entriesOf(container, MAX_ENTRIES) ?? { entries: [['value', container] as const], size: 1 };
  const items = entries.map(([key, value]) => {
    const name = html('span', { class: 'key' }, `${key} `);
    if (isInstance(value) && value.exists) return html('li', {}, name, instanceLink(value));
    const text = html(
      'span',
      { class: typeof value },
      isColour(key, value) ? `0x${value.toString(16).padStart(6, '0')}` : preview(value),
    );
    if (!entriesOf(value, 0)?.size) return html('li', {}, name, text);
    const inner = `${path}/${encodeURIComponent(key)}`;
    const attributes = { type: 'button', class: 'branch', 'data-branch': inner, 'aria-expanded': `${open.has(inner)}` };
    return html('li', {}, html('button', attributes, name, text), open.has(inner) && valueTree(value, inner, open));
  });
  const rest = size > entries.length && html('li', { class: 'key' }, `and ${count(size - entries.length)} more`);
  return html('ul', { class: 'values' }, ...items, rest);
}
