import { type Child, html } from '../../dom/elements.js';
import { patch } from '../../dom/patch.js';
import type { AnyInstance } from '../../index.js';
import type { TagListeners } from '../../inspection/index.js';
import { getOrMake } from '../../utils/index.js';
import type { Session } from '../session.js';
import { instanceLink, note, type Pane, table } from '../widgets.js';
import { count } from '../words.js';

function listeners({ instances, subscribed, objects }: TagListeners): HTMLElement {
  const audience = new Map<string, AnyInstance[]>();
  for (const me of instances) getOrMake(audience, me.object.name, () => []).push(me);
  const idle = objects.filter((name) => !audience.has(name));
  const parts: Child[] = [...audience.values()].map(([first, ...others]) =>
    html('span', {}, instanceLink(first), others.length > 0 && ` +${count(others.length)} `),
  );
  if (subscribed) parts.push(html('span', {}, 'tag$ '));
  if (parts.length === 0) parts.push(html('span', { class: 'key' }, 'nobody '));
  if (idle.length > 0) parts.push(html('span', { class: 'key' }, `(not now: ${idle.join(', ')})`));
  return html('span', { class: 'links' }, ...parts);
}

/** Who listens to each tag, and which broadcasts nobody heard. */
export function tagsPane({ inspection, broadcasts }: Session): Pane {
  const element = html('div', { class: 'tags' });
  const refresh = (): void => {
    const names = [...inspection.tagNames(), ...broadcasts.tallies.keys()];
    const rows = [...new Set(names)].sort().map((name) => {
      const { sent = 0, unheard = 0, missed } = broadcasts.tallies.get(name) ?? {};
      const last = missed && ` last in step ${count(missed.step)}${missed.source ? `, from ${missed.source}` : ''}`;
      const misses = html('span', { class: 'key' }, html('b', { class: 'badge' }, count(unheard)), last);
      return [html('code', {}, name), listeners(inspection.listenersOf(name)), count(sent), unheard > 0 ? misses : '0'];
    });
    patch(
      element,
      rows.length > 0
        ? table('Tags', ['Tag', 'Listening now', 'Sent', 'Unheard'], rows)
        : note('Nothing in this game listens to a tag, and none has been broadcast.'),
    );
  };
  return { element, refresh };
}
