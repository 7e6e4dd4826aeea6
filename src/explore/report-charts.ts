import {
  boxesFrom,
  type ChartArrow,
  type ChartBox,
  DOT_SIZE,
  LINE_HEIGHT,
  layOutChart,
  strokesOf,
  TITLE_HEIGHT,
} from '../dom/chart-layout.js';
import type { Coverage, StateCoverage } from '../dom/coverage.js';
import { marked, share } from '../dom/coverage-view.js';
import { h, type Markup, type Part } from '../dom/markup.js';

export const CHARTS_CSS = `
.chart { max-width: 100%; margin: 0 1em .6em 0 } .chart div { overflow-x: auto }
.chart svg { max-width: none; background: none; shape-rendering: auto; font: 11px ui-monospace, Menlo, Consolas, monospace }
.chart g { color: var(--reached) } .chart g.missed { color: var(--missed) }
.chart text { fill: #e4e7ee; white-space: pre } .chart text.missed, .chart .missed .name { fill: var(--missed) }
.chart .name { font-size: 12px; font-weight: 600 } .chart .head, .chart circle { fill: currentColor }
.chart .state rect { fill: #69db7c10; stroke: currentColor } .chart .state.missed rect { fill: #ff6b6b24 }
.chart .line { fill: none; stroke: currentColor } .chart .arrow rect { fill: #15181f }
.chart .missed .line, .chart .state.missed rect { stroke-dasharray: 4 3 }`;

/** Regions are packed within this width. A wider chart scrolls. */
const WIDTH = 1000;
const MOST_CHARS = 40;
/** There is no page to measure text in, so the font is a monospace one. */
const CHAR_WIDTHS = { name: 7.3, small: 6.7 };

type Transition = StateCoverage['transitions'][number];

interface State {
  readonly key: string;
  readonly order: number;
  readonly type: string;
  readonly parent: State | undefined;
  readonly states: Record<string, State>;
  readonly covered: StateCoverage;
}

function shortened(text: string): string {
  const chars = [...text];
  return chars.length > MOST_CHARS ? `${chars.slice(0, MOST_CHARS - 1).join('')}…` : text;
}

const wordsOf = ({ words: [event, ...guard], reached }: Transition): string[] =>
  [marked(reached, event), ...guard].map(shortened);
const staysOf = ({ covered }: State): Transition[] => covered.transitions.filter(({ targets }) => targets.length === 0);
const classOf = (sort: string, reached: boolean): string => (reached ? sort : `${sort} missed`.trim());

function treeOf(covered: readonly StateCoverage[]): State[] {
  const states: State[] = [];
  for (const [order, each] of covered.entries()) {
    const parent: State | undefined = states[each.parent];
    const name = each.path.slice(parent?.parent ? parent.covered.path.length + 1 : 0);
    const type = each.isParallel ? 'parallel' : 'compound';
    states.push({
      key: parent ? shortened(marked(each.reached, name)) : '',
      order,
      type,
      parent,
      states: {},
      covered: each,
    });
    if (parent) parent.states[order] = states[order];
  }
  return states;
}

function drawBox({ state, x = 0, y = 0, width = 0, height = 0, lines }: ChartBox<State, Transition>): Markup {
  if (!state && !lines) return h('g', {}, h('circle', { cx: x + DOT_SIZE / 2, cy: y + DOT_SIZE / 2, r: DOT_SIZE / 2 }));
  if (!state) return h('text', { x: x + width / 2, y: y + LINE_HEIGHT, 'text-anchor': 'middle' }, lines);
  const below = y + (state.parent ? TITLE_HEIGHT : 4) + 8;
  return h(
    'g',
    { class: classOf('state', state.covered.reached) },
    h('title', {}, state.covered.path),
    h('rect', { x, y, width, height, rx: 6 }),
    h('text', { class: 'name', x: x + 9, y: y + 16 }, state.key),
    staysOf(state).map(({ reached }, i) =>
      h('text', { class: classOf('', reached), x: x + 9, y: below + i * LINE_HEIGHT }, lines?.[i]),
    ),
  );
}

/** One arrow may stand for several transitions. It counts as taken if any was, and each line of its label has a mark. */
function drawArrow(arrow: ChartArrow<Transition>): Markup {
  const { labels = [], lines, transitions } = arrow;
  const reached = transitions.flatMap(({ words, reached }) => words.map(() => reached));
  const texts: Part = labels.map(({ x = 0, y = 0, width = 0, height }) => [
    h('rect', { x, y, width, height, rx: 3 }),
    lines.map((line, i) =>
      h(
        'text',
        { class: classOf('', reached[i]), x: x + width / 2, y: y + 11 + i * LINE_HEIGHT, 'text-anchor': 'middle' },
        line,
      ),
    ),
  ]);
  return h(
    'g',
    { class: classOf('arrow', reached.length === 0 || reached.includes(true)) },
    h('title', {}, transitions.map(({ label }) => label).join('\n')),
    strokesOf(arrow).map((stroke) => h('path', stroke)),
    texts,
  );
}

/** A statechart with its arrows, coloured by what was reached. */
export async function chartFigure({ name, states: covered }: Coverage['charts'][number]): Promise<Markup> {
  const states = treeOf(covered);
  const top = await layOutChart<State, Transition>(states[0], WIDTH, {
    linesOf: (state) => staysOf(state).map((each) => shortened(wordsOf(each).join(' '))),
    initialOf: (state) => Object.values(state.states).find(({ covered }) => covered.isInitial),
    transitionsOf: ({ covered }) =>
      covered.transitions.map((transition) => ({
        transition,
        words: wordsOf(transition),
        targets: transition.targets.map((index) => states[index]),
      })),
    // East Asian letters and emoji are twice as wide.
    widthOf: (text, font) => text.replace(/[\u2e80-\ud7ff\uf900-\uffff]/g, '..').length * CHAR_WIDTHS[font],
  });
  const boxes = boxesFrom(top);
  const [width, height] = [Math.ceil(top.width ?? 0) + 2, Math.ceil(top.height ?? 0) + 2];
  const frame = {
    viewBox: `0 0 ${width} ${height}`,
    width,
    height,
    role: 'img',
    'aria-label': `The statechart of ${name}`,
  };
  return h(
    'figure',
    { class: 'chart' },
    h(
      'figcaption',
      {},
      h('b', {}, name),
      covered.length > 1 && h('small', {}, ` ${share(covered.slice(1), 'states')}`),
    ),
    h(
      'div',
      { tabindex: 0 },
      h('svg', frame, boxes.map(drawBox), boxes.flatMap(({ edges = [] }) => edges).map(drawArrow)),
    ),
  );
}
