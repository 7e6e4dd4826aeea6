import { button, html } from '../../dom/elements.js';
import { maths } from '../../index.js';
import type { ChartState, StateNode, Transition } from '../../inspection/index.js';
import { messageOf } from '../../utils/index.js';
import type { Countdown } from '../probes/countdowns.js';
import type { LoggedEvent } from '../probes/watch.js';
import { note } from '../widgets.js';
import { stateOf } from '../words.js';
import { type Drawing, draw } from './drawing.js';
import { layOut } from './layout.js';

/** Below this the labels cannot be read, so a larger chart scrolls instead. */
const LEAST_FITTED_SCALE = 0.8;
const MOST_FITTED_SCALE = 1.15;
/** A chart is laid out again when its available width has changed by this much. */
const WIDTH_STEP_PIXELS = 50;
const ZOOM_FACTOR = 1.25;

function routeOf({ source, target = [] }: Transition): string {
  return [source, ...target].map(({ id }) => id).join('>');
}

/** An instance's statechart, with its active states and the transitions that led to them lit. */
export class ChartView {
  readonly element: HTMLElement;
  private readonly port = html('div', { class: 'port', tabindex: 0, role: 'group', 'aria-label': 'Statechart' });
  private root: StateNode | undefined;
  private drawing: Drawing | undefined;
  private width = 0;
  private scale = 1;
  private chosenScale: number | undefined;
  private lit: readonly StateNode[] = [];

  constructor(private readonly changed: () => void) {
    const zoom = (label: string, face: string, scale: () => number | undefined): HTMLElement => {
      const choose = (): void => {
        this.chosenScale = scale();
        changed();
      };
      return button({ 'aria-label': label, title: label }, choose, face);
    };
    const tools = html(
      'div',
      { class: 'joined zoom' },
      zoom('Zoom out', '−', () => Math.max(0.2, this.scale / ZOOM_FACTOR)),
      zoom('Fit the whole chart', 'Fit', () => this.fitting(0.1)),
      zoom('Zoom in', '+', () => Math.min(3, this.scale * ZOOM_FACTOR)),
    );
    this.element = html('div', { class: 'chart' }, this.port, tools);
    this.port.addEventListener('pointermove', ({ buttons, pointerType, movementX, movementY }) => {
      if (buttons === 1 && pointerType === 'mouse') this.port.scrollBy(-movementX, -movementY);
    });
  }

  show(
    object: string,
    chart: ChartState | undefined,
    log: readonly LoggedEvent[],
    countdowns: readonly Countdown[],
  ): void {
    const root = chart?.root;
    this.element.hidden = !root;
    if (!chart || !root) return;
    const width = Math.floor(this.port.offsetWidth / LEAST_FITTED_SCALE / WIDTH_STEP_PIXELS) * WIDTH_STEP_PIXELS;
    if (root !== this.root || width !== this.width) void this.turnTo(root, width);
    const { drawing } = this;
    if (!drawing) return;
    const nodes = chart.active;
    const taken = log.flatMap((event) => event.taken);
    // For each active state, the latest transition into it. The log may be of the machine before a hot reload.
    const entrances = nodes
      .flatMap(({ id }) => taken.find(({ target }) => target?.some((node) => node.id === id)) ?? [])
      .map(routeOf);
    for (const [state, { classList, style }] of drawing.states) {
      const soonest = countdowns.find((each) => state.after.some(({ eventType }) => eventType === each.eventType));
      classList.toggle('active', nodes.includes(state));
      style.setProperty('--left', String(soonest?.partLeft ?? 0));
    }
    for (const [{ transitions }, { classList }] of drawing.arrows) {
      classList.toggle('open', nodes.includes(transitions[0]?.source));
      classList.toggle(
        'taken',
        transitions.some((transition) => entrances.includes(routeOf(transition))),
      );
    }
    this.scale = this.chosenScale ?? this.fitting(LEAST_FITTED_SCALE);
    drawing.element.ariaLabel = `The statechart of ${object}, in ${stateOf(nodes)}`;
    drawing.element.setAttribute('width', String(Math.floor(drawing.width * this.scale)));
    this.reveal(drawing, nodes);
  }

  private fitting(least: number): number {
    const { drawing, port } = this;
    if (!drawing) return 1;
    const tallest = Number.parseFloat(getComputedStyle(port).maxHeight) || Infinity;
    return maths.clamp(
      Math.min((port.offsetWidth - 2) / drawing.width, (tallest - 2) / drawing.height),
      least,
      MOST_FITTED_SCALE,
    );
  }

  /** Scrolls to states that have just been entered, unless the user is scrolling the chart. */
  private reveal({ states }: Drawing, nodes: readonly StateNode[]): void {
    const { port, lit } = this;
    this.lit = nodes;
    const entered = nodes.findLast((node) => !lit.includes(node));
    if (!entered || (lit.length > 0 && port.matches(':hover, :focus'))) return;
    const [box, frame] = [states.get(entered)?.getBoundingClientRect(), port.getBoundingClientRect()];
    if (!box) return;
    const beyond = (before: number, after: number): number => Math.min(0, before - 24) + Math.max(0, after + 24);
    port.scrollBy(
      beyond(box.left - frame.left, box.right - frame.right),
      beyond(box.top - frame.top, box.bottom - frame.bottom),
    );
  }

  private async turnTo(root: StateNode, width: number): Promise<void> {
    if (root !== this.root) {
      Object.assign(this, { drawing: undefined, chosenScale: undefined });
      this.port.replaceChildren(note('Laying out the chart…'));
    }
    Object.assign(this, { root, width });
    const isWanted = (): boolean => root === this.root && width === this.width;
    try {
      const graph = await layOut(root, width);
      if (!isWanted()) return;
      this.drawing = draw(graph);
      this.lit = [];
      this.port.replaceChildren(this.drawing.element);
      this.changed();
    } catch (error) {
      if (isWanted()) this.port.replaceChildren(note(`Cannot lay out this chart: ${messageOf(error)}`));
    }
  }
}
