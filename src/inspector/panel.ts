import { COVERAGE_CSS } from '../dom/coverage-view.js';
import { button, clicked, html, styleSheet } from '../dom/elements.js';
import { patch } from '../dom/patch.js';
import { dockHandle } from './dock.js';
import { shareKeys } from './keys.js';
import { costsPane } from './panes/costs.js';
import { coveragePane } from './panes/coverage.js';
import { faultsPane } from './panes/faults.js';
import { instancesPane } from './panes/instances.js';
import { networkPane } from './panes/network.js';
import { pickedPane } from './panes/picked.js';
import { pluginsPane } from './panes/plugins.js';
import { tagsPane } from './panes/tags.js';
import { acceptDrops } from './recording-files.js';
import type { Session } from './session.js';
import { PANEL_CSS } from './styles.js';
import { toolbar } from './toolbar.js';
import type { Pane } from './widgets.js';
import { count } from './words.js';

const REFRESH_MILLISECONDS = 80;

/** Puts the panel on the page, and keeps what shows of it up to date. */
export function showPanel(session: Session, parent: HTMLElement | undefined): void {
  const { signal } = session;
  const tools = toolbar(session);
  const pages = tabs(session);
  const panel = html(
    'section',
    { class: 'panel', 'aria-label': 'Inspector', 'data-takes-keys': true },
    tools.element,
    pages.element,
  );
  const element = html('div', { class: 'tickstage-inspector', 'data-docked': !parent });
  const root = element.attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = [styleSheet(PANEL_CSS + COVERAGE_CSS)];
  root.append(panel);
  if (!parent) root.prepend(dockHandle(session, panel));
  listen(session, root);
  acceptDrops(session, panel);
  (parent ?? document.body).append(element);

  const refresh = (): void => {
    session.profiler.byObject = false;
    if (panel.offsetWidth === 0) return;
    tools.refresh();
    pages.refresh();
  };
  const timer = setInterval(refresh, REFRESH_MILLISECONDS);
  session.acted.subscribe(refresh);
  signal.addEventListener('abort', () => {
    clearInterval(timer);
    element.remove();
  });
  refresh();
}

function tabs(session: Session): Pane {
  const { faults, broadcasts, picked, acted, inspection } = session;
  const unheard = (): number => [...broadcasts.tallies.values()].filter((tally) => tally.unheard > 0).length;
  const pages = [
    { name: 'Instances', pane: instancesPane(session) },
    { name: 'Picked', pane: pickedPane(session) },
    { name: 'Costs', pane: costsPane(session) },
    { name: 'Tags', pane: tagsPane(session), alerts: unheard },
    { name: 'Coverage', pane: coveragePane(session) },
    { name: 'Faults', pane: faultsPane(session), alerts: () => faults.count },
    { name: 'Plugins', pane: pluginsPane(session), applies: () => inspection.plugins().length > 0 },
    { name: 'Network', pane: networkPane(session), applies: () => inspection.match !== undefined },
  ];
  // A hot reload, or the start or end of a match, can change this.
  const available = (): number[] => [...pages.keys()].filter((index) => pages[index].applies?.() ?? true);
  let shown = 0;
  const body = html('div', { class: 'page', role: 'tabpanel', tabindex: 0 }, pages[0].pane.element);
  const show = (index: number): void => {
    const hadFocus = body.matches(':focus-within');
    shown = index;
    if (body.firstChild !== pages[shown].pane.element) body.replaceChildren(pages[shown].pane.element);
    if (hadFocus) body.focus();
    acted.next();
  };
  const buttons = pages.map(({ name }, index) => button({ role: 'tab', id: name }, () => show(index)));
  const list = html('div', { role: 'tablist', 'aria-label': 'Pages of the inspector' }, ...buttons);
  list.addEventListener('keydown', (event) => {
    const indexes = available();
    const at = indexes.indexOf(shown);
    const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    show(indexes[(next + indexes.length) % indexes.length]);
    buttons[shown].focus();
  });
  picked.subscribe(() => show(1));

  const refresh = (): void => {
    const indexes = available();
    if (!indexes.includes(shown)) show(0);
    for (const [index, { name, alerts }] of pages.entries()) {
      const amount = alerts?.() ?? 0;
      Object.assign(buttons[index], {
        hidden: !indexes.includes(index),
        ariaSelected: String(index === shown),
        tabIndex: index === shown ? 0 : -1,
      });
      patch(buttons[index], name, amount > 0 && html('span', { class: 'badge' }, ` ${count(amount)}`));
    }
    body.setAttribute('aria-labelledby', pages[shown].name);
    pages[shown].pane.refresh();
  };
  return { element: html('div', { class: 'pages' }, list, body), refresh };
}

function listen(session: Session, root: ShadowRoot): void {
  shareKeys(root);
  root.addEventListener('keydown', (event) => {
    if ((event as KeyboardEvent).key !== 'Escape') return;
    session.attempt(() => Object.assign(session.switches, { picking: false }));
  });
  root.addEventListener('click', (event) => {
    const id = clicked(event, 'pick');
    if (id !== undefined) session.pick(Number(id));
  });
}
