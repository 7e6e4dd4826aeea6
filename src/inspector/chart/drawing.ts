import type { ElkPoint } from 'elkjs/lib/elk-api.js';
import { svg } from '../../dom/elements.js';
import { pathOf, type StateNode } from '../../inspection/index.js';
import { tooltipOf } from './labels.js';
import { type Arrow, type Box, DOT_SIZE, LINE_HEIGHT, TITLE_HEIGHT } from './layout.js';

const CORNER_PIXELS = 6;

/** A chart as SVG, with the parts that light up. */
export interface Drawing {
  readonly element: SVGSVGElement;
  readonly width: number;
  readonly height: number;
  readonly states: Map<StateNode, SVGElement>;
  readonly arrows: Map<Arrow, SVGElement>;
}

function towards(from: ElkPoint, to: ElkPoint, most: number): string {
  const part = Math.min(0.5, most / (Math.hypot(to.x - from.x, to.y - from.y) || 1));
  return `${from.x + (to.x - from.x) * part} ${from.y + (to.y - from.y) * part}`;
}

function drawArrow({ sections = [], labels = [], lines }: Arrow): SVGElement {
  const strokes = sections.flatMap(({ startPoint, bendPoints = [], endPoint }) => {
    const points = [startPoint, ...bendPoints, endPoint];
    const bends = bendPoints.map(
      (at, i) =>
        `L${towards(at, points[i], CORNER_PIXELS)}Q${at.x} ${at.y} ${towards(at, points[i + 2], CORNER_PIXELS)}`,
    );
    const before = points[points.length - 2];
    const degrees = (Math.atan2(endPoint.y - before.y, endPoint.x - before.x) * 180) / Math.PI;
    const transform = `translate(${endPoint.x} ${endPoint.y}) rotate(${degrees})`;
    return [
      svg('path', {
        class: 'line',
        d: `M${startPoint.x} ${startPoint.y}${bends.join('')}L${towards(endPoint, before, 3)}`,
      }),
      svg('path', { class: 'head', d: 'M0 0l-6.5 3.5v-7z', transform }),
    ];
  });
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

function boxesFrom(box: Box): Box[] {
  return [box, ...(box.children ?? []).flatMap(boxesFrom)];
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
