// Lays out a statechart, for the inspector and for the explorer's report.
import type { ELK, ElkExtendedEdge, ElkNode, ElkPoint } from 'elkjs/lib/elk-api.js';

export const LINE_HEIGHT = 13;
export const TITLE_HEIGHT = 24;
export const DOT_SIZE = 7;
const PADDING = 8;
const CORNER_PIXELS = 6;
const ANY_STATE = 'any state';

/** What the layout needs of a state. XState's state nodes have it. */
interface Nested<State> {
  readonly key: string;
  readonly order: number;
  readonly type: string;
  readonly parent?: State;
  readonly states: Readonly<Record<string, State>>;
}

export interface ChartReader<State, Transition> {
  /** What stands in a state's box, under its name. */
  linesOf(state: State): string[];
  initialOf(state: State): State | undefined;
  transitionsOf(state: State): { transition: Transition; words: readonly string[]; targets: readonly State[] }[];
  widthOf(text: string, font: 'name' | 'small'): number;
}

export interface ChartBox<State, Transition> extends ElkNode {
  /** Missing for the dot that marks an initial state, and for "any state". */
  readonly state?: State;
  readonly lines?: readonly string[];
  children?: ChartBox<State, Transition>[];
  edges?: ChartArrow<Transition>[];
}

/** All transitions from one state to another. One from an initial dot has none. */
export interface ChartArrow<Transition> extends ElkExtendedEdge {
  readonly transitions: Transition[];
  readonly lines: string[];
}

const LAYERED = {
  'elk.algorithm': 'layered',
  'elk.direction': 'DOWN',
  'elk.json.shapeCoords': 'ROOT',
  'elk.json.edgeCoords': 'ROOT',
  'elk.contentAlignment': 'V_TOP H_CENTER',
  'elk.separateConnectedComponents': 'false',
  'elk.layered.cycleBreaking.strategy': 'DEPTH_FIRST',
  'elk.layered.nodePlacement.strategy': 'NETWORK_SIMPLEX',
  'elk.layered.spacing.nodeNodeBetweenLayers': '10',
  'elk.layered.spacing.edgeNodeBetweenLayers': '10',
  'elk.layered.spacing.edgeEdgeBetweenLayers': '6',
  'elk.spacing.nodeNode': '10',
  'elk.spacing.edgeNode': '8',
  'elk.spacing.edgeEdge': '8',
  'elk.spacing.edgeLabel': '2',
  'elk.spacing.nodeSelfLoop': '14',
};

/** Regions that no arrow joins need no layers. They are laid out in order, in rows. */
const PACKED = {
  'elk.algorithm': 'rectpacking',
  'elk.rectpacking.widthApproximation.strategy': 'TARGET_WIDTH',
  'elk.rectpacking.whiteSpaceElimination.strategy': 'EQUAL_BETWEEN_STRUCTURES',
  'elk.spacing.nodeNode': '6',
};

function lineageOf<State extends Nested<State>>(state: State): State[] {
  return state.parent ? [...lineageOf(state.parent), state] : [state];
}

function statesFrom<State extends Nested<State>>(state: State): State[] {
  return [state, ...Object.values(state.states).flatMap(statesFrom)];
}

function idOf(state: Nested<unknown>): string {
  return `s${state.order}`;
}

function arrowBetween<Transition>(from: string, to: string): ChartArrow<Transition> {
  return { id: `${from}>${to}`, sources: [from], targets: [to], transitions: [], lines: [] };
}

/** A machine as a graph of boxes in boxes. */
class Graph<State extends Nested<State>, Transition> {
  readonly top: ChartBox<State, Transition>;
  private readonly boxes = new Map<State, ChartBox<State, Transition>>();
  private readonly arrows = new Map<string, ChartArrow<Transition>>();
  /** The states whose borders an arrow crosses, and those that hold such an arrow. */
  private readonly crossed = new Set<State>();

  constructor(
    root: State,
    width: number,
    private readonly reader: ChartReader<State, Transition>,
  ) {
    this.top = this.boxOf(root);
    for (const state of statesFrom(root)) {
      for (const { transition, words, targets } of reader.transitionsOf(state)) {
        for (const target of targets) this.join(state, target, transition, words);
      }
    }
    for (const [state, box] of this.boxes) if (box.children?.length) this.chooseLayout(state, box, width);
  }

  private widthOf(lines: readonly string[], font: 'name' | 'small'): number {
    return Math.ceil(Math.max(0, ...lines.map((line) => this.reader.widthOf(line, font))));
  }

  private boxOf(state: State): ChartBox<State, Transition> {
    const id = idOf(state);
    const lines = this.reader.linesOf(state);
    const width = Math.max(this.widthOf([state.key], 'name'), this.widthOf(lines, 'small')) + 20;
    const height = (state.parent ? TITLE_HEIGHT : 4) + (lines.length > 0 ? lines.length * LINE_HEIGHT + 4 : 0);
    const children = Object.values(state.states).map((inner) => this.boxOf(inner));
    const first = this.reader.initialOf(state);
    if (first) children.unshift({ id: `${id}.dot`, width: DOT_SIZE, height: DOT_SIZE });
    const edges = first ? [arrowBetween<Transition>(`${id}.dot`, idOf(first))] : [];
    const box = { id, state, lines, width, height, children, edges };
    this.boxes.set(state, box);
    return box;
  }

