import { type Child, clicked, html } from '../../dom/elements.js';
import { patch } from '../../dom/patch.js';
import type { PluginInspection } from '../../inspection/index.js';
import { messageOf } from '../../utils/index.js';
import { entriesOf } from '../previews.js';
import type { Session } from '../session.js';
import { card, note, type Pane } from '../widgets.js';
import { labelOf } from '../words.js';
import { openBranches, valueTree } from './values.js';

/** The state, values and actions of each of the game's own plugins. */
export function pluginsPane({ inspection, watch, acted }: Session): Pane {
  const element = html('div', { class: 'plugins' });
  const open = openBranches(element, () => acted.next());
  /** By plugin, why its last action failed. A hot reload replaces the actions, and so drops the message. */
  const failures = new Map<string, { actions: object; message: string }>();

  const act = async ({ name, actions }: PluginInspection, label: string): Promise<void> => {
    failures.delete(name);
    try {
      await actions[label]?.();
    } catch (error) {
      failures.set(name, { actions, message: `"${label}" failed: ${messageOf(error)}` });
    }
    acted.next();
  };
  element.addEventListener('click', (event) => {
    const label = clicked(event, 'action');
    const plugin = inspection.plugins().find(({ name }) => name === clicked(event, 'plugin'));
    if (plugin && label !== undefined) void act(plugin, label);
  });

  const describe = (plugin: PluginInspection): HTMLElement => {
    const { name, actions } = plugin;
    const me = watch.instance;
    const tree = (title: string, read: () => unknown, key = title): Child => {
      try {
        const value = read();
        const isEmpty = value === undefined || entriesOf(value, 0)?.size === 0;
        return !isEmpty && card(title, valueTree(value, `${encodeURIComponent(name)}/${key}`, open));
      } catch (error) {
        return card(title, html('p', { class: 'problem' }, messageOf(error)));
      }
    };
    const cards = [
      tree('State', () => plugin.state),
      tree('Local', () => plugin.local),
      tree('This room', plugin.roomState),
      me && tree(labelOf(me), () => plugin.stateOf(me), 'instance'),
      tree('Values', plugin.values),
    ];
    const buttons = Object.keys(actions).map((label) =>
      html('button', { type: 'button', 'data-action': label }, label),
    );
    const failure = failures.get(name);
    return html(
      'div',
      { role: 'group', 'aria-label': `Plugin ${name}`, 'data-plugin': name },
      html('div', { class: 'heading' }, html('b', {}, name), ...buttons),
      html('p', { class: 'problem', role: 'alert' }, failure?.actions === actions && failure.message),
      cards.some(Boolean) ? html('div', { class: 'cards' }, ...cards) : note('It has nothing to show.'),
    );
  };

  const refresh = (): void =>
    patch(
      element,
      ...inspection.plugins().map(describe),
      !watch.instance && note('Pick an instance to see what plugins keep for it.'),
    );
  return { element, refresh };
}
