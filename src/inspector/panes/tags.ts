import type { Entity } from '../../actors/entity.js';
import { wildcardsFor } from '../../actors/event-names.js';
import type { Kind } from '../../actors/kind.js';
import { getOrMake } from '../../base/collections.js';
import { type Child, html } from '../../dom/elements.js';
import { patch } from '../../dom/patch.js';
import type { World } from '../../game/world.js';
import type { Session } from '../session.js';
import { instanceLink, note, type Pane, table } from '../widgets.js';
import { count } from '../words.js';

type Audience = Map<Kind, Entity[]>;

function audienceOf({ runtime }: World, type: string): Audience {
  const audience: Audience = new Map();
  for (const me of runtime.tags.audience(type)) if (me.awake) getOrMake(audience, me.kind, () => []).push(me);
  return audience;
}

function listeners(world: World, name: string): HTMLElement {
  const { tags, kinds } = world.runtime;
  const type = `tag.${name}`;
  const audience = audienceOf(world, type);
  const heardAs = [type, ...wildcardsFor(type)];
  const idle = kinds.all.filter((kind) => !audience.has(kind) && heardAs.some((each) => kind.mentions.has(each)));
  const parts: Child[] = [...audience.values()].map(([first, ...others]) =>
    html('span', {}, instanceLink(first), others.length > 0 && ` +${count(others.length)} `),
  );
  if (tags.subjects.has(name)) parts.push(html('span', {}, 'tag$ '));
  if (parts.length === 0) parts.push(html('span', { class: 'key' }, 'nobody '));
  if (idle.length > 0)
    parts.push(html('span', { class: 'key' }, `(not now: ${idle.map((kind) => kind.name).join(', ')})`));
  return html('span', { class: 'links' }, ...parts);
}

/** Who listens to each tag, and which broadcasts nobody heard. */
export function tagsPane({ world, broadcasts }: Session): Pane {
  const element = html('div', { class: 'tags' });
  const refresh = (): void => {
    const { kinds, tags } = world.runtime;
    const handled = kinds.all.flatMap((kind) => [...kind.mentions]).filter((type) => type.startsWith('tag.'));
    const names = [...handled.map((type) => type.slice(4)), ...tags.subjects.keys(), ...broadcasts.tallies.keys()];
    const rows = [...new Set(names)].sort().map((name) => {
      const { sent = 0, unheard = 0, missed } = broadcasts.tallies.get(name) ?? {};
      const last = missed && ` last in step ${count(missed.step)}${missed.source ? `, from ${missed.source}` : ''}`;
      const misses = html('span', { class: 'key' }, html('b', { class: 'badge' }, count(unheard)), last);
      return [html('code', {}, name), listeners(world, name), count(sent), unheard > 0 ? misses : '0'];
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
