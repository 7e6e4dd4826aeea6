import { ignoreElements, Observable, Subject } from 'rxjs';
import type { Untyped } from '../api/game-types.js';
import { cloneData, firstDifference } from '../base/data.js';
import type { Core } from '../core/core.js';
import type { Played, Simulation } from './simulation.js';
import type { ConfirmedStep } from './types.js';

/** Notes what the page watches in each step as it is played, and tells the page once that step is confirmed. */
export class ConfirmedView {
  readonly steps = new Subject<ConfirmedStep>();
  private readonly readers = new Set<(played: Played) => void>();
  private readonly core: Core;

  /** `latest` gives the step that the world is at, and whether that is confirmed. */
  constructor(
    private readonly simulation: Simulation,
    private readonly latest: () => [played: Played, isConfirmed: boolean] | undefined,
  ) {
    this.core = simulation.core;
  }

  read(played: Played): void {
    for (const reader of this.readers) reader(played);
  }

  report({ reports }: Played): void {
    for (const report of reports.splice(0)) report();
  }

  confirm(played: Played): void {
    const { step, turns } = played;
    this.report(played);
    if (!this.steps.observed) return;
    const events = turns.flatMap(({ event }, player) =>
      event ? { player, name: event[0], to: event[1] ?? undefined, data: JSON.parse(event[2]) } : [],
    );
    this.steps.next({ step, frames: turns.map(({ frame }) => frame), events });
  }

  select<Value>(
    selector: (game: Untyped) => Value,
    equals: (a: Value, b: Value) => boolean = (a, b) => !firstDifference(a, b),
  ): Observable<Value> {
    return new Observable((subscriber) => {
      let last: { value: Value } | undefined;
      const read = (): (() => void) => {
        try {
          const value = cloneData(selector(this.core.game));
          return () => {
            if (last && equals(last.value, value)) return;
            last = { value };
            subscriber.next(value);
          };
        } catch (error) {
          return () => subscriber.error(error);
        }
      };
      const reader = (played: Played): unknown => played.reports.push(read());
      const [played, isConfirmed] = this.latest() ?? [];
      this.readers.add(reader);
      subscriber.add(() => this.readers.delete(reader));
      if (isConfirmed) read()();
      else if (played) reader(played);
      return this.steps.pipe(ignoreElements()).subscribe(subscriber);
    });
  }

  tag$(name: string): Observable<Untyped> {
    const { game, clock } = this.core;
    const tags = game.tag$(name);
    return new Observable((subscriber) => {
      // As the game's own code, for the page hears nothing of steps that are played again.
      clock.code.as('handler', () => {
        const heard = tags.subscribe(({ source, args }) => {
          const tag = { source, args: cloneData(args) };
          this.simulation.current?.reports.push(() => subscriber.next(tag));
        });
        subscriber.add(heard);
      });
      return this.steps.pipe(ignoreElements()).subscribe(subscriber);
    });
  }
}