  private join(source: State, target: State, transition: Transition, words: readonly string[]): void {
    const [from, to] = [lineageOf(source), lineageOf(target)];
    const isLoop = source === target && source.parent !== undefined;
    const leadsInward = to.includes(source) && !isLoop;
    const made = arrowBetween<Transition>(leadsInward ? this.anyIn(source) : idOf(source), idOf(target));
    const arrow = this.arrows.get(made.id) ?? made;
    this.arrows.set(arrow.id, arrow);
    arrow.lines.push((arrow.transitions.push(transition) > 1 ? 'or ' : '') + words[0], ...words.slice(1));
    const size = { width: this.widthOf(arrow.lines, 'small') + 4, height: arrow.lines.length * LINE_HEIGHT + 2 };
    arrow.labels = [{ text: words[0], ...size, layoutOptions: { 'elk.edgeLabels.inline': String(!isLoop) } }];
    if (arrow !== made) return;
    const shared = from.filter((outer) => to.includes(outer));
    const holder = shared[shared.length - (isLoop ? 2 : 1)];
    this.boxes.get(holder)?.edges?.push(arrow);
    if (target.parent === (leadsInward ? source : source.parent)) return;
    // Levels that an arrow joins are laid out as one. If it ends on the box around it, so is the level above.
    const levels = [...from, ...to].filter((each) => !shared.includes(each) && each !== source && each !== target);
    for (const each of [holder, ...levels, holder === target && holder.parent]) if (each) this.crossed.add(each);
  }

  /** A transition from a state into itself is taken from any of its children, and is drawn so. */
  private anyIn(state: State): string {
    const id = `${idOf(state)}.any`;
    const children = this.boxes.get(state)?.children ?? [];
    const size = { width: this.widthOf([ANY_STATE], 'small') + 14, height: LINE_HEIGHT + 5 };
    if (!children.some((child) => child.id === id)) children.push({ id, lines: [ANY_STATE], ...size });
    return id;
  }

  private chooseLayout(state: State, box: ChartBox<State, Transition>, width: number): void {
    const isCrossed = this.crossed.has(state);
    const packs = state.type === 'parallel' && !isCrossed && box.edges?.length === 0;
    const room = width - lineageOf(state).length * PADDING * 2;
    box.layoutOptions = {
      ...LAYERED,
      ...(packs && { ...PACKED, 'elk.rectpacking.widthApproximation.targetWidth': String(room) }),
      'elk.hierarchyHandling': isCrossed ? 'INCLUDE_CHILDREN' : 'SEPARATE_CHILDREN',
      'elk.padding': `[top=${(box.height ?? 0) + 2},left=${PADDING},bottom=${PADDING},right=${PADDING}]`,
      'elk.nodeSize.constraints': 'MINIMUM_SIZE',
      'elk.nodeSize.minimum': `(${box.width},${box.height})`,
    };
  }
}

/**
 * Places a machine's states and transitions, within a width if it can. The library is large, so it is fetched when
 * the first chart is shown.
 */
export async function layOutChart<State extends Nested<State>, Transition>(
  root: State,
  width: number,
  reader: ChartReader<State, Transition>,
): Promise<ChartBox<State, Transition>> {
  const library = (await import('elkjs/lib/elk.bundled.js')) as unknown as { default: new () => ELK };
  const { top } = new Graph(root, width, reader);
  // A graph around it lets the machine's own transitions start from a box.
  const layoutOptions = {
    ...LAYERED,
    'elk.hierarchyHandling': 'INCLUDE_CHILDREN',
    'elk.padding': '[top=1,left=1,bottom=1,right=1]',
  };
  await new library.default().layout({ id: 'page', layoutOptions, children: [top] });
  return top;
}

export function boxesFrom<State, Transition>(box: ChartBox<State, Transition>): ChartBox<State, Transition>[] {
  return [box, ...(box.children ?? []).flatMap(boxesFrom)];
}

function towards(from: ElkPoint, to: ElkPoint, most: number): string {
  const part = Math.min(0.5, most / (Math.hypot(to.x - from.x, to.y - from.y) || 1));
  return `${from.x + (to.x - from.x) * part} ${from.y + (to.y - from.y) * part}`;
}

/** The attributes of the SVG paths of an arrow's line and head. */
export function strokesOf({ sections = [] }: ElkExtendedEdge): { class: string; d: string; transform?: string }[] {
  return sections.flatMap(({ startPoint, bendPoints = [], endPoint }) => {
    const points = [startPoint, ...bendPoints, endPoint];
    const bends = bendPoints.map(
      (at, i) =>
        `L${towards(at, points[i], CORNER_PIXELS)}Q${at.x} ${at.y} ${towards(at, points[i + 2], CORNER_PIXELS)}`,
    );
    const before = points[points.length - 2];
    const degrees = (Math.atan2(endPoint.y - before.y, endPoint.x - before.x) * 180) / Math.PI;
    const transform = `translate(${endPoint.x} ${endPoint.y}) rotate(${degrees})`;
    return [
      {
        class: 'line',
        d: `M${startPoint.x} ${startPoint.y}${bends.join('')}L${towards(endPoint, before, 3)}`,
      },
      { class: 'head', d: 'M0 0l-6.5 3.5v-7z', transform },
    ];
  });
}
