import { distinctUntilChanged, EMPTY, map, Observable, startWith, switchMap } from 'rxjs';
import type { Transition } from '../actors/xstate/internals.js';
import type { AnyEvent } from '../api/game-types.js';
import type { GameInstance } from '../game/instance/instance.js';
import type { World } from '../game/world.js';
import type { EventNotice } from './inspection.js';

/** Listens anew whenever a step or a load has replaced the instance or its actor. */
export function eventsOf({ stepper, runtime }: World, id: number): Observable<EventNotice> {
  return stepper.settled.stream.pipe(
    startWith(undefined),
    map(() => runtime.population.byId.get(id)),
    map((me) => ({ me, chart: me?.chart })),
    distinctUntilChanged((a, b) => a.me === b.me && a.chart === b.chart),
    switchMap(({ me }) => (me ? eventsOfActor(me, stepper.settled.stream) : EMPTY)),
  );
}

function eventsOfActor(me: GameInstance, settled$: Observable<void>): Observable<EventNotice> {
  const { chart } = me;
  return new Observable((subscriber) => {
    /** Events that have been told of already, with their transitions. */
    const told = new Set<AnyEvent>();
    subscriber.add(settled$.subscribe(() => told.clear()));
    subscriber.add(me.events$.subscribe((event) => told.delete(event) || subscriber.next({ event, taken: [] })));
    return chart?.actor.system.inspect((seen) => {
      if (seen.type !== '@xstate.microstep' || seen.actorRef !== chart.actor || me.game.seeking) return;
      const all = seen._transitions as unknown as Transition[];
      const taken = all.filter(({ target }) => target?.length);
      const isAlways = all[0]?.source.always?.includes(all[0]);
      if ((isAlways ? taken : all).length === 0) return;
      if (!isAlways) told.add(seen.event);
      subscriber.next({ event: isAlways ? { type: 'always' } : seen.event, taken });
    });
  });
}
