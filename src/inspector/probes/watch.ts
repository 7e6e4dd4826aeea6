import type { Subscription } from 'rxjs';
import type { Chart } from '../../actors/xstate/chart.js';
import type { Transition } from '../../actors/xstate/internals.js';
import type { AnyEvent } from '../../api/game-types.js';
import type { GameInstance } from '../../game/instance/instance.js';
import type { World } from '../../game/world.js';
import { payloadOf } from '../previews.js';
import { eventName } from '../words.js';
import { type Countdown, countdownsOf } from './countdowns.js';

export interface Happening {
  readonly name: string;
  /** As text, because the game may change the event later. */
  readonly payload: string;
  /** The transitions that it caused, if they lead anywhere. */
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
  log: Happening[] = [];
  private followed: { me: GameInstance; chart: Chart | null; subscription: Subscription } | undefined;
  private readonly longestWaits = new Map<string, number>();
  /** Events that are in the log already, with their transitions. */
  private readonly logged = new Set<AnyEvent>();

  constructor(
    private readonly world: World,
    signal: AbortSignal,
  ) {
    const subscription = world.stepper.settled.stream.subscribe(() => this.follow());
    subscription.add(
      world.loaded.stream.subscribe(() => {
        this.log = this.log.filter(({ step }) => step <= world.clock.stepCount);
      }),
    );
    signal.addEventListener('abort', () => {
      subscription.unsubscribe();
      this.followed?.subscription.unsubscribe();
    });
  }

  get instance(): GameInstance | undefined {
    return this.id === undefined ? undefined : this.world.runtime.population.byId.get(this.id);
  }

  countdowns(): Countdown[] {
    return this.instance ? countdownsOf(this.instance, this.longestWaits) : [];
  }

  select(id: number): void {
    if (id === this.id) return;
    this.log = [];
    this.longestWaits.clear();
    this.id = id;
    this.label = `instance ${id}`;
    this.follow();
  }

  private follow(): void {
    const { instance: me, followed } = this;
    this.logged.clear();
    // In the step that sets it, a timer shows its whole length.
    this.countdowns();
    if (me) this.label = `${me.kind.name} ${me.id}`;
    if (me === followed?.me && me?.chart === followed?.chart) return;
    followed?.subscription.unsubscribe();
    this.followed = undefined;
    if (!me) return;
    const { chart } = me;
    const subscription = me.events$.subscribe((event) => this.logged.delete(event) || this.note(event, []));
    const inspection = chart?.actor.system.inspect((seen) => {
      if (seen.type !== '@xstate.microstep' || seen.actorRef !== chart.actor) return;
      const all = seen._transitions as unknown as Transition[];
      const taken = all.filter(({ target }) => target?.length);
      const isAlways = all[0]?.source.always?.includes(all[0]);
      if ((isAlways ? taken : all).length === 0) return;
      if (!isAlways) this.logged.add(seen.event);
      this.note(isAlways ? { type: 'always' } : seen.event, taken);
    });
    subscription.add(() => inspection?.unsubscribe());
    this.followed = { me, chart, subscription };
  }

  private note(event: AnyEvent, taken: readonly Transition[]): void {
    const step = this.world.clock.stepCount;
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
