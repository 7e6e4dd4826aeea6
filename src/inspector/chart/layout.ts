import type { ELK, ElkExtendedEdge, ElkNode } from 'elkjs/lib/elk-api.js';
import { nodesFrom, type StateNode, type Transition } from '../../inspection/index.js';
import { getOrMake } from '../../utils/index.js';
import { linesOf, transitionsOf } from './labels.js';

export const FONTS = { name: '600 12px system-ui, sans-serif', small: '11px system-ui, sans-serif' };
export const LINE_HEIGHT = 13;
export const TITLE_HEIGHT = 24;
export const DOT_SIZE = 7;
const PADDING = 8;
const ANY_STATE = 'any state';

export interface Box extends ElkNode {
  /** Missing for the dot that marks an initial state, and for "any state". */
  readonly state?: StateNode;
  readonly lines?: readonly string[];
  children?: Box[];
  edges?: Arrow[];
}

/** All transitions from one state to another. One from an initial dot has none. */
export interface Arrow extends ElkExtendedEdge {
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

function lineageOf(state: StateNode): StateNode[] {
  return state.parent ? [...lineageOf(state.parent), state] : [state];
}

function idOf(state: StateNode): string {
  return `s${state.order}`;
}

function arrowBetween(from: string, to: string): Arrow {
  return { id: `${from}>${to}`, sources: [from], targets: [to], transitions: [], lines: [] };
}

/** A machine as a graph of boxes in boxes. */
class Graph {
  readonly top: Box;
  private readonly boxes = new Map<StateNode, Box>();
  private readonly arrows = new Map<string, Arrow>();
  /** The states whose borders an arrow crosses, and those that hold such an arrow. */
  private readonly crossed = new Set<StateNode>();
  private readonly ruler = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;

  constructor(root: StateNode, width: number) {
    this.top = this.boxOf(root);
    for (const state of nodesFrom(root)) {
      for (const { transition, words } of transitionsOf(state)) {
        for (const target of transition.target ?? []) this.join(state, target, transition, words);
      }
    }
    for (const [state, box] of this.boxes) if (box.children?.length) this.chooseLayout(state, box, width);
  }

  private widthOf(lines: readonly string[], font: string): number {
    this.ruler.font = font;
    return Math.ceil(Math.max(0, ...lines.map((line) => this.ruler.measureText(line).width)));
  }

  private boxOf(state: StateNode): Box {
    const id = idOf(state);
    const lines = linesOf(state);
    const width = Math.max(this.widthOf([state.key], FONTS.name), this.widthOf(lines, FONTS.small)) + 20;
    const height = (state.parent ? TITLE_HEIGHT : 4) + (lines.length > 0 ? lines.length * LINE_HEIGHT + 4 : 0);
    const children = Object.values(state.states).map((inner) => this.boxOf(inner));
    const first = state.type === 'compound' ? state.initial.target?.[0] : undefined;
    if (first) children.unshift({ id: `${id}.dot`, width: DOT_SIZE, height: DOT_SIZE });
    const edges = first ? [arrowBetween(`${id}.dot`, idOf(first))] : [];
    const box = { id, state, lines, width, height, children, edges };
    this.boxes.set(state, box);
    return box;
  }

  private join(source: StateNode, target: StateNode, transition: Transition, words: readonly string[]): void {
    const [from, to] = [lineageOf(source), lineageOf(target)];
    const isLoop = source === target && source.parent !== undefined;
    const leadsInward = to.includes(source) && !isLoop;
    const made = arrowBetween(leadsInward ? this.anyIn(source) : idOf(source), idOf(target));
    const arrow = getOrMake(this.arrows, made.id, () => made);
    arrow.lines.push((arrow.transitions.push(transition) > 1 ? 'or ' : '') + words[0], ...words.slice(1));
    const size = { width: this.widthOf(arrow.lines, FONTS.small) + 4, height: arrow.lines.length * LINE_HEIGHT + 2 };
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
  private anyIn(state: StateNode): string {
    const id = `${idOf(state)}.any`;
    const children = this.boxes.get(state)?.children ?? [];
    const size = { width: this.widthOf([ANY_STATE], FONTS.small) + 14, height: LINE_HEIGHT + 5 };
    if (!children.some((child) => child.id === id)) children.push({ id, lines: [ANY_STATE], ...size });
    return id;
  }

  private chooseLayout(state: StateNode, box: Box, width: number): void {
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
export async function layOut(root: StateNode, width: number): Promise<Box> {
  const library = (await import('elkjs/lib/elk.bundled.js')) as unknown as { default: new () => ELK };
  const { top } = new Graph(root, width);
  // A graph around it lets the machine's own transitions start from a box.
  const layoutOptions = {
    ...LAYERED,
    'elk.hierarchyHandling': 'INCLUDE_CHILDREN',
    'elk.padding': '[top=1,left=1,bottom=1,right=1]',
  };
  await new library.default().layout({ id: 'page', layoutOptions, children: [top] });
  return top;
}
