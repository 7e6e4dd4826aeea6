import type { ELK, ElkExtendedEdge, ElkNode } from 'elkjs/lib/elk-api.js';
import type { StateNode, Transition } from '../../actors/xstate/internals.js';
import type { Untyped } from '../../api/game-types.js';
import { getOrMake } from '../../base/collections.js';
import { eventName, shorten } from '../words.js';

export const FONTS = { name: '600 12px system-ui, sans-serif', small: '10.5px system-ui, sans-serif' };
export const LINE_HEIGHT = 13;
export const TITLE_HEIGHT = 24;
const MAX_LINE_CHARS = 34;

export interface Box extends ElkNode {
  /** Missing for the dot that marks an initial state. */
  readonly state?: StateNode;
  /** What it does without leaving: transitions that have no target, and what it invokes. */
  readonly lines?: readonly string[];
  children?: Box[];
  edges?: Arrow[];
}

/** All transitions from one state to another. One from an initial dot has none. */
export interface Arrow extends ElkExtendedEdge {
  readonly transitions: Transition[];
  readonly lines: string[];
}

const OPTIONS = {
  'elk.algorithm': 'layered',
  'elk.direction': 'DOWN',
  'elk.json.shapeCoords': 'ROOT',
  'elk.json.edgeCoords': 'ROOT',
  'elk.layered.cycleBreaking.strategy': 'DEPTH_FIRST',
  'elk.layered.nodePlacement.strategy': 'NETWORK_SIMPLEX',
  'elk.layered.spacing.nodeNodeBetweenLayers': '9',
  'elk.layered.spacing.edgeNodeBetweenLayers': '9',
  'elk.layered.spacing.edgeEdgeBetweenLayers': '6',
  'elk.spacing.nodeNode': '12',
  'elk.spacing.edgeNode': '10',
  'elk.spacing.edgeEdge': '8',
  'elk.spacing.edgeLabel': '3',
  'elk.spacing.nodeSelfLoop': '14',
  'elk.separateConnectedComponents': 'false',
};

/** The name of a guard or action, however it was written. */
export function nameOf(code: Untyped): string {
  if (typeof code === 'string') return code;
  if (code.guards) {
    const inner = code.guards.map(nameOf);
    return code.name === 'not' ? `not ${inner}` : inner.join(` ${code.name} `);
  }
  const name: string = code.type ?? code.name;
  return ['', 'guard', 'actions', 'entry', 'exit'].includes(name) ? 'ƒ' : name.replace(/^xstate\./, '');
}

function transitionsOf(state: StateNode): [event: string, guard: string, transition: Transition][] {
  const lists = [...state.transitions, ['always', state.always ?? []] as const];
  return lists.flatMap(([type, list]) =>
    list.map((transition, index): [string, string, Transition] => {
      // The engine guards a bare `*` itself.
      const written = type === '*' ? transition.guard?.guards?.[1] : transition.guard;
      return [eventName(type), written ? `[${nameOf(written)}]` : index > 0 ? '[else]' : '', transition];
    }),
  );
}

function lineageOf(state: StateNode): StateNode[] {
  return state.parent ? [...lineageOf(state.parent), state] : [state];
}

/** A machine as a graph of boxes in boxes. */
function graphOf(root: StateNode, widthOf: (text: string, font: string) => number): Box {
  const boxes = new Map<StateNode, Box>();
  const widest = (lines: readonly string[]): number => Math.max(0, ...lines.map((line) => widthOf(line, FONTS.small)));
  const boxOf = (state: StateNode): Box => {
    const id = `s${state.order}`;
    const stays = transitionsOf(state).filter(([, , { target }]) => !target?.length);
    const lines = [
      ...stays.map(([event, guard, { actions }]) =>
        [event, guard, actions.length > 0 && `/ ${actions.map(nameOf).join(', ')}`].filter(Boolean).join(' '),
      ),
      ...state.invoke.map(({ src }) => (src.startsWith('xstate.') ? 'invoke' : `invoke ${src}`)),
    ].map((line) => shorten(line, MAX_LINE_CHARS));
    const width = Math.ceil(Math.max(widthOf(state.key, FONTS.name), widest(lines))) + 20;
    const height = (state.parent ? TITLE_HEIGHT : 4) + lines.length * LINE_HEIGHT + (lines.length > 0 ? 4 : 0);
    const children = Object.values(state.states).map(boxOf);
    const box: Box = { id, state, lines, width, height, children, edges: [] };
    boxes.set(state, box);
    if (children.length === 0) return box;
    box.layoutOptions = {
      ...OPTIONS,
      'elk.padding': `[top=${height + 2},left=8,bottom=8,right=8]`,
      'elk.nodeSize.constraints': 'MINIMUM_SIZE',
      'elk.nodeSize.minimum': `(${width},${height})`,
    };
    const first = state.type === 'compound' ? state.initial.target?.[0] : undefined;
    if (first) {
      children.unshift({ id: `${id}.dot`, width: 7, height: 7 });
      box.edges?.push({
        id: `${id}.first`,
        sources: [`${id}.dot`],
        targets: [`s${first.order}`],
        transitions: [],
        lines: [],
      });
    }
    return box;
  };
  const top = boxOf(root);

  const arrows = new Map<string, Arrow>();
  for (const [state, from] of boxes) {
    for (const [event, guard, transition] of transitionsOf(state)) {
      for (const target of transition.target ?? []) {
        const id = `${from.id}>s${target.order}`;
        const arrow = getOrMake(arrows, id, () => {
          const made: Arrow = { id, sources: [from.id], targets: [`s${target.order}`], transitions: [], lines: [] };
          const shared = lineageOf(state).filter((outer) => lineageOf(target).includes(outer));
          const holder = (state === target && state.parent) || (shared.at(-1) as StateNode);
          boxes.get(holder)?.edges?.push(made);
          if (state.parent !== target.parent) {
            const crossed = [...lineageOf(state), ...lineageOf(target)].filter((each) => !shared.includes(each));
            for (const each of [holder, ...crossed]) {
              Object.assign(boxes.get(each)?.layoutOptions ?? {}, { 'elk.hierarchyHandling': 'INCLUDE_CHILDREN' });
            }
          }
          return made;
        });
        arrow.transitions.push(transition);
        arrow.lines.push(...[event, guard].filter(Boolean).map((line) => shorten(line, MAX_LINE_CHARS)));
        arrow.labels = [{ text: event, width: widest(arrow.lines) + 2, height: arrow.lines.length * LINE_HEIGHT }];
      }
    }
  }
  return top;
}

/** Places a machine's states and transitions. The library is large, so it is fetched when the first chart is shown. */
export async function layOut(root: StateNode): Promise<Box> {
  const library = (await import('elkjs/lib/elk.bundled.js')) as unknown as { default: new () => ELK };
  const ruler = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
  const graph = graphOf(root, (text, font) => Object.assign(ruler, { font }).measureText(text).width);
  // The outer graph lets the machine's own transitions start from a box.
  await new library.default().layout({
    id: 'page',
    layoutOptions: { ...OPTIONS, 'elk.padding': '[top=1,left=1,bottom=1,right=1]' },
    children: [graph],
  });
  return graph;
}
