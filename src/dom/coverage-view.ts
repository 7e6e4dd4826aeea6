import { type Coverage, type StateCoverage, type TextCoverage, tallies } from './coverage.js';
import { h, type Markup } from './markup.js';

/** For the report and the inspector alike. What was missed differs in its line and its mark too, and not only in colour. */
export const COVERAGE_CSS = `
.coverage { --reached: #69db7c; --missed: #ffa8a8; overflow-wrap: anywhere }
.coverage h3 { margin: 1.1em 0 .4em; font-size: 1em }
.coverage ul { list-style: none; margin: 0; padding: 0 }
.coverage small { font-weight: normal; font-size: .9em; opacity: .8 }
.coverage .tallies, .coverage .inner, .coverage .chips { display: flex; flex-wrap: wrap; gap: 6px; align-items: flex-start }
.coverage .tallies li { flex: 1 1 9em }
.coverage meter { display: block; width: 100% }
.coverage .box { padding: 3px 8px 5px; border: 1px solid var(--reached); border-radius: 6px; background: #69db7c12 }
.coverage .box.missed { border: 1px dashed var(--missed); background: #ff6b6b24 }
.coverage .inner { margin-top: 4px }
.coverage .rows { font-size: .9em }
.coverage .rows li { padding-left: 1.2em; text-indent: -1.2em }
.coverage .rows .missed, .coverage .missed > b { color: var(--missed) }
.coverage .choice { font-weight: 600; margin-top: 3px }
.coverage .knots { display: grid; gap: 6px; grid-template-columns: repeat(auto-fill, minmax(min(100%, 20em), 1fr)) }
`;

export const marked = (reached: boolean, text: string): string => `${reached ? '✓' : '✗'} ${text}`;
export const share = (items: readonly { reached: boolean }[], sort: string): string =>
  `${items.filter(({ reached }) => reached).length} of ${items.length} ${sort}`;

function row(reached: boolean, text: string, sort = ''): Markup {
  return h('li', { class: `${sort} ${reached ? '' : 'missed'}`.trim() || undefined }, marked(reached, text));
}

function box(reached: boolean, title: string, ...parts: Parameters<typeof h>[2][]): Markup {
  return h('div', { class: reached ? 'box' : 'box missed' }, h('b', {}, marked(reached, title)), ...parts);
}

function stateBox(states: readonly StateCoverage[], index: number, name: string): Markup {
  const { path, parent, reached, transitions } = states[index];
  const inner = states.flatMap((state, at) => (state.parent === index ? stateBox(states, at, name) : []));
  const above = states[parent]?.path;
  return box(
    reached,
    parent < 0 ? name : path.slice(above ? above.length + 1 : 0),
    parent < 0 && states.length > 1 && h('small', {}, ` ${share(states.slice(1), 'states')}`),
    transitions.length > 0 &&
      h(
        'ul',
        { class: 'rows' },
        transitions.map(({ reached, label }) => row(reached, label)),
      ),
    inner.length > 0 && h('div', { class: 'inner' }, inner),
  );
}

/** A knot's choices, and those of its lines that were never shown. */
function knotBox(knot: string, texts: readonly TextCoverage[]): Markup {
  const lines = texts.filter(({ isChoice }) => !isChoice);
  const shown = texts.filter(({ isChoice, reached }) => isChoice || !reached);
  return box(
    texts.some(({ reached }) => reached),
    knot,
    lines.length > 0 && h('small', {}, ` ${share(lines, 'lines')}`),
    shown.length > 0 &&
      h(
        'ul',
        { class: 'rows' },
        shown.map(({ reached, text, isChoice }) =>
          row(reached, isChoice ? `[${text}]` : text, isChoice ? 'choice' : ''),
        ),
      ),
  );
}

/** The totals, the rooms, the unheard tags, each story's branches, and each statechart: as boxes, or as one of `figures`. */
export function coverageView(coverage: Coverage, figures?: Markup[]): Markup {
  const { charts, rooms, stories, tags } = coverage;
  const unheard = tags.filter(({ heard }) => !heard);
  const section = (title: string, sort: string, boxes: Markup[]) =>
    boxes.length > 0 && [h('h3', {}, title), h('div', { class: sort }, boxes)];
  const totals = tallies(coverage).map(({ sort, reached, total }) =>
    h('li', {}, `${reached} of ${total} ${sort}`, h('meter', { value: reached, max: total, 'aria-label': sort })),
  );
  return h(
    'div',
    { class: 'coverage' },
    h('ul', { class: 'tallies' }, totals),
    section(
      'Rooms',
      'chips',
      rooms.map(({ name, reached }) => box(reached, name)),
    ),
    section(
      'Tags that were broadcast and never heard',
      'chips',
      unheard.map(({ name }) => box(false, name)),
    ),
    section('Statecharts', 'chips', figures ?? charts.map(({ name, states }) => stateBox(states, 0, name))),
    stories.map(({ name, texts }) => {
      const knots = [...new Set(texts.map(({ knot }) => knot))];
      const boxes = knots.map((knot) =>
        knotBox(
          knot,
          texts.filter((text) => text.knot === knot),
        ),
      );
      return section(`The story ${name}`, 'knots', boxes);
    }),
  );
}
