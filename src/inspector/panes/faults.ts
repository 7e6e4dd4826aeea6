import { InstanceFault } from '../../actors/faults.js';
import { messageOf } from '../../base/errors.js';
import { button, type Child, clicked, html, note, type Pane, patch } from '../dom.js';
import type { Session } from '../session.js';
import { count, eventName } from '../words.js';

function describe(error: unknown, step: number, canRewind: boolean): HTMLElement {
  const fault = error instanceof InstanceFault ? error : undefined;
  const cause = fault ? fault.cause : error;
  const fact = (name: string, value: Child): Child =>
    value && html('div', {}, html('dt', {}, name), html('dd', {}, value));
  const link = (attributes: object, text: string): Child =>
    html('button', { type: 'button', class: 'link', ...attributes }, text);
  const state = typeof fault?.state === 'object' ? JSON.stringify(fault.state) : fault?.state;
  return html(
    'div',
    { class: 'card fault' },
    html('b', {}, messageOf(cause)),
    html(
      'dl',
      {},
      fact('Object', fault && link({ 'data-pick': fault.id }, `${fault.object} ${fault.id}`)),
      fact('State', state !== '{}' && state),
      fact('Event', fault && eventName(fault.event)),
      fact('Step', count(step)),
    ),
    cause instanceof Error && html('pre', {}, cause.stack),
    canRewind && link({ 'data-seek': step - 1 }, 'Rewind to the step before'),
  );
}

/** What has gone wrong since the inspector opened. */
export function faultsPane(session: Session): Pane {
  const { faults, transport } = session;
  const list = html('div');
  const clear = button({}, () => session.attempt(() => faults.clear()), 'Clear');
  list.addEventListener('click', (event) => {
    const step = clicked(event, 'seek');
    if (step !== undefined) session.attempt(() => transport.seek(Number(step)));
  });
  const refresh = (): void => {
    const { firstStep = Infinity, lastStep = 0 } = transport.recorder ?? {};
    const older = faults.count - faults.latest.length;
    clear.hidden = faults.count === 0;
    patch(
      list,
      ...faults.latest.map(({ error, step }) => describe(error, step, step > firstStep && step <= lastStep + 1)),
      faults.count === 0 && note('No faults since the inspector opened.'),
      older > 0 && note(`and ${count(older)} earlier ones`),
    );
  };
  return { element: html('div', { class: 'faults' }, list, clear), refresh };
}
