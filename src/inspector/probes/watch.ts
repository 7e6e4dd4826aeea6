import type { Subscription } from 'rxjs';
import { eventName } from '../../dom/chart-words.js';
import type { AnyInstance } from '../../index.js';
import type { EventNotice, GameInspection, Transition } from '../../inspection/index.js';
import { payloadOf } from '../previews.js';
import { labelOf } from '../words.js';
import { type Countdown, countdownsOf } from './countdowns.js';

export interface LoggedEvent {
  readonly name: string;
  /** As text, because the game may change the event later. */
  readonly payload: string;
  /** The transitions with a target that it caused. */
  readonly taken: readonly Transition[];
  step: number;
  times: number;
}

const MAX_KEPT = 40;

/** Follows the picked instance by its id, through loads that replace its actor, its machine or itself. */
export class Watch {
  id: number | undefined;
  /** What it was when it was last seen, such as `slime 7`. */
  label = '';
  /** Newest first. */
  log: LoggedEvent[] = [];
  /** What a seek has undone, which a later seek can bring back until the game goes on from `step`. */
  private undone: { step: number; log: LoggedEvent[] } | undefined;
  private events: Subscription | undefined;
  private readonly longestWaits = new Map<string, number>();

  constructor(
    private readonly inspection: GameInspection,
    signal: AbortSignal,
  ) {
    const { game } = inspection;
    const subscription = game.settled$.subscribe(() => this.update());
    subscription.add(
      game.loaded$.subscribe(() => {
        const all = [...((game.seeking && this.undone?.log) || []), ...this.log];
        this.log = all.filter(({ step }) => step <= game.stepCount);
        this.undone = game.seeking
          ? { step: game.stepCount, log: all.filter(({ step }) => step > game.stepCount) }
          : undefined;
      }),
    );
    signal.addEventListener('abort', () => {
      subscription.unsubscribe();
      this.events?.unsubscribe();
    });
  }

  get instance(): AnyInstance | undefined {
    return this.id === undefined ? undefined : this.inspection.instances.get(this.id);
  }

  countdowns(): Countdown[] {
    return this.instance ? countdownsOf(this.inspection.timersOf(this.instance), this.longestWaits) : [];
  }

  select(id: number): void {
    if (id === this.id) return;
    this.log = [];
    this.undone = undefined;
    this.longestWaits.clear();
    this.id = id;
    this.label = `instance ${id}`;
    this.events?.unsubscribe();
    this.events = this.inspection.eventsOf(id).subscribe((notice) => this.note(notice));
    this.update();
  }

  private update(): void {
    const { seeking, stepCount } = this.inspection.game;
    if (!seeking && stepCount !== this.undone?.step) this.undone = undefined;
    // In the step that sets it, a timer shows its whole length.
    this.countdowns();
    if (this.instance) this.label = labelOf(this.instance);
  }

  private note({ event, taken }: EventNotice): void {
    const step = this.inspection.game.stepCount;
    const [name, payload] = [eventName(event.type), payloadOf(event)];
    const [last] = this.log;
    if (last?.name === name && last.payload === payload && last.taken.length + taken.length === 0) {
      last.step = step;
      last.times++;
    } else {
      this.log = [{ name, payload, taken, step, times: 1 }, ...this.log.slice(0, MAX_KEPT - 1)];
    }
  }
}
