import type { Kind } from '../../actors/kind.js';
import { getOrMake } from '../../base/collections.js';
import { clicked, html } from '../../dom/elements.js';
import { patch } from '../../dom/patch.js';
import type { GameInstance } from '../../game/instance/instance.js';
import type { Session } from '../session.js';
import { instanceLink, note, type Pane, table } from '../widgets.js';
import { count, stateOf, statusOf } from '../words.js';

const MAX_ROWS = 100;
/** A larger world is gone through in fewer refreshes, so that the list does not slow the game. */
const SCANNED_PER_REFRESH = 10_000;

/** Each word must be an id, or part of an object, name, active state or status. `=name` is that object alone. */
function matcher(filter: string): (me: GameInstance) => boolean {
  const typed = filter.trim();
  if (typed.startsWith('=')) return (me) => me.kind.name === typed.slice(1);
  const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
  const tests = words.map((word) => {
    const id = /^#?\d+$/.test(word) ? Number(word.replace('#', '')) : undefined;
    const has = (text: string | undefined): boolean => Boolean(text) && (text as string).toLowerCase().includes(word);
    // Instances of one object in the same states share a table.
    const byTable = new Map<GameInstance['table'], boolean>();
    const inTable = ({ kind, table: routes }: GameInstance): boolean =>
      byTable.get(routes) ??
      getOrMake(byTable, routes, () => has(kind.name) || routes.nodes.some(({ path }) => has(path.join('.'))));
    return (me: GameInstance) => (id === undefined ? inTable(me) || has(me.name) || has(statusOf(me)) : me.id === id);
  });
  return (me) => tests.every((test) => test(me));
}

function row(me: GameInstance) {
  const status = statusOf(me);
  return [
    html('span', {}, instanceLink(me), me.name !== undefined && me.name !== me.kind.name && ` “${me.name}”`),
    html('span', {}, stateOf(me), status && html('span', { class: `pill ${me.faulted ? 'bad' : ''}` }, status)),
    `${Math.round(me.x)}, ${Math.round(me.y)}`,
  ];
}

/** Every instance, behind a filter. */
export function instancesPane({ world, acted }: Session): Pane {
  const filter = html('input', {
    type: 'search',
    'aria-label': 'Filter instances',
    placeholder: 'Filter by object, state, name or id',
  });
  const chips = html('div', { class: 'chips' });
  const list = html('div');
  let unscanned = 0;
  acted.subscribe(() => {
    unscanned = 0;
  });
  filter.addEventListener('input', () => acted.next());
  chips.addEventListener('click', (event) => {
    const chosen = clicked(event, 'filter');
    if (chosen !== undefined) filter.value = filter.value === chosen ? '' : chosen;
    acted.next();
  });

  const refresh = (): void => {
    const { byId } = world.runtime.population;
    unscanned -= SCANNED_PER_REFRESH;
    if (unscanned > 0) return;
    unscanned = byId.size;
    const matches = matcher(filter.value);
    const kinds = new Map<Kind, number>();
    const withMachine: GameInstance[] = [];
    const without: GameInstance[] = [];
    let found = 0;
    for (const me of byId.values()) {
      kinds.set(me.kind, (kinds.get(me.kind) ?? 0) + 1);
      if (!matches(me)) continue;
      found++;
      const group = me.kind.hasMachine ? withMachine : without;
      if (group.length < MAX_ROWS) group.push(me);
    }
    const chip = ([{ name }, amount]: [Kind, number]): HTMLElement => {
      const attributes = { 'data-filter': `=${name}`, 'aria-pressed': String(filter.value === `=${name}`) };
      return html('button', { type: 'button', ...attributes }, `${name} `, html('b', {}, `×${count(amount)}`));
    };
    patch(chips, ...[...kinds].sort(([a], [b]) => a.name.localeCompare(b.name)).map(chip));
    const rows = [...withMachine, ...without].slice(0, MAX_ROWS).map(row);
    patch(
      list,
      found > 0 ? table('Instances', ['Instance', 'State', 'Position'], rows) : note('No instance matches.'),
      found > MAX_ROWS && note(`The first ${MAX_ROWS} of ${count(found)}. Filter to find the others.`),
    );
  };
  return { element: html('div', { class: 'instances' }, filter, chips, list), refresh };
}
