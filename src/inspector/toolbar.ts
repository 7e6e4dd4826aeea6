import { button, html, svg } from '../dom/elements.js';
import { patch } from '../dom/patch.js';
import { download, playFile } from './recording-files.js';
import type { Session } from './session.js';
import type { Pane } from './widgets.js';
import { count } from './words.js';

const ICONS = {
  play: 'M4 2l10 6-10 6z',
  pause: 'M3 2h4v12H3zM9 2h4v12H9z',
  back: 'M2 3h2v10H2zM14 3v10L5 8z',
  forward: 'M12 3h2v10h-2zM2 3v10l9-5z',
  pick: 'M2 1l12 6-5 2-2 5z',
};
const SPEEDS = [1, 0.5, 0.25, 0.1];

function icon(name: keyof typeof ICONS): SVGElement {
  return svg('svg', { class: 'icon', viewBox: '0 0 16 16', 'aria-hidden': 'true' }, svg('path', { d: ICONS[name] }));
}

/** The controls of time, and the switches of the overlay. */
export function toolbar(session: Session): Pane {
  const { transport, switches, inspection, host } = session;
  const { game } = inspection;
  const act = (name: string, action: () => void, ...face: (Node | string)[]): HTMLButtonElement =>
    button({ title: name, 'aria-label': name }, () => session.attempt(action), ...face);
  const toggle = (key: keyof Session['switches'], title: string, ...face: (Node | string)[]) => {
    const flip = (): void => session.attempt(() => Object.assign(switches, { [key]: !switches[key] }));
    return [key, button({ title, class: key }, flip, ...face)] as const;
  };

  const pause = act('Pause', () => transport.pace(!transport.held));
  const back = act('Step back', () => transport.seek(game.stepCount - 1), icon('back'));
  const forward = act('Step', () => transport.step(), icon('forward'));
  const speed = html(
    'select',
    { 'aria-label': 'Speed' },
    ...SPEEDS.map((value) => html('option', { value }, `${value}×`)),
  );
  speed.addEventListener('change', () => session.attempt(() => transport.pace(transport.held, Number(speed.value))));
  pause.className = 'primary';
  const toggles = [
    toggle('picking', 'Pick an instance on the canvas', icon('pick'), 'Pick'),
    toggle('masks', 'Draw collision masks', 'Masks'),
    toggle('sortLines', 'Draw the lines by which instances are sorted', 'Sort lines'),
  ];

  const slider = html('input', { type: 'range', 'aria-label': 'Time' });
  // Pauses on the first touch, or the slider's range would grow during the drag.
  slider.addEventListener('pointerdown', () => session.attempt(() => transport.pace(true)));
  slider.addEventListener('input', () => session.attempt(() => transport.seek(slider.valueAsNumber)));
  const clock = html('span', { class: 'clock' });
  const chooser = html('input', { type: 'file', accept: '.json,application/json', hidden: true });
  chooser.addEventListener('change', () => {
    if (chooser.files?.[0]) void playFile(session, chooser.files[0]);
    chooser.value = '';
  });
  const record = act('Record', () => inspection.record(), 'Record');
  const takeOver = act(
    'Take over: forget the steps after this one',
    () => transport.recording?.discardFuture(),
    'Take over',
  );
  const save = act('Export the recording', () => download(session), 'Export');
  const open = act('Open a recording, or drop one on the panel', () => chooser.click(), 'Open');
  const problem = html('p', { class: 'problem', role: 'alert' });

  const element = html(
    'div',
    { class: 'toolbar' },
    html(
      'div',
      { class: 'row' },
      html('div', { class: 'joined' }, back, pause, forward),
      speed,
      clock,
      html('div', { class: 'joined' }, ...toggles.map(([, each]) => each)),
    ),
    html('div', { class: 'row' }, slider, takeOver, record, save, open, chooser),
    problem,
  );

  const refresh = (): void => {
    // The other players go on, whatever this machine does.
    const isInMatch = inspection.match !== undefined;
    if (isInMatch) {
      transport.pace(false, 1);
      speed.value = '1';
    }
    pause.disabled = speed.disabled = !host.runs || isInMatch;
    forward.disabled = record.disabled = open.disabled = isInMatch;
    const { recording, held } = transport;
    const now = game.stepCount;
    const [first, last] = recording ? [recording.firstStep, recording.lastStep] : [now, now];
    pause.title = pause.ariaLabel = held ? 'Play' : 'Pause';
    patch(pause, icon(held ? 'play' : 'pause'));
    for (const [key, each] of toggles) each.ariaPressed = String(switches[key]);
    Object.assign(slider, { min: first, max: last, value: now, disabled: !recording });
    slider.ariaValueText = `step ${now} of ${last}`;
    patch(clock, 'step ', html('b', {}, count(now)), now < last && ` of ${count(last)}`);
    back.disabled = !recording;
    record.hidden = recording !== undefined;
    save.hidden = !recording;
    takeOver.disabled = !game.replaying;
    takeOver.hidden = !recording;
    patch(problem, session.problem);
  };
  return { element, refresh };
}
