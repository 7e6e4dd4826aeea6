import { type Child, html } from '../../dom/elements.js';
import { patch } from '../../dom/patch.js';
import type { AnyInstance } from '../../index.js';
import type { GameInspection } from '../../inspection/index.js';
import { ChartView } from '../chart/chart-view.js';
import { entriesOf } from '../previews.js';
import type { Countdown } from '../probes/countdowns.js';
import type { LoggedEvent } from '../probes/watch.js';
import type { Session } from '../session.js';
import { bar, card, note, type Pane } from '../widgets.js';
import { count, stateOf, statusOf } from '../words.js';
import { openBranches, valueTree } from './values.js';

const MAX_TIMERS = 20;
const FIELDS = ['x', 'y', 'speed', 'direction', 'sprite', 'imageIndex', 'layer', 'depth', 'visible'] as const;

function timers(all: readonly Countdown[], stepsPerSecond: number): HTMLElement {
  const rows = all.slice(0, MAX_TIMERS).map(({ name, stepsLeft, partLeft }) => {
    const seconds = (stepsLeft / stepsPerSecond).toFixed(1);
    const left = html(
      'span',
      { class: 'key' },
      ` ${count(stepsLeft)} ${stepsLeft === 1 ? 'step' : 'steps'} · ${seconds} s`,
    );
    return html('li', {}, html('span', {}, name), left, bar(partLeft));
  });
  return card(
    'Timers',
    all.length > 0 ? html('ul', { class: 'timers' }, ...rows) : note('None is running.'),
    all.length > MAX_TIMERS && note(`and ${count(all.length - MAX_TIMERS)} more`),
  );
}

function events(log: readonly LoggedEvent[]): HTMLElement {
  const rows = log.map(({ step, name, payload, times, taken }) => {
    const targets = taken.flatMap(({ target = [] }) => target.map(({ key }) => key));
    const what = html(
      'span',
      {},
      times > 1 ? `${name} ×${count(times)}` : name,
      targets.length > 0 && html('span', { class: 'target' }, ` → ${targets.join(', ')}`),
      payload && html('span', { class: 'key' }, ` ${payload}`),
    );
    return html('li', {}, html('span', { class: 'key' }, `${count(step)} `), what);
  });
  return card('Events', rows.length > 0 ? html('ul', { class: 'events' }, ...rows) : note('None since it was picked.'));
}

function data(me: AnyInstance, inspection: GameInspection, open: ReadonlySet<string>): Child[] {
  const { context, children, behaviours, sequences } = inspection.chartOf(me);
  const tree = (title: string, value: unknown): Child =>
    value !== undefined && entriesOf(value, 0)?.size !== 0 && card(title, valueTree(value, title, open));
  return [
    Object.keys(sequences).length > 0 &&
      card(
        'Sequences',
        html(
          'ul',
          {},
          ...Object.entries(sequences).map(([id, text]) =>
            html('li', {}, html('span', { class: 'key' }, `${id} `), text),
          ),
        ),
      ),
    tree('Vars', me.vars),
    tree('Behaviours', behaviours),
    tree('Context', context),
    tree('Child actors', children),
    tree('Fields', { ...Object.fromEntries(FIELDS.map((key) => [key, me[key]])), owner: inspection.ownerOf(me) }),
  ];
}

/** The picked instance: its statechart, timers, events and data. */
export function pickedPane({ watch, acted, inspection }: Session): Pane {
  const chart = new ChartView(() => acted.next());
  const heading = html('div', { class: 'heading' });
  const [left, right] = [html('div'), html('div')];
  const open = openBranches(left, () => acted.next());

  const refresh = (): void => {
    const me = watch.instance;
    const status = me ? statusOf(me, inspection) : 'does not exist now';
    const countdowns = watch.countdowns();
    const state = me && inspection.chartOf(me);
    chart.show(me?.object.name ?? '', state, watch.log, countdowns);
    if (watch.id === undefined) {
      patch(heading, note('Choose an instance from the list, or press Pick and click one in the game.'));
      return;
    }
    patch(
      heading,
      html('b', {}, watch.label),
      html('span', { class: 'target' }, state && ` ${stateOf(state.active)} `),
      status && html('span', { class: 'pill bad' }, status),
      me && html('span', { class: 'key' }, ` ${Math.round(me.x)}, ${Math.round(me.y)}`),
    );
    patch(left, ...(me ? data(me, inspection, open) : []));
    patch(right, me && timers(countdowns, inspection.game.stepsPerSecond), events(watch.log));
  };
  const cards = html('div', { class: 'cards' }, left, right);
  return { element: html('div', { class: 'picked' }, heading, chart.element, cards), refresh };
}
