import { type ChartArrow, type ChartBox, layOutChart } from '../../dom/chart-layout.js';
import type { StateNode, Transition } from '../../inspection/index.js';
import { linesOf, transitionsOf } from './labels.js';

export const FONTS = { name: '600 12px system-ui, sans-serif', small: '11px system-ui, sans-serif' };

export type Box = ChartBox<StateNode, Transition>;
export type Arrow = ChartArrow<Transition>;

/** Places a machine's states and transitions, within a width if it can. */
export function layOut(root: StateNode, width: number): Promise<Box> {
  const ruler = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
  return layOutChart<StateNode, Transition>(root, width, {
    linesOf,
    initialOf: (state) => (state.type === 'compound' ? state.initial.target?.[0] : undefined),
    transitionsOf: (state) => transitionsOf(state).map((each) => ({ ...each, targets: each.transition.target ?? [] })),
    widthOf(text, font) {
      ruler.font = FONTS[font];
      return ruler.measureText(text).width;
    },
  });
}
