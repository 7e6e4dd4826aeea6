import { eventName } from '../../dom/chart-words.js';
import { button, type Child, clicked, html } from '../../dom/elements.js';
import { patch } from '../../dom/patch.js';
import { type AnyInstance, InstanceFault, PluginFault } from '../../index.js';
import { messageOf } from '../../utils/index.js';
import { causeOf, type LoggedFault } from '../probes/fault-log.js';
import type { Session } from '../session.js';
import { instanceLink, link, note, type Pane } from '../widgets.js';
import { count } from '../words.js';

const MAX_UNEXPLAINED = 20;

/** Without the dev server's address and stamps, and with the game's own lines standing out from the libraries'. */
function stackOf(stack: string): HTMLElement {
  const lines = stack.split('\n').map((line) => {
    const isOwn = /:\d+:\d+\)?$/.test(line) && !/\/(node_modules|@fs)\//.test(line);
    const short = line
      .replace(/https?:\/\/[^/]+\/(\S*node_modules\/(\.vite\/deps\/)?)?/, '')
      .replace(/\?[^\s:]*(?=:\d)/, '');
    return html(isOwn ? 'b' : 'span', {}, `${short}\n`);
  });
  return html('pre', {}, ...lines);
}

function listUnexplained(instances: readonly AnyInstance[]): HTMLElement {
  const more = instances.length - MAX_UNEXPLAINED;
  return html(
    'div',
    { class: 'card fault' },
    html('b', {}, 'Faulted before the inspector opened'),
    html(
      'div',
      { class: 'links' },
      ...instances.slice(0, MAX_UNEXPLAINED).map(instanceLink),
      more > 0 && `and ${count(more)} more`,
    ),
    note('The errors went to the console, or to errors$.'),
  );
}

function describe({ error, time, stack }: LoggedFault, firstStep: number, lastStep: number): HTMLElement {
  const step = Math.floor(time);
  const canRewind = step > firstStep && step <= lastStep + 1;
  const fault = error instanceof InstanceFault ? error : undefined;
  const inPlugin = error instanceof PluginFault ? error : undefined;
  const fact = (name: string, value: Child): Child =>
    value && html('div', {}, html('dt', {}, name), html('dd', {}, value));
  const state = typeof fault?.state === 'object' ? JSON.stringify(fault.state) : fault?.state;
  return html(
    'div',
    { class: 'card fault' },
    html('b', {}, messageOf(causeOf(error))),
    html(
      'dl',
      {},
      fact('Object', fault && link({ 'data-pick': fault.id }, `${fault.object} ${fault.id}`)),
      fact('State', state !== '{}' && state),
      fact('Event', fault && eventName(fault.event)),
      fact('Plugin', inPlugin?.plugin),
      fact('In', inPlugin?.part),
      fact('Step', count(step)),
    ),
    stack && stackOf(stack),
    canRewind && link({ 'data-seek': step - 1 }, 'Rewind to the step before'),
  );
}

/** What has gone wrong. */
export function faultsPane(session: Session): Pane {
  const { faults, transport } = session;
  const list = html('div');
  const clear = button({}, () => session.attempt(() => faults.clear()), 'Clear');
  list.addEventListener('click', (event) => {
    const step = clicked(event, 'seek');
    if (step !== undefined) session.attempt(() => transport.seek(Number(step)));
  });
  const refresh = (): void => {
    const { firstStep = Infinity, lastStep = 0 } = transport.recording ?? {};
    const older = faults.earlier.length;
    const { unexplained } = faults;
    clear.hidden = faults.count === 0;
    patch(
      list,
      ...faults.latest.map((fault) => describe(fault, firstStep, lastStep)),
      faults.count === 0 && note('No faults.'),
      older > 0 && note(`and ${count(older)} earlier ones`),
      unexplained.length > 0 && listUnexplained(unexplained),
    );
  };
  return { element: html('div', { class: 'faults' }, list, clear), refresh };
}
