import { Alarm, LaterEvent } from '../../actors/timers.js';
import { Delay } from '../../actors/xstate/delay.js';
import type { Timer } from '../../clock/timer-queue.js';
import type { GameInstance } from '../../game/instance/instance.js';
import { eventName } from '../words.js';

export interface Countdown {
  readonly name: string;
  readonly stepsLeft: number;
  /** Of the longest wait that it was seen to have, from 0 to 1. */
  readonly partLeft: number;
  /** For one of XState's delays. */
  readonly eventType?: string;
}

const MAX_REMEMBERED = 1000;

function nameOf(timer: Timer): string {
  if (timer instanceof Alarm) return `alarm.${timer.name}`;
  if (timer instanceof LaterEvent) return `sendLater ${timer.event.type}`;
  if (!(timer instanceof Delay)) return 'callLater';
  const { type } = timer.event;
  return type.startsWith('xstate.after.') ? `${type.split('.').at(-1)}: ${eventName(type)}` : `delayed ${type}`;
}

/**
 * All that an instance is waiting for, the soonest first. A timer does not remember how long it was set for, so
 * `longestSeen` does, by name.
 */
export function countdownsOf(me: GameInstance, longestSeen: Map<string, number>): Countdown[] {
  if (longestSeen.size > MAX_REMEMBERED) longestSeen.clear();
  const timers = (me.timers?.pending ?? []).map((timer): Countdown => {
    const [name, { stepsLeft }] = [nameOf(timer), timer];
    const longest = Math.max(stepsLeft, longestSeen.get(name) ?? 1);
    longestSeen.set(name, longest);
    return {
      name,
      stepsLeft,
      partLeft: stepsLeft / longest,
      eventType: timer instanceof Delay ? timer.event.type : undefined,
    };
  });
  const tweens = (me.tweens ?? []).map(({ id, changes, steps, stepsDone }) => ({
    name: `tween ${id ?? changes.map(({ key }) => key).join(', ')}`,
    stepsLeft: steps - stepsDone,
    partLeft: 1 - stepsDone / steps,
  }));
  const sources = [...me.world.time.sources.values()]
    .filter(({ settings, state }) => (settings.target as unknown) === me && state === 'active')
    .map(({ name, settings, timeRemaining }) => ({
      name: `time source ${name ?? settings.event?.type}`,
      stepsLeft: Math.ceil(timeRemaining * (settings.units === 'steps' ? 1 : me.world.clock.stepsPerSecond) - 1e-9),
      partLeft: timeRemaining / settings.period,
    }));
  return [...timers, ...tweens, ...sources].sort((a, b) => a.stepsLeft - b.stepsLeft);
}
