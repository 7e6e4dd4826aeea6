import { clicked, html } from '../../dom/elements.js';
import { patch } from '../../dom/patch.js';
import type { AnyInstance } from '../../index.js';
import type { GameInspection, StateNode } from '../../inspection/index.js';
import { getOrMake } from '../../utils/index.js';
import type { Session } from '../session.js';
import { instanceLink, note, type Pane, table } from '../widgets.js';
import { count, stateOf, statusOf } from '../words.js';

const MAX_ROWS = 100;
/** A larger world is gone through in fewer refreshes, so that the list does not slow the game. */
const SCANNED_PER_REFRESH = 10_000;

/** Each word must be an id, or part of an object, name, active state or status. `=name` is that object alone. */
function matcher(filter: string, inspection: GameInspection): (me: AnyInstance) => boolean {
  const typed = filter.trim();
  if (typed.startsWith('=')) return (me) => me.object.name === typed.slice(1);
  const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
  const tests = words.map((word) => {
    const id = /^#?\d+$/.test(word) ? Number(word.replace('#', '')) : undefined;
    const has = (text: string | undefined): boolean => Boolean(text) && (text as string).toLowerCase().includes(word);
    // Instances in the same states share one array, so each array is searched once.
    const byStates = new Map<readonly StateNode[], boolean>();
    const hasState = (active: readonly StateNode[]): boolean =>
      getOrMake(byStates, active, () => active.some(({ path }) => has(path.join('.'))));
    return (me: AnyInstance) =>
      id === undefined
        ? has(me.object.name) ||
          has(me.name) ||
          has(statusOf(me, inspection)) ||
          hasState(inspection.chartOf(me).active)
        : me.id === id;
  });
  return (me) => tests.every((test) => test(me));
}

function row(me: AnyInstance, inspection: GameInspection) {
  const status = statusOf(me, inspection);
  return [
    html('span', {}, instanceLink(me), me.name !== undefined && me.name !== me.object.name && ` “${me.name}”`),
    html(
      'span',
      {},
      stateOf(inspection.chartOf(me).active),
      status && html('span', { class: `pill ${me.faulted ? 'bad' : ''}` }, status),
    ),
    `${Math.round(me.x)}, ${Math.round(me.y)}`,
  ];
}

/** Every instance, behind a filter. */
export function instancesPane({ inspection, acted }: Session): Pane {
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
    const { instances } = inspection;
    unscanned -= SCANNED_PER_REFRESH;
    if (unscanned > 0) return;
    unscanned = instances.size;
    const matches = matcher(filter.value, inspection);
    const counts = new Map<string, number>();
    const withMachine: AnyInstance[] = [];
    const without: AnyInstance[] = [];
    let found = 0;
    for (const me of instances.values()) {
      counts.set(me.object.name, (counts.get(me.object.name) ?? 0) + 1);
      if (!matches(me)) continue;
      found++;
      const group = inspection.chartOf(me).root ? withMachine : without;
      if (group.length < MAX_ROWS) group.push(me);
    }
    const chip = ([name, amount]: [string, number]): HTMLElement => {
      const attributes = { 'data-filter': `=${name}`, 'aria-pressed': String(filter.value === `=${name}`) };
      return html('button', { type: 'button', ...attributes }, `${name} `, html('b', {}, `×${count(amount)}`));
    };
    patch(chips, ...[...counts].sort(([a], [b]) => a.localeCompare(b)).map(chip));
    const rows = [...withMachine, ...without].slice(0, MAX_ROWS).map((me) => row(me, inspection));
    patch(
      list,
      found > 0 ? table('Instances', ['Instance', 'State', 'Position'], rows) : note('No instance matches.'),
      found > MAX_ROWS && note(`The first ${MAX_ROWS} of ${count(found)}. Filter to find the others.`),
    );
  };
  return { element: html('div', { class: 'instances' }, filter, chips, list), refresh };
}
