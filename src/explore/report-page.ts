import { COVERAGE_CSS, coverageView } from '../dom/coverage-view.js';
import { h, type Markup, type Part, toText } from '../dom/markup.js';
import { CHARTS_CSS, chartFigure } from './report-charts.js';
import { problemsOf } from './summary.js';
import type { ExploreReport, Finding, RoomMap } from './types.js';

const MOST_INPUTS_SHOWN = 200;
const CSS = `
:root { color-scheme: dark; background: #15181f; color: #e4e7ee; font: 15px/1.45 system-ui, sans-serif }
body { max-width: 72em; margin: 0 auto; padding: 1em; overflow-wrap: anywhere }
h1 { margin-bottom: 0; font-size: 1.4em } h2 { margin-top: 1.8em; border-bottom: 1px solid #394050 }
a { color: #74c0fc } summary { cursor: pointer } pre { white-space: pre-wrap; font-size: .85em }
article { margin: .7em 0; padding: .5em .9em; border-left: 4px solid; border-radius: 4px; background: #1e232d }
article h3, article p { margin: .25em 0; font-size: 1em }
.bad { border-color: #ff6b6b } .doubt { border-color: #ffd43b } .good { border-color: #69db7c }
.maps { display: flex; flex-wrap: wrap; gap: 1em } figure { margin: 0; max-width: 100% }
svg { display: block; max-width: 100%; height: auto; background: #0c0e13; shape-rendering: crispEdges }
${COVERAGE_CSS}${CHARTS_CSS}`;
/** It runs no script and fetches nothing, whatever a game's texts hold. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

const count = (amount: number): string => amount.toLocaleString('en');

function card(sort: string, title: string, finding: Finding | undefined, ...parts: Part[]): Markup {
  if (!finding) return h('article', { class: sort }, h('h3', {}, title), parts);
  const { recording, step, inputs } = finding;
  const name = title
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.slice(0, 5)
    .join('-');
  const link = { href: `data:application/json,${encodeURIComponent(recording)}`, download: `${name}.recording.json` };
  const more = inputs.length - MOST_INPUTS_SHOWN;
  const listed = [...inputs.slice(0, MOST_INPUTS_SHOWN), ...(more > 0 ? [`and ${count(more)} more`] : [])];
  const summary = `${count(inputs.length)} ${inputs.length === 1 ? 'input' : 'inputs'}, to step ${count(step)}`;
  return h(
    'article',
    { class: sort },
    h('h3', {}, title),
    parts,
    h(
      'details',
      { open: sort !== 'good' && inputs.length <= 12 },
      h('summary', {}, summary),
      h(
        'ol',
        {},
        listed.map((input) => h('li', {}, input)),
      ),
    ),
    h('p', {}, h('a', link, 'Download the recording')),
  );
}

function findingsOf({ faults, broken, deadEnds, unreachable, unreached }: ExploreReport): Markup[] {
  const stackOf = ({ cause, stack }: Error): string => (cause instanceof Error ? cause.stack : stack) ?? '';
  return [
    ...faults.map((fault) =>
      card(
        'bad',
        `Fault: ${fault.error.message}`,
        fault,
        h('details', {}, h('summary', {}, 'Stack'), h('pre', {}, stackOf(fault.error))),
      ),
    ),
    ...Object.entries(broken).map(([name, finding]) => card('bad', `Broken invariant: ${name}`, finding)),
    ...deadEnds.map((deadEnd) => {
      const { proved, lastInput, situation } = deadEnd;
      const blame = lastInput
        ? `The game could still be won before ${lastInput}.`
        : 'No way to win is known, even from the start.';
      return card(
        proved ? 'bad' : 'doubt',
        `Dead end, ${proved ? 'proved' : 'suspected'}`,
        deadEnd,
        h('p', {}, blame),
        h('p', {}, situation),
      );
    }),
    ...unreachable.map((state) => card('bad', `The state ${state} cannot be reached`, undefined)),
    ...unreached.goals.map((name) => card('doubt', `Goal not reached: ${name}`, undefined)),
  ];
}

function mapOf({ room, rows }: RoomMap): Markup {
  const [width, height] = [rows[0]?.length ?? 0, rows.length];
  const squares = (runs: RegExp, fill: string): Markup => {
    const boxes = rows.flatMap((row, y) =>
      [...row.matchAll(runs)].map(({ index, 0: run }) => `M${index} ${y}h${run.length}v1h-${run.length}z`),
    );
    return h('path', { d: boxes.join(''), fill });
  };
  const frame = {
    viewBox: `0 0 ${width} ${height}`,
    width: width * 10,
    role: 'img',
    'aria-label': `Where the player got to in ${room}`,
  };
  return h(
    'figure',
    {},
    h('figcaption', {}, room),
    h('svg', frame, squares(/#+/g, '#566074'), squares(/o+/g, '#40c057')),
  );
}

/** A report as one HTML page, with its recordings in it. */
export async function reportPage(report: ExploreReport, title = 'Exploration'): Promise<string> {
  const { steps, situations, exhaustive, goals, endings, maps, coverage } = report;
  const section = (heading: string, parts: Markup[]): Part => parts.length > 0 && [h('h2', {}, heading), parts];
  const problems = problemsOf(report).length;
  const verdict =
    problems === 0
      ? 'Nothing is certainly wrong.'
      : `${problems} ${problems === 1 ? 'thing is' : 'things are'} certainly wrong.`;
  const reach = exhaustive ? 'Every input was tried in every situation.' : 'The search was not exhaustive.';
  const body = h(
    'body',
    {},
    h(
      'main',
      {},
      h('h1', {}, title),
      h(
        'p',
        {},
        `${verdict} ${count(steps)} steps, ${count(situations)} situations. ${reach} To watch a recording, drop it on the inspector.`,
      ),
      section('Findings', findingsOf(report)),
      section(
        'Goals reached',
        Object.entries(goals).map(([name, finding]) => card('good', `Goal: ${name}`, finding)),
      ),
      section(
        'Endings',
        endings.map((ending) =>
          card(
            'good',
            `Ending in ${ending.story}.${ending.knot}`,
            ending,
            h('p', {}, `“${ending.line}”`),
            h(
              'ol',
              {},
              ending.choices.map((choice) => h('li', {}, choice)),
            ),
          ),
        ),
      ),
      maps.length > 0 &&
        section('Where the player got to', [
          h('p', {}, 'Green was visited, and grey is wall.'),
          h('div', { class: 'maps' }, maps.map(mapOf)),
        ]),
      section('Coverage', [coverageView(coverage, await Promise.all(coverage.charts.map(chartFigure)))]),
    ),
  );
  return (
    '<!doctype html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">' +
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">${toText(h('title', {}, title))}<style>${CSS}</style></head>` +
    `${toText(body)}</html>\n`
  );
}
