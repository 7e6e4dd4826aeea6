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
}

/** A timer does not remember how long it was set for. */
const longestSeen = new WeakMap<Timer, number>();

function nameOf(timer: Timer): string {
  if (timer instanceof Alarm) return `alarm.${timer.name}`;
  if (timer instanceof LaterEvent) return `sendLater ${timer.event.type}`;
  if (!(timer instanceof Delay)) return 'callLater';
  const { type } = timer.event;
  return type.startsWith('xstate.after.') ? `${type.split('.').at(-1)}: ${eventName(type)}` : `delayed ${type}`;
}

/** All that an instance is waiting for, the soonest first. */
export function countdownsOf(me: GameInstance): Countdown[] {
  const timers = [...(me.timers?.pending.values() ?? [])].map((timer) => {
    const { stepsLeft } = timer;
    const longest = Math.max(stepsLeft, longestSeen.get(timer) ?? 1);
    longestSeen.set(timer, longest);
    return { name: nameOf(timer), stepsLeft, partLeft: stepsLeft / longest };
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
