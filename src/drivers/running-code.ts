import { Subscriber } from 'rxjs';
import { isEffect } from '../actors/xstate/actor-copy.js';
import type { CodeTimer } from '../clock/code-timers.js';
import { subscriberOf } from '../clock/interval-count.js';
import { WorkTimer } from '../clock/scheduler.js';
import type { Core } from '../core/core.js';
import { holdTimers } from './page-timers.js';

/**
 * Whether it is an `interval` that passes through operators, and whose numbers are an invoked actor's context. A restore
 * brings back its own count, but not that of an operator such as `take`.
 */
export function isCounting({ runtime }: Core, timer: CodeTimer): boolean {
  const { origin } = timer;
  if (typeof origin === 'string' || !(timer instanceof WorkTimer)) return false;
  if (!(subscriberOf(timer.action)?.destination instanceof Subscriber)) return false;
  const children = runtime.population.byId.get(Number.parseInt(origin.key, 10))?.chart?.offspring ?? [];
  return [...children].some(
    ({ sessionId, _snapshot }) => sessionId === origin.key && Number.isInteger(_snapshot.context),
  );
}

/** Whose code waits how long, to compare. The page's timers must be held. */
export function describeWaits({ clock }: Core): string {
  const describe = ({ origin, ownerId, stepsLeft }: CodeTimer): string =>
    `${typeof origin === 'string' ? origin : origin.key} ${ownerId} ${stepsLeft}`;
  return Array.from(clock.code.pending, describe).sort().join();
}

/**
 * Takes streams, invoked effects and their timers out of reach of a restore. Returns the code that puts back those
 * which the restored world has too, in place of any that it has started anew.
 */
export function holdRunningCode(core: Core): () => void {
  const { life, population } = core.runtime;
  const { scopes, pending } = core.clock.code;
  const order = new Map(scopes);

  const releaseTimers = holdTimers(core, [...pending]);
  const held = Array.from(population.byId.values(), (me) => {
    const { streams } = me;
    const effects = [...(me.chart?.offspring ?? [])].filter(isEffect);
    me.streams = null;
    for (const effect of effects) me.chart?.offspring?.delete(effect);
    // An effect's snapshot holds its subscription.
    return { me, streams, effects, snapshots: effects.map(({ _snapshot }) => _snapshot) };
  });
  return () => {
    const kept = new Set<string>();
    for (const { me, streams, effects } of held) {
      for (const effect of effects) if (me.exists && me.chart?.offspring?.has(effect)) kept.add(effect.sessionId);
      if (!streams || !me.streams) continue;
      life.stopStreams(me);
      me.streams = streams;
      kept.add(String(me.id));
    }
    const started = [...scopes].filter(([key, scope]) => scope !== order.get(key));
    for (const { me, streams, effects, snapshots } of held) {
      if (streams !== me.streams) streams?.unsubscribe();
      for (const [index, effect] of effects.entries()) {
        effect._snapshot = snapshots[index];
        if (!kept.has(effect.sessionId)) effect._stop();
      }
    }
    releaseTimers(({ origin }) => typeof origin === 'string' || kept.has(origin.key));
    scopes.clear();
    for (const [key, scope] of [...[...order].filter(([each]) => kept.has(each)), ...started]) scopes.set(key, scope);
  };
}
