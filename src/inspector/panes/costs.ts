import { html, svg } from '../../dom/elements.js';
import { patch } from '../../dom/patch.js';
import type { GameInspection } from '../../inspection/index.js';
import { type Costs, KEPT_SAMPLES, type Sample } from '../probes/profiler.js';
import type { Session } from '../session.js';
import { bar, note, type Pane, table } from '../widgets.js';
import { count } from '../words.js';

interface Band {
  readonly name: string;
  readonly colour: string;
  readonly phases: readonly string[];
}

const BANDS: readonly Band[] = [
  { name: 'handlers', colour: '#ffd35c', phases: ['beginStep', 'input', 'step', 'endStep', 'always'] },
  { name: 'timers', colour: '#ff9466', phases: ['timelines', 'timeSources', 'alarms'] },
  { name: 'motion', colour: '#5fe0a5', phases: ['prepare', 'motion'] },
  { name: 'collisions', colour: '#ff86c8', phases: ['collisions'] },
  { name: 'rooms and cameras', colour: '#4fc9c9', phases: ['rooms', 'cameras'] },
  { name: 'plugins', colour: '#c4e86b', phases: [] },
  { name: 'draw events', colour: '#6cc4ff', phases: [] },
  { name: 'render', colour: '#a596ff', phases: ['render'] },
  { name: 'recording', colour: '#c7cbe0', phases: ['recording'] },
  { name: 'other', colour: '#6f7494', phases: [] },
];
const MAX_OBJECTS = 20;

/** Puts each of the names into one band, and leaves out the bands that get none. */
function bandsOf(inspection: GameInspection, names: readonly string[]): Band[] {
  const systems = inspection.plugins().flatMap((plugin) => plugin.systems);
  const bandOf = (name: string): string => {
    if (inspection.phases.draw.includes(name)) return 'draw events';
    return BANDS.find(({ phases }) => phases.includes(name))?.name ?? (systems.includes(name) ? 'plugins' : 'other');
  };
  const bands = BANDS.map((band) => ({ ...band, phases: names.filter((name) => bandOf(name) === band.name) }));
  return bands.filter(({ phases }) => phases.length > 0);
}

function sum(numbers: Iterable<number>): number {
  return [...numbers].reduce((total, each) => total + each, 0);
}

function meanOf(samples: readonly Costs[], name: string): number {
  return sum(samples.map((costs) => costs.get(name) ?? 0)) / samples.length;
}

/** Stacked areas, the newest sample at the right. Each layer holds the heights of its top. */
function plot(title: string, now: string, scale: string, top: number, layers: [string, number[]][]): HTMLElement {
  const areas = layers.toReversed().map(([fill, heights]) => {
    const steps = heights.map((height) => `V${(100 - Math.min(1, height / top) * 100).toFixed(1)}h1`);
    return svg('path', { fill, d: `M${KEPT_SAMPLES - heights.length} 100${steps.join('')}V100z` });
  });
  const frame = { viewBox: `0 0 ${KEPT_SAMPLES} 100`, preserveAspectRatio: 'none', role: 'img' };
  return html(
    'div',
    { class: 'card plot' },
    html(
      'div',
      {},
      html('b', { class: 'title' }, title),
      html('b', {}, ` ${now} `),
      html('span', { class: 'key' }, scale),
    ),
    svg('svg', { ...frame, 'aria-label': `${title}: ${now}` }, ...areas),
  );
}

function timePlot(samples: readonly Sample[], bands: readonly Band[]): HTMLElement {
  let heights = samples.map(() => 0);
  const layers = bands.map(({ colour, phases }): [string, number[]] => {
    heights = heights.map((below, i) => below + sum(phases.map((phase) => samples[i].phases.get(phase) ?? 0)));
    return [colour, heights];
  });
  // A few spikes go off the top, and do not flatten the rest.
  const usual = heights.toSorted((a, b) => a - b)[Math.floor(heights.length * 0.95)];
  const top = 2 ** Math.ceil(Math.log2(Math.max(1, usual)));
  const now = `${(sum(heights) / heights.length).toFixed(2)} ms`;
  return plot('Time per step', now, `worst ${Math.max(...heights).toFixed(1)} ms · scale ${top} ms`, top, layers);
}

function countPlot(title: string, colour: string, amounts: number[]): HTMLElement {
  const most = Math.max(...amounts);
  return plot(title, count(amounts.at(-1) ?? 0), `most ${count(most)}`, most * 1.25 || 1, [[colour, amounts]]);
}

function ranking(heading: string, costs: [name: string, mean: number, colour?: string][]): HTMLElement {
  const most = Math.max(...costs.map(([, mean]) => mean));
  const rows = costs.map(([name, mean, colour]) => [name, bar(mean / most, colour), mean.toFixed(3)]);
  return html('div', { class: 'card' }, table(`Time per ${heading.toLowerCase()}`, [heading, 'Share', 'ms'], rows));
}

/** Where the time goes, and how many instances and draw calls there are. */
export function costsPane({ profiler, inspection }: Session): Pane {
  const element = html('div', { class: 'costs' });
  const refresh = (): void => {
    const { samples, objectSamples } = profiler;
    profiler.byObject = true;
    if (samples.length === 0) {
      patch(element, note('No step has run yet.'));
      return;
    }
    const { update, draw } = inspection.phases;
    const names = [...new Set([...update, ...draw, 'render', 'recording', 'other'])];
    const bands = bandsOf(inspection, names);
    const byPhase = samples.map(({ phases }) => phases);
    const colourOf = (phase: string) => bands.find(({ phases }) => phases.includes(phase))?.colour;
    const objects = [...new Set(objectSamples.flatMap((costs) => [...costs.keys()]))]
      .map((name): [string, number] => [name, meanOf(objectSamples, name)])
      .sort((a, b) => b[1] - a[1]);
    patch(
      element,
      timePlot(samples, bands),
      html('div', { class: 'legend' }, ...bands.map(({ name, colour }) => html('span', {}, bar(1, colour), name))),
      countPlot(
        'Instances',
        '#3f9c7c',
        samples.map(({ instances }) => instances),
      ),
      countPlot(
        'Draw calls',
        '#4a86b8',
        samples.map(({ drawCalls }) => drawCalls),
      ),
      ranking(
        'Phase',
        names.map((name) => [name, meanOf(byPhase, name), colourOf(name)]),
      ),
      ranking('Object', objects.slice(0, MAX_OBJECTS)),
    );
  };
  return { element, refresh };
}
