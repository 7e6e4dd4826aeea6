import { boxesFrom, DOT_SIZE, LINE_HEIGHT, strokesOf, TITLE_HEIGHT } from '../../dom/chart-layout.js';
import { svg } from '../../dom/elements.js';
import { pathOf, type StateNode } from '../../inspection/index.js';
import { tooltipOf } from './labels.js';
import type { Arrow, Box } from './layout.js';

/** A chart as SVG, with the parts that light up. */
export interface Drawing {
  readonly element: SVGSVGElement;
  readonly width: number;
  readonly height: number;
  readonly states: Map<StateNode, SVGElement>;
  readonly arrows: Map<Arrow, SVGElement>;
}

function drawArrow(arrow: Arrow): SVGElement {
  const { labels = [], lines } = arrow;
  const strokes = strokesOf(arrow).map((stroke) => svg('path', stroke));
  const texts = labels.flatMap(({ x = 0, y = 0, width = 0, height }) => [
    svg('rect', { x, y, width, height, rx: 3 }),
    ...lines.map((line, i) => svg('text', { x: x + width / 2, y: y + 11 + i * LINE_HEIGHT }, line)),
  ]);
  return svg('g', { class: 'arrow' }, ...strokes, ...texts);
}

function drawState(
  { x = 0, y = 0, width = 0, height = 0, lines = [], children = [] }: Box,
  state: StateNode,
): SVGElement {
  const isLeaf = children.length === 0;
  const sorts = [
    isLeaf ? 'leaf' : 'group',
    state.type,
    state.parent?.type === 'parallel' && 'region',
    !state.parent && 'root',
  ];
  const place = isLeaf ? { x: x + width / 2, 'text-anchor': 'middle' } : { x: x + 9 };
  const below = y + (state.parent ? TITLE_HEIGHT : 4) + 8;
  return svg(
    'g',
    { class: ['state', ...sorts].filter(Boolean).join(' '), 'data-state': pathOf(state) },
    svg('title', {}, tooltipOf(state)),
    svg('rect', { x, y, width, height, rx: state.type === 'history' ? 12 : 6 }),
    state.type === 'final' && svg('rect', { x: x + 2.5, y: y + 2.5, width: width - 5, height: height - 5, rx: 4 }),
    state.after.length > 0 &&
      svg('path', { class: 'fuse', d: `M${x + 5} ${y + height - 2.5}h${width - 10}`, pathLength: 1 }),
    state.parent && svg('text', { class: 'name', ...place, y: y + 16 }, state.key),
    ...lines.map((line, i) => svg('text', { ...place, y: below + i * LINE_HEIGHT }, line)),
  );
}

function drawMark({ x = 0, y = 0, width = 0, height, lines }: Box): SVGElement {
  if (!lines) return svg('circle', { cx: x + DOT_SIZE / 2, cy: y + DOT_SIZE / 2, r: DOT_SIZE / 2 });
  const text = svg('text', { x: x + width / 2, y: y + LINE_HEIGHT }, lines[0]);
  return svg('g', { class: 'any' }, svg('rect', { x, y, width, height, rx: 9 }), text);
}

export function draw(graph: Box): Drawing {
  const boxes = boxesFrom(graph);
  const states = new Map(boxes.flatMap((box) => (box.state ? [[box.state, drawState(box, box.state)] as const] : [])));
  const arrows = new Map(boxes.flatMap(({ edges = [] }) => edges).map((arrow) => [arrow, drawArrow(arrow)]));
  const marks = boxes.filter(({ state }) => !state).map(drawMark);
  const [width, height] = [(graph.width ?? 0) + 2, (graph.height ?? 0) + 2];
  const frame = { viewBox: `0 0 ${width} ${height}`, role: 'img' };
  return {
    element: svg('svg', frame, ...states.values(), ...marks, ...arrows.values()),
    width,
    height,
    states,
    arrows,
  };
}
